package snapshot

import (
	"slices"

	"sitegraph/internal/site"
)

// TemplatePages returns on how many pages the same text must stand to be part of the template. Authors repeat
// themselves too, but seldom word for word on five pages.
func (s *Snapshot) TemplatePages() int {
	const fewest, most = 3, 5
	own := 0
	for page := range s.All() {
		if HasOwnText(page) {
			own++
		}
		if own == 2*most {
			break
		}
	}
	return max(fewest, (own+1)/2)
}

// HasOwnText reports whether a page counts when repeats are counted. A page that is canonical to another repeats that
// one's copy, and a list may repeat any page's.
func HasOwnText(page *site.Page) bool {
	canonical := page.Canonical()
	return page.Live() && (canonical == "" || canonical == page.URL()) && page.Type() != site.Facet && page.Type() != site.Search
}

// settleEditorial takes the editorial mark from the links that only the whole site shows to be template, and counts
// the rest for their targets.
func (s *Snapshot) settleEditorial(repeated map[uint64]bool) {
	degrees, lastFrom := make([]int32, s.Len()), slices.Repeat([]site.PageID{-1}, s.Len())
	s.table.SettleEditorial(func(page *site.Page, link site.Link) bool {
		kept := link.Passage == 0 ||
			!repeated[passageKey(link.To, link.Passage)] && suitsPages(link, page.Type(), s.table.Type.At(int(link.To)))
		if kept && !link.Nofollow && link.To != page.ID && lastFrom[link.To] != page.ID {
			lastFrom[link.To] = page.ID
			degrees[link.To]++
		}
		return kept
	})
	for id, degree := range degrees {
		s.table.EditorialInDegree.Set(id, int(degree))
	}
}

// suitsPages reports whether an author would have made a link between pages of those types. Of a list, only the
// introduction is written by hand, and a bare link to a tag or a further page is the theme's.
func suitsPages(link site.Link, from, to site.PageType) bool {
	if from.IsList() {
		return link.Passage.Running() && (from == site.Category || from == site.Archive)
	}
	return link.Passage.Running() || !to.IsList() || to == site.Category
}

func passageKey(to site.PageID, passage site.Passage) uint64 { return uint64(to)<<32 | uint64(passage) }

// repeatedPassages returns the keys of the links that stand in the same passage on many pages. It groups the passages
// by their targets with a counting sort, so that only short lists are left to sort.
func (s *Snapshot) repeatedPassages() map[uint64]bool {
	starts := s.passageRoom()
	passages, next := make([]site.Passage, starts[s.Len()]), slices.Clone(starts)
	s.eachPassage(func(to site.PageID, passage site.Passage) {
		passages[next[to]] = passage
		next[to]++
	})
	repeated, many := map[uint64]bool{}, s.TemplatePages()
	for to, end := range next[:s.Len()] {
		group := passages[starts[to]:end]
		slices.Sort(group)
		for i := many - 1; i < len(group); i++ {
			if group[i] == group[i-many+1] {
				repeated[passageKey(site.PageID(to), group[i])] = true
			}
		}
	}
	return repeated
}

// passageRoom returns where each target's passages start, in a list with room for all of its editorial links.
func (s *Snapshot) passageRoom() []int {
	starts := make([]int, s.Len()+1)
	for page := range s.All() {
		for _, link := range page.Links() {
			if link.Editorial {
				starts[link.To+1]++
			}
		}
	}
	for id := range s.Len() {
		starts[id+1] += starts[id]
	}
	return starts
}

// eachPassage visits each pair of a target and a passage once for each page that has it, of those with their own text.
func (s *Snapshot) eachPassage(visit func(site.PageID, site.Passage)) {
	var keys []uint64
	for page, links := range s.table.Unsettled() {
		if !HasOwnText(page) {
			continue
		}
		keys = keys[:0]
		for _, link := range links {
			if link.Passage != 0 {
				keys = append(keys, passageKey(link.To, link.Passage))
			}
		}
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			visit(site.PageID(key>>32), site.Passage(key))
		}
	}
}
