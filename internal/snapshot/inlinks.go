package snapshot

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"sitegraph/internal/site"
)

// LinkRef names one link. Lists of links are made of these, since a link's text must be read from the store,
// which is worth doing only for those that are shown.
type LinkRef struct {
	From  site.PageID
	Index int32 // among all the links of its page
}

// Link returns the link that ref names.
func (s *Snapshot) Link(ref LinkRef) site.Link { return s.At(ref.From).Link(int(ref.Index)) }

// CompareRefs gives the usual order of links. It keeps a page's links together, so its document is read once.
func (s *Snapshot) CompareRefs(a, b LinkRef) int {
	return cmp.Or(s.urlPlaces.At(int(a.From))-s.urlPlaces.At(int(b.From)), int(a.Index-b.Index))
}

// URLPlace returns a page's place in ByURL. Comparing those is quicker than comparing URLs.
func (s *Snapshot) URLPlace(id site.PageID) int { return s.urlPlaces.At(int(id)) }

// inlinkScans is how many pages' inlinks are found by a pass over all links. An index costs as much as ten passes,
// so it is made only for a caller that goes on asking.
const inlinkScans = 4

// inlinks finds the links to a page.
type inlinks struct {
	scans atomic.Int32
	index func() *inlinkIndex
}

func newInlinks(s *Snapshot) *inlinks { return &inlinks{index: sync.OnceValue(s.indexInlinks)} }

// Inlinks returns the links of every kind that lead to a page, in the order of their pages' URLs.
func (s *Snapshot) Inlinks(page *site.Page) []LinkRef {
	if s.inlinks.scans.Load() < inlinkScans {
		return Memo(s, "inlinks", page.ID, 8, func() []LinkRef { return s.scanInlinks(page.ID) })
	}
	index := s.inlinks.index()
	return index.refs[index.start[page.ID]:index.start[page.ID+1]]
}

func (s *Snapshot) scanInlinks(to site.PageID) (refs []LinkRef) {
	s.inlinks.scans.Add(1)
	for from, i := range s.table.LinksTo(to) {
		refs = append(refs, LinkRef{from, int32(i)})
	}
	slices.SortFunc(refs, s.CompareRefs)
	return refs
}

// inlinkIndex holds the links to page p at refs[start[p]:start[p+1]].
type inlinkIndex struct {
	start []int
	refs  []LinkRef
}

func (s *Snapshot) indexInlinks() *inlinkIndex {
	start := make([]int, s.Len()+1)
	for page := range s.All() {
		for _, link := range page.Links() {
			start[link.To+1]++
		}
	}
	for id := range s.Len() {
		start[id+1] += start[id]
	}
	refs, next := make([]LinkRef, start[s.Len()]), slices.Clone(start)
	for _, page := range s.byURL() {
		for i, link := range page.Links() {
			refs[next[link.To]] = LinkRef{page.ID, int32(i)}
			next[link.To]++
		}
	}
	return &inlinkIndex{start, refs}
}
