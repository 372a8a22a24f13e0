package snapshot

import (
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/ranking"
)

// chooseNodes numbers the internal pages that are not assets, in URL order.
func (s *Snapshot) chooseNodes() {
	asset := s.findAssets()
	for _, page := range s.byURL() {
		if page.Internal() && !asset[page.ID] {
			s.table.Node.Set(int(page.ID), s.nodeIDs.Len())
			s.nodeIDs.Append(page.ID)
		}
	}
}

// findAssets marks the pages that are known only as an image, script or style, or through the redirect of one.
func (s *Snapshot) findAssets() []bool {
	shown, known := make([]bool, s.Len()), make([]bool, s.Len())
	for page := range s.All() {
		known[page.ID] = known[page.ID] || page.Sources().Has(^site.FromLink)
		for _, link := range page.Links() {
			if link.Kind.Asset() {
				shown[link.To] = true
			} else if link.Kind != site.Redirect {
				known[link.To] = true
			}
		}
	}
	s.spreadOverRedirects(shown)
	s.spreadOverRedirects(known)
	for id := range shown {
		shown[id] = shown[id] && !known[id]
	}
	return shown
}

func (s *Snapshot) spreadOverRedirects(marked []bool) {
	for page := range s.All() {
		for marked[page.ID] {
			if page = s.RedirectTarget(page); page == nil || marked[page.ID] {
				break
			}
			marked[page.ID] = true
		}
	}
}

// nodeOf returns a page's node number, or NoNode. It spares loops over all links a look at the target's handle.
func (s *Snapshot) nodeOf(id site.PageID) int { return s.table.Node.At(int(id)) }

func (s *Snapshot) buildGraph() *ranking.Graph {
	builder := ranking.NewBuilder(s.nodeIDs.Len())
	builder.Grow(s.countEdges())
	for from, page := range s.nodes() {
		for _, link := range page.Links() {
			if to := s.nodeOf(link.To); to != site.NoNode && link.IsEdge() {
				builder.Add(from, ranking.Edge{To: to, Weight: 1, Free: link.Kind.Free()})
			}
		}
	}
	return builder.Graph()
}

// countEdges lets the graph be built in place, which at a million pages saves a copy of 115 MB.
func (s *Snapshot) countEdges() (edges int) {
	if s.parents.Len() > 0 { // it has been measured
		for id := range s.Len() {
			edges += s.table.OutDegree.At(id)
		}
		return edges
	}
	lastFrom := slices.Repeat([]site.PageID{-1}, s.Len())
	for page := range s.All() {
		if !page.InGraph() {
			continue
		}
		lastFrom[page.ID] = page.ID
		for _, link := range page.Links() {
			if lastFrom[link.To] != page.ID && s.nodeOf(link.To) != site.NoNode && link.IsEdge() {
				lastFrom[link.To] = page.ID
				edges++
			}
		}
	}
	return edges
}

// measure sets all measures but the ranks.
func (s *Snapshot) measure() {
	graph := s.graph()
	paths := graph.Paths(s.startNodes()...)
	for node, page := range s.nodes() {
		s.table.InDegree.Set(int(page.ID), graph.InDegree(node))
		s.table.OutDegree.Set(int(page.ID), graph.OutDegree(node))
		if depth, ok := paths.Depth(node); ok {
			s.table.Distance.Set(int(page.ID), depth)
		}
		parent, ok := paths.Before(node)
		if !ok {
			parent = site.NoNode
		}
		s.parents.Append(parent)
	}
	s.sumsAt(DefaultPower).fill(s.table)
	s.markOrphans()
}

func (s *Snapshot) startNodes() []int {
	return lo.FilterMap(s.nodes(), func(page *site.Page, node int) (int, bool) { return node, page.Sources().Has(site.FromStart) })
}

// newSurfer lets the random jump land only on live pages that keep their own rank,
// so that dead URLs and facets can't soak any up.
func (s *Snapshot) newSurfer() ranking.Surfer {
	surfer := ranking.Surfer{Jump: make([]float64, s.nodeIDs.Len()), Only: s.canonicalised()}
	for node, page := range s.nodes() {
		if _, handsOn := surfer.Only[node]; page.Live() && !handsOn {
			surfer.Jump[node] = 1
		}
	}
	if !slices.Contains(surfer.Jump, 1) {
		surfer.Jump = slices.Repeat([]float64{1}, s.nodeIDs.Len())
	}
	return surfer
}

// canonicalised maps each node whose canonical is another live page to that page, unless such canonicals
// lead back to it.
func (s *Snapshot) canonicalised() map[int]int {
	next := map[int]int{}
	for node, page := range s.nodes() {
		if to := s.CanonicalTarget(page); to != nil && to != page && to.Live() && to.InGraph() {
			next[node] = to.Node()
		}
	}
	for _, node := range onCircles(next) {
		delete(next, node)
	}
	return next
}

// onCircles returns the keys from which following next leads back to the same key.
func onCircles(next map[int]int) (circling []int) {
	seen := map[int]bool{}
	for start := range next {
		var walk []int
		node, goesOn := start, true
		for goesOn && !seen[node] {
			seen[node], walk = true, append(walk, node)
			node, goesOn = next[node]
		}
		if met := slices.Index(walk, node); goesOn && met >= 0 { // it ran into itself, not an earlier walk
			circling = append(circling, walk[met:]...)
		}
	}
	return circling
}

func (s *Snapshot) markOrphans() {
	translated, nofollowed := make([]bool, s.Len()), make([]bool, s.Len())
	for _, page := range s.nodes() {
		_, reached := page.Depth()
		for _, link := range page.Links() {
			if link.Nofollow && link.To != page.ID {
				nofollowed[link.To] = true
			} else if link.Kind == site.Alternate && reached {
				translated[link.To] = true
			}
		}
	}
	for _, page := range s.nodes() {
		orphan := site.NotOrphan
		switch {
		case !page.Live() || page.Distance() != site.NoDepth:
		case translated[page.ID]:
			orphan = site.HreflangOnly
		case page.InDegree() > 0:
			orphan = site.OnlyFromOrphans
		case nofollowed[page.ID]:
			orphan = site.NofollowOnly
		default:
			orphan = site.NoLinks
		}
		s.table.Orphan.Set(int(page.ID), orphan)
	}
}
