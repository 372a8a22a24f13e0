// Package duplicates groups the indexable pages whose main content is the same, or nearly so, in linear time.
package duplicates

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/site"
)

// Similarities, in percent.
const (
	DefaultThreshold = 90
	MinThreshold     = 50
	identical        = 100
)

// Shorter texts, such as "Loading…" or a caption, say too little of their pages to be compared.
const (
	minWords     = 10
	minNearWords = 50
)

// Group is a page to keep, and the pages that repeat it.
type Group struct {
	Number  int       // from 1, largest first
	Members []*Member // the page to keep, then the others by falling similarity
}

// Keep returns the page with most traffic, then rank, then the shortest URL; but never an index file
// in place of its folder.
func (g *Group) Keep() *site.Page { return g.Members[0].Page }

// Similarity returns that of the page least like the one to keep. It is 100 if all have the same text.
func (g *Group) Similarity() int { return g.Members[len(g.Members)-1].Similarity }

// Exact reports whether all its pages have the same text.
func (g *Group) Exact() bool { return g.Similarity() == identical }

// Member is a page in a Group.
type Member struct {
	Group      *Group
	Page       *site.Page
	Similarity int        // to the page to keep, in percent
	sameAs     *site.Page // the best to keep of the pages with exactly its text, which may be itself
}

// Pages gives a crawl's pages by ID, as a snapshot does.
type Pages interface {
	Len() int
	At(site.PageID) *site.Page
}

// Finder collects the pages' texts, and groups them.
type Finder struct {
	pages    Pages
	prints   []fingerprint // by page ID; that of a page that is not compared has no words
	versions *Versions

	// distinctTexts lists each text once, with its pages. Both are in the order of keeping.
	distinctTexts func() (texts []*fingerprint, pagesOf [][]*site.Page)
}

// NewFinder returns a Finder for a crawl's pages.
func NewFinder(pages Pages, versions *Versions) *Finder {
	f := &Finder{pages: pages, prints: make([]fingerprint, pages.Len()), versions: versions}
	f.distinctTexts = sync.OnceValues(f.findDistinctTexts)
	return f
}

// Add reads a page's text, if it is indexable. Different pages may be added at the same time, and all
// before any are listed.
func (f *Finder) Add(page *site.Page, document *site.Document) {
	if !page.Indexable() {
		return
	}
	if text := newFingerprint(document.MainContent()); text.words >= minWords {
		f.prints[page.ID] = text
	}
}

// CheckThreshold returns an error, which calls the value by that name, unless groups can be found at it.
func CheckThreshold(name string, threshold int) error {
	if threshold < MinThreshold || threshold > identical {
		return site.Errorf(site.Invalid, "%s must be from %d to %d percent, not %d", name, MinThreshold, identical, threshold)
	}
	return nil
}

// SameTexts lists each set of pages that have the same text, the best to keep first.
func (f *Finder) SameTexts() [][]*site.Page {
	_, pagesOf := f.distinctTexts()
	return lo.Filter(pagesOf, func(pages []*site.Page, _ int) bool { return len(pages) > 1 })
}

// Groups returns the groups in which each page is at least threshold percent like the one to keep.
// The pages that hreflang joins to that one are meant to be like it, and are left out.
func (f *Finder) Groups(threshold int) []*Group {
	texts, pagesOf := f.distinctTexts()
	groups := make([]*Group, len(texts)) // by their leaders
	matches := matchTexts(texts, threshold)
	for i, m := range matches {
		if groups[m.leader] == nil && (m.leader != i || len(pagesOf[i]) > 1) {
			groups[m.leader] = &Group{}
		}
	}
	for i, m := range matches {
		if groups[m.leader] == nil {
			continue
		}
		for _, page := range pagesOf[i] {
			if g := groups[m.leader]; len(g.Members) == 0 || !f.isTranslation(page, g.Keep()) {
				g.Members = append(g.Members, &Member{g, page, m.similarity, pagesOf[i][0]})
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(g *Group) bool { return g == nil || len(g.Members) == 1 })
	slices.SortStableFunc(groups, func(a, b *Group) int { return len(b.Members) - len(a.Members) })
	for i, g := range groups {
		g.Number = i + 1
		slices.SortStableFunc(g.Members, func(a, b *Member) int { return b.Similarity - a.Similarity })
	}
	return groups
}

// isTranslation reports whether hreflang joins a page to the page to keep. It is false for a URL variant of that page,
// although a variant has the same hreflang links.
func (f *Finder) isTranslation(page, keep *site.Page) bool {
	return f.versions.Spelling(page) != keep && f.versions.Joined(page, keep)
}

func (f *Finder) findDistinctTexts() (texts []*fingerprint, pagesOf [][]*site.Page) {
	var pages []*site.Page
	for id := range f.prints {
		if f.prints[id].words > 0 {
			pages = append(pages, f.pages.At(site.PageID(id)))
		}
	}
	f.sortForKeeping(pages)
	pagesOf = slices.AppendSeq(make([][]*site.Page, 0, len(pages)), slices.Chunk(pages, 1))
	for same := range sameKeys(lo.Map(pages, func(page *site.Page, _ int) uint64 { return f.prints[page.ID].hash })) {
		for _, i := range same[1:] {
			pagesOf[same[0]], pagesOf[i] = append(pagesOf[same[0]], pages[i]), nil
		}
	}
	pagesOf = slices.DeleteFunc(pagesOf, func(same []*site.Page) bool { return same == nil })
	return lo.Map(pagesOf, func(same []*site.Page, _ int) *fingerprint { return &f.prints[same[0].ID] }), pagesOf
}

// sortForKeeping sorts pages with the best to keep first. The preferred variant of a URL takes the position of its
// strongest variant.
func (f *Finder) sortForKeeping(pages []*site.Page) {
	sortByKeepOrder(pages)
	firstSpelling := map[*site.Page]int{}
	for place, page := range pages {
		keep := f.versions.Spelling(page)
		first, seen := firstSpelling[keep]
		switch {
		case !seen && keep != page:
			firstSpelling[keep] = place
		case seen && keep == page:
			pages[first], pages[place] = page, pages[first]
		}
	}
}

// sortByKeepOrder reads each page's figures once, since that takes longer than comparing them.
func sortByKeepOrder(pages []*site.Page) {
	type figures struct {
		traffic int
		rank    float64
		page    *site.Page
	}
	rows := lo.Map(pages, func(page *site.Page, _ int) figures { return figures{page.Traffic(), page.PageRank(), page} })
	slices.SortFunc(rows, func(a, b figures) int {
		if a.traffic == b.traffic && a.rank == b.rank {
			return keepOrder(a.page, b.page)
		}
		return cmp.Or(b.traffic-a.traffic, cmp.Compare(b.rank, a.rank))
	})
	for i, row := range rows {
		pages[i] = row.page
	}
}

func keepOrder(a, b *site.Page) int {
	return cmp.Or(b.Traffic()-a.Traffic(), cmp.Compare(b.PageRank(), a.PageRank()), len(a.URL())-len(b.URL()),
		strings.Compare(a.URL(), b.URL()))
}
