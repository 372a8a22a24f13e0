package audit

import (
	"slices"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// trail is where a page's redirects, or its canonicals, lead.
type trail struct {
	end    *site.Page // nil if they run into a circle
	hops   int        // to the end
	circle int        // the length of the loop that the page is part of, or 0
}

// trails holds those of the pages that lead somewhere, which are few on most sites.
type trails map[site.PageID]trail

func (t trails) of(page *site.Page) trail {
	if found, leads := t[page.ID]; leads {
		return found
	}
	return trail{end: page}
}

// traceTrails follows next from every page, taking each step once.
func traceTrails(s *snapshot.Snapshot, next func(*site.Page) *site.Page) trails {
	found, seen := trails{}, make([]bool, s.Len())
	var walk []*site.Page
	for page := range s.All() {
		for walk = walk[:0]; page != nil && !seen[page.ID]; page = next(page) {
			seen[page.ID], walk = true, append(walk, page)
		}
		if met := slices.Index(walk, page); met >= 0 {
			for _, member := range walk[met:] {
				found[member.ID] = trail{circle: len(walk) - met}
			}
			walk = walk[:met]
		}
		for _, earlier := range slices.Backward(walk) {
			if page != nil {
				onward := found.of(page)
				found[earlier.ID] = trail{end: onward.end, hops: onward.hops + 1}
			}
			page = earlier
		}
	}
	return found
}

func (p *pass) redirectTrails() trails {
	return share(p, "redirect trails", func(r *run) trails { return traceTrails(r.Snapshot, r.RedirectTarget) })
}
