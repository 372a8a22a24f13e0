package engine

import (
	"cmp"
	"errors"
	"slices"

	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
)

// frontier holds every URL that the crawl knows, and decides what to do about each. One goroutine owns it.
//
// Each node keeps its outgoing edges, at four bytes each, so that a shorter path that is found late can be propagated
// without another request. Changed nodes and new results collect here until takeChanges turns them into a batch for the store.
type frontier struct {
	dispatch
	pages
	scope *scope
	traps *traps
	holds func(*node) bool // picks the stored pages that this run requests only if an import names them

	answered   func(page site.Record, textHash uint64)
	lastAnswer int64 // of an earlier run, in Unix seconds

	done, queued, errors int

	changed     []site.PageID
	results     []site.Result
	resultBytes int

	seenSteps  []uint8 // by page, a bit for each step; all zero outside distinctEdges
	spareEdges []edge
}

// node is a page as the frontier needs it. Its exported fields are those of a site.Entry. It holds no pointer, so the
// rest is read through its pages.
type node struct {
	ID                  site.PageID
	Internal            bool
	State               site.PageState
	Cause               site.Cause
	Sources, Recalled   site.Sources
	BlockedForGooglebot bool
	url, lastmod        stretch
	reason              int32

	standing
	edges   stretch     // distinct, and kept to propagate a better standing
	parent  site.PageID // the page that first linked it
	leadsTo site.PageID // the target of its redirect or canonical, or noPage

	mode        fetch.Mode
	begun       bool // requested, or about to be; its state is no longer the frontier's to decide
	lane        lane // the best that it was queued in
	changed     bool
	indexable   bool
	live        bool
	leftAlone   bool // see frontier.holds
	wanted      bool // by an import
	askedTwice  bool // its first answer may have been due to an outage
	fingerprint uint16
	filters     uint8 // see pathFacets
	echoes      uint8 // see traps.echo
}

// edge packs a target and a step, since a large crawl has tens of millions of them.
type edge uint32

func newEdge(to site.PageID, step step) edge { return edge(to)<<3 | edge(step) }
func (e edge) to() site.PageID               { return site.PageID(e >> 3) }
func (e edge) step() step                    { return step(e & 7) }

func newFrontier(scope *scope) *frontier {
	f := &frontier{scope: scope, pages: newPages(), dispatch: newDispatch(scope.Pace)}
	f.traps, f.answered = newTraps(f), func(site.Record, uint64) {}
	return f
}

// number returns a URL's ID, and makes a page of it if it is new.
func (f *frontier) number(url string) site.PageID {
	n := f.lookup(url)
	if n == nil {
		n = f.add(site.Entry{ID: site.PageID(f.known), URL: url, Internal: f.scope.internal(url), State: site.Skipped})
		f.markChanged(n)
	}
	return n.ID
}

func (f *frontier) markChanged(n *node) {
	if !n.changed {
		n.changed, f.changed = true, append(f.changed, n.ID)
	}
}

// takeChanges returns what is new since the last call.
func (f *frontier) takeChanges() site.Batch {
	slices.Sort(f.changed)
	batch := site.Batch{Entries: make([]site.Entry, len(f.changed)), Results: f.results}
	for i, id := range f.changed {
		batch.Entries[i], f.at(id).changed = f.entry(f.at(id)), false
	}
	f.changed, f.results, f.resultBytes = f.changed[:0], nil, 0
	return batch
}

func (f *frontier) setState(n *node, state site.PageState, why verdict) {
	if n.State == state && f.why(n) == why {
		return
	}
	if n.State == site.Queued {
		f.queued--
	}
	if state == site.Queued {
		f.queued++
	}
	n.State, n.Cause, n.reason = state, why.cause, f.reasonNumber(why.reason)
	f.markChanged(n)
}

// addSource records that a URL comes from something other than a link, such as a sitemap or the user's list.
func (f *frontier) addSource(url string, source site.Sources) *node {
	n := f.at(f.number(url))
	f.setSources(n, n.Sources|source, n.Recalled&^source)
	return n
}

func (f *frontier) setSources(n *node, sources, recalled site.Sources) {
	if n.Sources == sources && n.Recalled == recalled {
		return
	}
	n.Sources, n.Recalled = sources, recalled
	f.markChanged(n)
	n.standing = n.best(sourced(sources, recalled))
	f.judge(n)
	f.propagate(n)
}

// propagate relaxes a page's outgoing edges, and then those of every page whose standing improves as a result.
func (f *frontier) propagate(first *node) {
	for pending := []*node{first}; len(pending) > 0; pending = pending[1:] {
		from := pending[0]
		for _, edge := range f.edgesOf(from) {
			to := f.at(edge.to())
			if better := to.best(f.inherited(from, to, edge.step())); better != to.standing {
				if to.known == 0 {
					to.parent = from.ID
				}
				to.standing = better
				if f.judge(to); to.edges != (stretch{}) {
					pending = append(pending, to)
				}
			}
		}
	}
}

// inherited returns the standing that one edge gives its target.
func (f *frontier) inherited(from, to *node, step step) standing {
	s := from.after(step)
	if !from.Internal || !to.Internal {
		s.depth = far // the link graph ends at the site's edge
	}
	if step == redirect && from.Internal && !to.Internal && !f.scope.NoFollow {
		s.known &^= asListed // naming a page does not permit a request to another site
	}
	return s
}

// judge queues or skips a page that has not been requested, according to its current standing.
func (f *frontier) judge(n *node) {
	if n.begun || n.leftAlone && !n.wanted {
		return
	}
	if why := f.verdict(n); why.skips() {
		f.setState(n, site.Skipped, why)
		return
	}
	f.setState(n, site.Queued, verdict{})
	f.queue.push(n, f.url(n), f.laneOf(n))
}

// record stores the result of a request, and follows the page's links.
func (f *frontier) record(id site.PageID, result *fetch.Result) {
	n := f.at(id)
	if why, state, unrequested := notRequested(result.Err); unrequested {
		f.requested--
		f.traps.count(n, -1)
		f.setState(n, state, why)
		return
	}
	state, why := f.outcome(n, result)
	f.setState(n, state, why)
	response, links := result.Page.Response, f.keep(n, result)
	if n.BlockedForGooglebot != result.BlockedForGooglebot {
		n.BlockedForGooglebot = result.BlockedForGooglebot
		f.markChanged(n)
	}
	n.fingerprint = fingerprint(&response)
	f.answered(site.Record{Entry: f.entry(n), Response: response}, result.TextHash)
	f.learn(n, &response, links, result.Buttons)
	f.propagate(n)
	if n.wanted {
		f.want(f.leadsTo(n))
	}
}

// keep adds a page's result to the next batch, and returns its links.
func (f *frontier) keep(n *node, result *fetch.Result) []site.Link {
	links := make([]site.Link, len(result.Page.Links))
	for i, link := range result.Page.Links {
		links[i] = site.Link{To: f.number(link.URL), Trait: link.Trait}
	}
	f.results = append(f.results, site.Result{ID: n.ID, Response: result.Page.Response, Links: links, Document: result.Packed})
	f.resultBytes += len(result.Packed) + 8*len(links)
	return links
}

// learn keeps the facts about a requested page that later decisions need.
func (f *frontier) learn(n *node, response *site.Response, links []site.Link, buttons []int) {
	f.done++
	if n.State == site.Failed || response.Status >= 400 {
		f.errors++
	}
	page := site.Record{Entry: f.entry(n), Response: *response}
	n.live, n.indexable = page.Live(), page.Indexable()
	if target := cmp.Or(response.RedirectTo, response.Canonical); target != "" && target != page.URL {
		if to := f.lookup(target); to != nil {
			n.leadsTo = to.ID
		}
	}
	edges := f.distinctEdges(n.ID, links, buttons)
	if next := response.NextPage; next != "" && f.scope.internal(next) && (!response.Nofollow || f.scope.FollowNofollow) {
		edges = append(edges, newEdge(f.number(next), unrankedLink))
	}
	n.edges = f.edges.add(edges)
	f.traps.learn(n, response)
}

// distinctEdges returns the edges that a page's links make, in their order. The next call reuses the slice.
func (f *frontier) distinctEdges(from site.PageID, links []site.Link, buttons []int) []edge {
	edges := f.spareEdges[:0]
	for i, link := range links {
		step := stepOf(link.Trait, f.scope.FollowNofollow)
		if _, isButton := slices.BinarySearch(buttons, i); isButton && f.heedsButtons() && f.at(link.To).Internal {
			step = buttonClick
		}
		if missing := int(link.To) + 1 - len(f.seenSteps); missing > 0 {
			f.seenSteps = append(f.seenSteps, make([]uint8, missing)...)
		}
		if f.seenSteps[link.To]&(1<<step) == 0 && link.To != from {
			f.seenSteps[link.To] |= 1 << step
			edges = append(edges, newEdge(link.To, step))
		}
	}
	for _, edge := range edges {
		f.seenSteps[edge.to()] = 0
	}
	f.spareEdges = edges
	return edges
}

func (f *frontier) heedsButtons() bool { return !f.scope.AllowActions && f.scope.folder == nil }

// notRequested reports whether err means that no request was made, and if so, the page's state and the reason.
func notRequested(err error) (verdict, site.PageState, bool) {
	if refusal, ok := errors.AsType[*fetch.Refusal](err); ok && refusal.Unread != nil {
		return verdict{cause: site.CauseRobotsUnread}, site.Blocked, true
	} else if ok {
		return verdict{}, site.Blocked, true
	}
	return verdict{site.CauseExternal, fetch.ErrGivenUp.Error()}, site.Skipped, errors.Is(err, fetch.ErrGivenUp)
}

// outcome returns the state of a page that was requested.
func (f *frontier) outcome(n *node, result *fetch.Result) (site.PageState, verdict) {
	response := &result.Page.Response
	var why verdict
	if result.Barrier == fetch.Challenge {
		why.cause = site.CauseChallenge
	}
	switch {
	case result.Err != nil:
		return site.Failed, verdict{reason: result.Err.Error()}
	case n.mode == fetch.Status && (!n.Internal || !n.known.has(asPage)):
		return site.Checked, why
	case response.Status >= 300 || n.mode == fetch.Page && response.OK() && response.HTML:
		return site.Fetched, why
	}
	return site.Checked, why
}
