package question

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// maxSuggestions bounds the work of one request to a server, since each gain takes a solve.
const maxSuggestions = 200

// SuggestParams are the parameters of Suggest.
type SuggestParams struct {
	URL     *string           `arg:"a URL or path" help:"the page to link to; without it, links for the whole site"`
	Any     bool              `flag:"any" help:"take every possible source, related or not, by gain"`
	Places  bool              `flag:"places" help:"list the paragraphs where a new sentence about the page fits best"`
	By      suggest.Criterion `help:"choose the links that are highest in this {CRITERION}"`
	From    []string          `flag:"from" help:"only links from this {PATTERN}, in which * is any text"`
	NotFrom []string          `flag:"not-from" help:"no links from this {PATTERN}"`
	To      []string          `flag:"to" help:"without a URL, only links to this {PATTERN}"`
	Skip    []PagePair        `help:"a link to leave out, with the keys from and to"`
}

// PagePair names a link by the URLs of its two ends.
type PagePair struct{ From, To string }

func (p PagePair) in(s *snapshot.Snapshot) (tasks.Pair, error) {
	from, fromErr := s.Page(p.From)
	to, toErr := s.Page(p.To)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return tasks.Pair{}, err
	}
	return tasks.Pair{From: from.ID, To: to.ID}, nil
}

func suggestionLimit(r *Request) int { return *cmp.Or(r.Limit, new(suggest.DefaultLimit)) }

var suggestCriteria = map[string]suggest.Criterion{"relevance": suggest.Relevance, "gain": suggest.Gain, "confidence": suggest.Confidence}

// Suggest finds the best new links to a page, or those of the whole site.
var Suggest = register(&Question[SuggestParams, *suggest.Result]{
	Entry: Entry{
		Name: "suggest", Usage: "[URL]",
		Summary: "Say which links to add, on which words, and what each gains",
		Description: `Lists the best new links to a page, or without a URL those of the whole site.
Each has words that are already in the source's copy, the chance that an editor
accepts it, and the exact rise in PageRank. It gives no link rather than a poor
one. Sorting by confidence, relevance or gain also chooses the rows that are
highest in it.`,
		Example: `  sitegraph suggest /teas/sencha
  sitegraph suggest /teas/sencha --places
  sitegraph suggest --from '/blog/*' --to '/teas/*' --format csv > links.csv`,
		Help:   map[string]string{"limit": fmt.Sprintf("at most {N} rows, or 0 for all (%d unless given)", suggest.DefaultLimit)},
		Fields: FieldsOf(suggest.Fields), GraphQL: []string{"Crawl.suggestions"}, Cost: PerRow(TextCost),
		Ranked: true, Chooses: "targets",
	},
	ExtraCost: func(r *Request, p SuggestParams) float64 {
		return ScanCost*float64(max(0, suggestionLimit(r)))/2 + StepCost*float64(len(p.From)+len(p.NotFrom)+len(p.To))
	},
	Run: func(ctx context.Context, r *Request, p SuggestParams) (_ *suggest.Result, err error) {
		options := suggest.Options{
			Any: p.Any, Places: p.Places, By: cmp.Or(p.By, suggestCriteria[r.Sort.Field]), Limit: suggestionLimit(r),
			From: p.From, NotFrom: p.NotFrom, To: p.To, Chosen: r.Chosen,
		}
		if !r.Local && (options.Limit < 1 || options.Limit > maxSuggestions) {
			return nil, site.Errorf(site.Invalid, "`limit` must be from 1 to %d; the suggest command gives more", maxSuggestions)
		}
		if p.URL != nil {
			if options.Target, err = r.Crawl.Page(*p.URL); err != nil {
				return nil, err
			}
		}
		options.Skip, err = lo.MapErr(p.Skip, func(pair PagePair, _ int) (tasks.Pair, error) { return pair.in(r.Crawl) })
		if err != nil {
			return nil, err
		}
		result, err := suggest.Find(ctx, r.Crawl, options)
		if err != nil {
			return nil, err
		}
		result.Notes = append(result.Notes, OldCrawlNotes(r.Crawl)...)
		return result, nil
	},
	Table: suggestionTable,
})

func suggestionTable(r *Request, p SuggestParams, result *suggest.Result) (Table, error) {
	rows := result.Suggestions
	if field, err := suggest.Fields.Find(r.Sort.Field); err == nil {
		rows = suggest.Sorted(rows, field, r.Sort.Descending)
	}
	t := Table{
		Rows: InOrder(suggest.Fields, rows), Columns: []string{"from", "anchor", "confidence", "relativeGain"},
		Empty: noSuggestions(p, result), Notes: slices.Clip(result.Notes),
	}
	switch {
	case p.Any:
		t.Columns = []string{"from", "gain", "relativeGain", "relevance", "anchor"}
	case p.Places:
		t.Columns = []string{"from", "relevance", "context"}
	case p.URL == nil:
		t.Columns = []string{"from", "to", "anchor", "confidence", "relativeGain"}
	}
	switch {
	case len(rows) == 0 && !r.Aligned:
		t.Notes = append(t.Notes, t.Empty)
	case len(rows) > 0 && r.Aligned && p.Places:
		t.Notes = append(t.Notes, "Add a sentence with the link to one of these paragraphs; --format csv gives them in full.")
	case len(rows) > 0 && r.Aligned:
		t.Notes = append(t.Notes, fmt.Sprintf("%s to add, of %s found; --format csv gives each with its sentence.",
			english.Count(len(rows), "link"), english.Number(result.Found)))
	}
	return t, nil
}

func noSuggestions(p SuggestParams, result *suggest.Result) string {
	switch {
	case p.Any:
		return "No page is left to link from: each has a link to it already, can't pass rank, or is filtered out."
	case result.Decided:
		return "Each link that it found has a task, or words that a task takes or that were refused; tasks lists those."
	case p.URL == nil:
		return "No mention of one page on another was sure enough to suggest. Import a keyword sheet to give pages more names, or ask about one page with --places."
	case p.Places && len(result.Related) > 0:
		return "No paragraph is on its subject; --any lists every source by gain."
	case len(result.Related) == 0:
		return "No mention of it was sure enough to suggest, and no page that could link to it is on its subject. " +
			"Name the words that should link to it with keywords add; --any lists every source by gain."
	}
	urls := make([]string, len(result.Related))
	for i, page := range result.Related {
		urls[i] = page.URL()
	}
	return "No mention of it was sure enough to suggest. Name the words that should link to it with keywords add, " +
		"or write a sentence for the link on a page that is close in subject: " +
		strings.Join(urls, ", ") + ". --places lists the paragraphs."
}
