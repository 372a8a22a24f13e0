// Package successor compares what pages say, across two crawls of a site whose URLs, theme or name may have changed.
// It tells whether a redirect leads to the same subject, which page has the content of one that is gone, and whether
// a page has lost its copy.
//
// A page is known by its names, which are its title and main heading without the site's name, and by the words of its
// copy. Rare words count most, since products that share a description differ only in those.
package successor

import (
	"context"
	"iter"
	"slices"
	"strings"

	"sitegraph/internal/analysis/copytext"
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Matcher compares the pages of an old crawl with those of a new one. It is for one goroutine at a time.
type Matcher struct {
	old, next *reader

	// These are counted on first use.
	rarity   *rarity
	oldNames map[terms.Key]int32 // how many old pages have each name
}

// Pair is a live page of the old crawl, and the live page of the new crawl where its URL now ends, or nil if it is gone.
type Pair struct {
	Old, New *site.Page
	Moved    bool // by a redirect; a page that has kept its URL is never astray
}

// Open prepares to compare two crawls, which may be the same one. It gets the artifacts that the other methods need.
func Open(ctx context.Context, old, next *snapshot.Snapshot) (m *Matcher, err error) {
	m, language := &Matcher{}, languageOf(old)
	if m.old, err = newReader(ctx, old, language); err != nil {
		return nil, err
	}
	if m.next, err = newReader(ctx, next, language); err != nil {
		return nil, err
	}
	return m, nil
}

// count is apart from Open, so that a caller can have its work admitted against the memory budget.
func (m *Matcher) count(ctx context.Context) (err error) {
	if m.rarity == nil {
		m.oldNames = m.old.countNames()
		m.rarity, err = countWords(ctx, m.old, m.next)
	}
	return err
}

// languageOf returns the language of a crawl's home page. It serves for both crawls, since themes differ in whether
// they declare one.
func languageOf(s *snapshot.Snapshot) terms.Language {
	if home := s.Lookup(s.Home()); home != nil && home.Lang() != nil {
		return terms.LanguageOf(*home.Lang())
	}
	return "en"
}

// reader makes the profiles of one crawl's pages.
type reader struct {
	crawl     *snapshot.Snapshot
	copy      *copytext.Reader
	language  terms.Language
	siteNames map[string]bool
}

func newReader(ctx context.Context, s *snapshot.Snapshot, language terms.Language) (*reader, error) {
	copyReader, err := copytext.Open(ctx, s)
	return &reader{crawl: s, copy: copyReader, language: language, siteNames: findSiteNames(s)}, err
}

// runSize is how many old pages a core compares at once, with the documents of their counterparts.
const runSize = 64

// compareEach visits each old page with the new pages that others gives for it, on all cores. The visit gets the
// page's index.
func (m *Matcher) compareEach(ctx context.Context, pages []*site.Page, others func(i int) []*site.Page,
	visit func(i int, old *profile, next []*profile),
) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	err := m.old.crawl.EachRun(ctx, pages, runSize, func(run int, documents iter.Seq2[*site.Page, *site.Document]) {
		i := run * runSize
		var wanted []*site.Page
		for j := i; j < min(i+runSize, len(pages)); j++ {
			wanted = append(wanted, others(j)...)
		}
		next, err := m.next.profiles(ctx, wanted)
		if err != nil {
			fail(err)
			return
		}
		for page, document := range documents {
			count := len(others(i))
			document.Text = strings.Clone(document.Text) // a profile keeps it
			visit(i, m.old.profile(page, document), next[:count])
			i, next = i+1, next[count:]
		}
	})
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return err
}

// profiles returns a profile for each page. A page that is named several times is read once.
func (r *reader) profiles(ctx context.Context, pages []*site.Page) ([]*profile, error) {
	byID := func(a, b *site.Page) int { return int(a.ID - b.ID) }
	distinct := slices.Compact(slices.SortedFunc(slices.Values(pages), byID))
	documents, err := r.crawl.Documents(ctx, distinct)
	if err != nil {
		return nil, err
	}
	byPage := make(map[*site.Page]*profile, len(distinct))
	for i, page := range distinct {
		byPage[page] = r.profile(page, documents[i])
	}
	profiles := make([]*profile, len(pages))
	for i, page := range pages {
		profiles[i] = byPage[page]
	}
	return profiles, nil
}
