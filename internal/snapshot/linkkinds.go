package snapshot

import "sitegraph/internal/site"

// KindSet is a set of the kinds of link.
type KindSet uint16

// KindsOf returns the set of those kinds.
func KindsOf(kinds ...site.LinkKind) (set KindSet) {
	for _, kind := range kinds {
		set |= 1 << kind
	}
	return set
}

// LinkKinds says by page ID which kinds of link start on a page, and which lead to it. Most kinds are rare, so this
// spares a search for them a pass over all links.
type LinkKinds struct{ From, To []KindSet }

// LinkKinds returns those of the crawl.
func (s *Snapshot) LinkKinds() *LinkKinds {
	return Memo(s.standard, "kinds of link", nil, 4, func() *LinkKinds {
		kinds := &LinkKinds{make([]KindSet, s.Len()), make([]KindSet, s.Len())}
		for page := range s.All() {
			for _, link := range page.Links() {
				kinds.From[page.ID] |= 1 << link.Kind
				kinds.To[link.To] |= 1 << link.Kind
			}
		}
		return kinds
	})
}

// WithLinks lists the live pages that have a link of that kind, in URL order.
func (s *Snapshot) WithLinks(kind site.LinkKind) (pages []*site.Page) {
	from := s.LinkKinds().From
	for _, page := range s.ByURL() {
		if from[page.ID]&KindsOf(kind) != 0 && page.Live() {
			pages = append(pages, page)
		}
	}
	return pages
}
