package plan

import (
	"maps"
	"slices"

	"sitegraph/internal/site"
)

// mostTrades is how many of a plan's unrelated links are tried for a replacement, since each try is a new search.
const mostTrades = 12

// preferRelated trades picks that no related page is near enough to link, for deeper ones that have such a source. The
// shortest plan tends to hang everything from the home page, and this one may have up to twice its links.
func (m *matcher) preferRelated(p *problem, shortest []pick) []pick {
	relatedAt := m.relatedDepths(p)
	if relatedAt == nil {
		return shortest
	}
	unrelated := func(picks []pick) []pick {
		return slices.DeleteFunc(slices.Clone(picks), func(pick pick) bool { return pick.depth >= relatedAt[pick.target] })
	}
	best, tried := shortest, unrelated(shortest)
	for _, traded := range tried[:min(len(tried), mostTrades)] {
		kept := slices.DeleteFunc(unrelated(best), func(pick pick) bool { return pick.target == traded.target })
		stricter := *p
		stricter.earliest = p.earliestFor(relatedAt, kept)
		picks, remaining := stricter.search()
		if len(remaining) > 0 {
			continue
		}
		if picks = stricter.simplify(picks); len(picks) <= 2*len(shortest) && len(unrelated(picks)) < len(unrelated(best)) {
			best = picks
		}
	}
	return best
}

// earliestFor allows each target only the depths at which it has a related source, apart from the kept picks.
func (p *problem) earliestFor(relatedAt map[int32]int32, kept []pick) map[int32]int32 {
	earliest := maps.Clone(p.earliest)
	for v, depth := range relatedAt {
		earliest[v] = max(earliest[v], depth)
	}
	for _, pick := range kept {
		earliest[pick.target] = p.earliest[pick.target]
	}
	return earliest
}

// relatedDepths returns, for each target that could help, the least depth that a link from a related page would give it.
// It returns nil if there are too many targets to compare.
func (m *matcher) relatedDepths(p *problem) map[int32]int32 {
	var targets []int32
	for v, isTarget := range p.target {
		if isTarget && p.depth[v] > 1 && int(p.toTooDeep[v]) < p.limit {
			targets = append(targets, int32(v))
		}
	}
	if len(targets) > m.mostCompared() {
		return nil
	}
	sources, relatedAt := p.openSources(p.depth, make([]int, len(p.nodes)), int32(p.limit)), map[int32]int32{}
	for _, v := range targets {
		to := m.nodes[v]
		scores, parent, grandparent := m.index.ScoresOf(to, sources), m.tree.parent(to), m.tree.grandparent(to)
		relatedAt[v] = unreachable
		for i, u := range sources {
			from := m.nodes[u]
			isAlike := scores[i] >= leastRelated && from.Type() != site.Home && m.index.SameLanguage(from, to)
			if (isAlike || from == parent || from == grandparent) && !p.barred[edge{u, v}] {
				relatedAt[v] = min(relatedAt[v], p.depth[u]+1)
			}
		}
	}
	return relatedAt
}
