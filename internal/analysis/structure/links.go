package structure

import "sitegraph/internal/snapshot"

// Links lists the links that lead from one group to another, in the order of their pages' URLs. A nil group stands
// for all the pages outside the other, so the lists are those that LinksIn, LinksOut and a Cell count.
func (g *Grouping) Links(from, to *Group) (refs []snapshot.LinkRef) {
	for node, page := range g.snap.Nodes() {
		if !g.isEnd(node, from, to) {
			continue
		}
		for i, link := range page.Links() {
			target := g.snap.At(link.To)
			if link.IsEdge() && link.To != page.ID && target.InGraph() && g.isEnd(target.Node(), to, from) {
				refs = append(refs, snapshot.LinkRef{From: page.ID, Index: int32(i)})
			}
		}
	}
	return refs
}

// isEnd reports whether a node is in the wanted group, or without one, outside the group at the links' other end.
func (g *Grouping) isEnd(node int, wanted, other *Group) bool {
	if wanted == nil {
		return g.Groups[g.Of[node]] != other
	}
	return g.Groups[g.Of[node]] == wanted
}
