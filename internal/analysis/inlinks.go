package analysis

import (
	"cmp"
	"slices"

	"sitegraph/internal/site"
)

// StrongestInlinks returns one anchor from each other page that links to a page, by the rank of those pages.
// Of a page's anchors it takes the first in its content, else the first.
func (s *Snapshot) StrongestInlinks(page *site.Page) []LinkRef {
	var refs []LinkRef
	for _, ref := range s.Inlinks(page) {
		link, last := s.Link(ref), len(refs)-1
		switch {
		case link.Kind != site.Anchor || ref.From == page.ID:
		case last < 0 || refs[last].From != ref.From:
			refs = append(refs, ref)
		case link.Region == site.Content && s.Link(refs[last]).Region != site.Content:
			refs[last] = ref
		}
	}
	slices.SortStableFunc(refs, func(a, b LinkRef) int { return cmp.Compare(s.rankOf(b.From), s.rankOf(a.From)) })
	return refs
}

func (s *Snapshot) rankOf(id site.PageID) float64 {
	if m := s.pages[id].Measures; m != nil {
		return m.PageRank
	}
	return 0
}
