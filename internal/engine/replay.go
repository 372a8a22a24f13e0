package engine

import (
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Replay says which pages a crawl would find and read, by applying the frontier's rules to pages and links that are
// already known. It makes no request, and keeps only a standing for each page.
//
// It leaves out the rules that go by URL, such as filters and traps. A page that those kept out of the crawl has no
// known links, so it leads nowhere either way.
type Replay struct {
	rules     frontier // holds only the crawl's options
	site      *snapshot.Snapshot
	standings []standing // by page ID
}

// NewReplay follows the links of s from its start, sitemap and list pages. Extra gives a page more sources than it has.
func NewReplay(s *snapshot.Snapshot, extra map[site.PageID]site.Sources) *Replay {
	options := s.Crawl.Plan.Options
	options.CheckAssets = options.CheckAssets || s.Crawl.Folder
	r := &Replay{site: s, standings: make([]standing, s.Len())}
	r.rules.scope = &scope{plan: &plan{Plan: site.Plan{Options: options}}}

	var pending []site.PageID
	isPending := make([]bool, s.Len())
	improve := func(id site.PageID, by standing) {
		before := r.standings[id]
		if r.standings[id] = before.best(by); r.standings[id] != before && !isPending[id] {
			pending, isPending[id] = append(pending, id), true
		}
	}
	for id := range site.PageID(s.Len()) {
		r.standings[id] = unknown
		improve(id, sourced(s.At(id).Sources()&^site.FromLink|extra[id], s.At(id).Recalled()))
	}
	for ; len(pending) > 0; pending = pending[1:] {
		from := r.node(pending[0])
		isPending[from.ID] = false
		for _, link := range r.Links(from.ID) {
			to := node{Internal: s.At(link.To).Internal()}
			improve(link.To, r.rules.inherited(&from, &to, stepOf(link.Trait, options.FollowNofollow)))
		}
	}
	return r
}

func (r *Replay) node(id site.PageID) node {
	page := r.site.At(id)
	return node{ID: id, Internal: page.Internal(), Sources: page.Sources(), Recalled: page.Recalled(), standing: r.standings[id]}
}

// Finds reports whether the crawl would learn of a page at all.
func (r *Replay) Finds(id site.PageID) bool { return r.standings[id].known != 0 }

// Reads reports whether the crawl would request a page for its links.
func (r *Replay) Reads(id site.PageID) bool {
	requested, check := r.requests(id)
	return requested && !check
}

// Links returns the links that the crawl would find on a page. A check of a page's status finds only its redirect.
func (r *Replay) Links(id site.PageID) []site.Link {
	page := r.site.At(id)
	if requested, check := r.requests(id); !requested || check && page.OK() {
		return nil
	}
	return page.LinkList()
}

// requests reports whether the crawl would request a page, and whether only for its status. Another site's page
// counts as read once it is found, since it has links only if the crawl did request it.
func (r *Replay) requests(id site.PageID) (requested, check bool) {
	n := r.node(id)
	if !n.Internal || n.givenSources().Has(named) {
		return r.Finds(id), false
	}
	return !r.rules.unwanted(&n).skips() && !r.rules.tooDeep(&n).skips(), r.rules.isCheck(&n)
}
