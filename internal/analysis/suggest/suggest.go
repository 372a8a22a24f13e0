// Package suggest finds the new links that are most worth adding: on which page, on which words, and for what gain.
// Package mention finds the words, and this one chooses among them.
package suggest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/mention"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// DefaultLimit is how many suggestions people get unless they ask for another number.
const DefaultLimit = 20

// Criterion says which suggestions are the best.
type Criterion uint8

// The criteria.
const (
	Blend Criterion = iota // confidence, weighted by what the target is worth and by gain
	Relevance
	Gain
	Confidence
)

// CriterionNames holds the name of each Criterion.
var CriterionNames = []string{"BLEND", "RELEVANCE", "GAIN", "CONFIDENCE"}

// Options narrow the suggestions.
type Options struct {
	Target            *site.Page // nil for the whole site
	Any               bool       // take sources that are unrelated or can't be edited too, by Gain unless By is another
	Places            bool       // give the paragraphs where a new sentence fits, rather than words to link
	By                Criterion
	Limit             int      // 0 for all
	From, NotFrom, To []string // URL patterns
	Skip              []tasks.Pair

	// Chosen narrows the targets, if it is set.
	Chosen func(*site.Page) bool
}

// Suggestion is a link to add.
type Suggestion struct {
	From, To *site.Page
	Passage
	Gain      float64 // the rise of To's PageRank if this link alone is added
	Relevance float64

	mention *mention.Mention // nil where the source has no words for it
	worth   float64          // by the criterion, with the gain estimated
}

// RelativeGain returns the gain as a part of the target's rank, or nil if it has none.
func (s *Suggestion) RelativeGain() *float64 {
	if s.To.PageRank() == 0 {
		return nil
	}
	return new(s.Gain / s.To.PageRank())
}

// Result is the answer to a search for links.
type Result struct {
	Suggestions []*Suggestion // the best first
	Found       int           // how many there were to choose from
	Related     []*site.Page  // where a target got none: the sources that are closest in subject
	Decided     bool          // the site's tasks barred a link on words that it found
	Notes       []string
}

// finder holds what one search needs.
type finder struct {
	Options
	snap              *snapshot.Snapshot
	index             *mention.Index
	decided           *tasks.Decided
	barred            bool // they barred one of the mentions
	found             int
	from, notFrom, to query.Pattern // nil where none was given
}

// Find returns the best links to a target, or the best of the whole site. It gives none that the site's tasks bar.
func Find(ctx context.Context, s *snapshot.Snapshot, options Options) (*Result, error) {
	result := &Result{}
	if err := check(s, options, result); err != nil {
		return nil, err
	}
	f, err := newFinder(ctx, s, options)
	if err != nil {
		return nil, err
	}
	if !s.Completeness.Complete() {
		result.Notes = append(result.Notes, "The crawl is incomplete, so better sources may be missing, and gains may change.")
	}
	if !f.index.HasProse {
		result.Notes = append(result.Notes,
			"This crawl has no running text, so relevance rests on titles, anchors and URLs, and there are no words to link.")
	}
	if result.Suggestions, err = f.find(ctx); err == nil && len(result.Suggestions) == 0 && f.Target != nil {
		result.Related, err = f.closest(ctx)
	}
	result.Decided, result.Found = f.barred, f.found
	return result, err
}

func newFinder(ctx context.Context, s *snapshot.Snapshot, options Options) (*finder, error) {
	from, err1 := query.ParsePatterns(s, options.From)
	notFrom, err2 := query.ParsePatterns(s, options.NotFrom)
	to, err3 := query.ParsePatterns(s, options.To)
	if err := cmp.Or(err1, err2, err3, query.RequireLive(s, options.From), query.RequireLive(s, options.To)); err != nil {
		return nil, err
	}
	if options.Any && options.By == Blend {
		options.By = Gain
	}
	options.Limit = cmp.Or(options.Limit, math.MaxInt32)
	decided, err := tasks.ReadDecided(ctx, s)
	if err != nil {
		return nil, err
	}
	index, err := mention.Open(ctx, s)
	return &finder{Options: options, snap: s, index: index, decided: decided, from: from, notFrom: notFrom, to: to}, err
}

func (f *finder) find(ctx context.Context) ([]*Suggestion, error) {
	rows, err := f.candidates(ctx)
	if err != nil {
		return nil, err
	}
	skipped := lo.Keyify(f.Skip)
	rows = slices.DeleteFunc(rows, func(row *Suggestion) bool { return lo.HasKey(skipped, tasks.Pair{From: row.From.ID, To: row.To.ID}) })
	q := f.newQuota()
	if len(q.used) > 0 {
		before := len(rows)
		rows = slices.DeleteFunc(rows, q.refuses)
		f.barred = f.barred || len(rows) < before
	}
	f.found = len(rows)
	if f.By == Gain && f.Target != nil {
		rows, err = f.highestGains(ctx, rows)
	} else {
		rows = f.spread(rows, q)
		err = f.solve(ctx, rows)
	}
	if err != nil {
		return nil, err
	}
	return rows, quote(ctx, f.snap, rows)
}

// candidates returns the links that may be suggested, one for each pair of pages, with their worth.
func (f *finder) candidates(ctx context.Context) ([]*Suggestion, error) {
	switch {
	case f.Target != nil && !f.isTarget(f.Target):
		return nil, nil
	case f.Any:
		return f.anySources(ctx)
	case f.Places:
		return f.places(ctx)
	case !f.index.HasProse:
		return f.withoutWords(ctx)
	}
	return f.weigh(ctx, f.mentioned())
}

// mentioned returns a link for each mention that the options allow.
func (f *finder) mentioned() (rows []*Suggestion) {
	nodes := f.snap.Nodes()
	for i := range f.index.Mentions {
		m := &f.index.Mentions[i]
		switch from, to := nodes[m.From], nodes[m.To]; {
		case !f.isTarget(to) || !f.isSource(from):
		case f.skips(from, to, m.Anchor):
			f.barred = true
		default:
			rows = append(rows, &Suggestion{From: from, To: to, Passage: passageOf(m), Relevance: float64(m.Relevance), mention: m})
		}
	}
	return rows
}

func (f *finder) isTarget(page *site.Page) bool {
	switch {
	case f.Chosen != nil && !f.Chosen(page):
		return false
	case f.Target != nil:
		return page.ID == f.Target.ID
	case f.to != nil && !f.to(page):
		return false
	}
	return page.Promotable() || page.Indexable() && f.isNamed(page)
}

// isNamed reports whether one of the patterns for targets is the page's own URL.
func (f *finder) isNamed(page *site.Page) bool {
	return slices.ContainsFunc(f.To, func(pattern string) bool {
		named, err := f.snap.Page(pattern)
		return err == nil && named.ID == page.ID
	})
}

func (f *finder) isSource(page *site.Page) bool {
	_, reached := page.Depth()
	return reached && page.Indexable() && !page.Nofollow() && (f.from == nil || f.from(page)) && (f.notFrom == nil || !f.notFrom(page))
}

// skips reports whether the site's tasks bar a link. The anchor is "" for one that has no words yet.
func (f *finder) skips(from, to *site.Page, anchor string) bool {
	return f.decided.Bars(from, to, anchor)
}

// sortBy puts the highest values first, and orders ties by URL.
func sortBy(rows []*Suggestion, value func(*Suggestion) float64) {
	slices.SortStableFunc(rows, func(a, b *Suggestion) int {
		if order := cmp.Compare(value(b), value(a)); order != 0 {
			return order
		}
		return compareURLs(a, b)
	})
}

func compareURLs(a, b *Suggestion) int {
	return cmp.Or(strings.Compare(a.From.URL(), b.From.URL()), strings.Compare(a.To.URL(), b.To.URL()))
}

func byWorth(s *Suggestion) float64 { return s.worth }
