package query

import (
	"cmp"
	"maps"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Summary is a crawl in figures. Pages are the link graph's nodes, unless a field says otherwise.
type Summary struct {
	Live, Indexable int
	Redirects       int
	Unchanged       int // taken from an earlier crawl
	External        int // pages on other sites
	Assets          int // internal images, scripts and styles
	Edges           int

	ByState  []Tally[site.PageState]
	ByStatus []Tally[int] // of the pages that have one
	ByDepth  []Tally[int] // of the live pages that have one

	Broken      []BrokenPage // internal or not, most linked first
	BrokenLinks int

	Components, LargestComponent int // strongly connected: within one, every page leads to every other

	// NotIndexable says that the home page is noindex, or that most pages are canonical to a noindex page.
	// The lists of orphans and deep pages are then empty for the wrong reason.
	NotIndexable bool
}

// Tally is how many pages have a value. Lists of them are in the order of the values.
type Tally[T cmp.Ordered] struct {
	Value T
	Count int
}

// BrokenPage is a URL that answered with an error, and the anchors and redirects that lead there.
type BrokenPage struct {
	Page  *site.Page
	Links int
	From  *site.Page // the first in URL order that has such a link
}

// Summarise returns the crawl's figures.
func Summarise(s *snapshot.Snapshot) *Summary {
	return snapshot.Memo(s, "summary", nil, 1, func() *Summary { return figuresOf(s, s.Nodes()) })
}

// SummariseAmong counts only the nodes that a pattern matches, and the broken links on them. The figures of external
// pages, assets, edges and components stay the whole crawl's.
func SummariseAmong(s *snapshot.Snapshot, among Pattern) *Summary {
	if among == nil {
		return Summarise(s)
	}
	return figuresOf(s, among.Keep(s.Nodes()))
}

func figuresOf(s *snapshot.Snapshot, nodes []*site.Page) *Summary {
	sum := &Summary{Edges: s.Graph().EdgeCount(), Broken: brokenPages(s, nodes), NotIndexable: NotIndexable(s)}
	internal := lo.CountBy(s.ByURL(), (*site.Page).Internal)
	live := lo.Filter(nodes, func(page *site.Page, _ int) bool { return page.Live() })
	sum.External, sum.Assets = s.Len()-internal, internal-len(s.Nodes())
	sum.Live, sum.Indexable = len(live), lo.CountBy(nodes, (*site.Page).Indexable)
	sum.Redirects = lo.CountBy(nodes, func(page *site.Page) bool { return page.RedirectTo() != "" })
	sum.Unchanged = lo.CountBy(nodes, (*site.Page).Unchanged)
	sum.ByState = tallies(nodes, (*site.Page).State)
	sum.ByStatus = tallies(nodes, (*site.Page).Status, 0)
	sum.ByDepth = tallies(live, (*site.Page).Distance, site.NoDepth)
	sum.BrokenLinks = lo.SumBy(sum.Broken, func(b BrokenPage) int { return b.Links })
	sum.Components, sum.LargestComponent = components(s)
	return sum
}

// tallies counts the pages by a value, except for the one that stands for none.
func tallies[T cmp.Ordered](pages []*site.Page, valueOf func(*site.Page) T, none ...T) (list []Tally[T]) {
	counts := lo.OmitByKeys(lo.CountValuesBy(pages, valueOf), none)
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		list = append(list, Tally[T]{value, counts[value]})
	}
	return list
}

func brokenPages(s *snapshot.Snapshot, sources []*site.Page) []BrokenPage {
	var broken []BrokenPage
	place := make([]int32, s.Len()) // in broken, from 1
	for _, page := range s.ByURL() {
		if page.Broken() {
			broken = append(broken, BrokenPage{Page: page})
			place[page.ID] = int32(len(broken))
		}
	}
	for _, page := range sources {
		for _, link := range page.Links() {
			if place[link.To] > 0 && (link.Kind == site.Anchor || link.Kind == site.Redirect) {
				target := &broken[place[link.To]-1]
				target.Links, target.From = target.Links+1, cmp.Or(target.From, page)
			}
		}
	}
	broken = slices.DeleteFunc(broken, func(b BrokenPage) bool { return b.Links == 0 })
	slices.SortStableFunc(broken, func(a, b BrokenPage) int { return b.Links - a.Links })
	return broken
}

func components(s *snapshot.Snapshot) (number, largest int) {
	component, number := s.Graph().Components()
	sizes := make([]int, number)
	for _, c := range component {
		sizes[c]++
		largest = max(largest, sizes[c])
	}
	return number, largest
}

// NotIndexable gives that field of the Summary, without the work of the others.
func NotIndexable(s *snapshot.Snapshot) bool {
	return snapshot.Memo(s, "not indexable", nil, 0, func() bool { return notIndexable(s) })
}

func notIndexable(s *snapshot.Snapshot) bool {
	if home := s.Lookup(s.Home()); home != nil && home.Noindex() {
		return true
	}
	live, handed := 0, 0
	for page := range s.All() {
		if page.InGraph() && page.Live() {
			live++
			if canonical := s.CanonicalTarget(page); canonical != nil && canonical.Noindex() {
				handed++
			}
		}
	}
	return 2*handed > live
}
