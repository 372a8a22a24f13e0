package plan

import (
	"fmt"
	"slices"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site/option"
	"sitegraph/ranking"
)

// A problem is what the template fixes leave for an editor. Its slices are indexed by node.
type problem struct {
	*goal
	forward, back *walker
	perPage       int

	depth          []int32 // with the fixes
	tooDeep        []int32 // the nodes to bring within the limit
	isTooDeep      []bool
	source, target []bool
	toTooDeep      []int32         // the clicks to the nearest node that is too deep
	earliest       map[int32]int32 // for some targets, the least depth that a pick may give them
}

// pick is a link without its source.
type pick struct{ target, depth int32 }

// newProblem sets the problem for the nodes that pass a test, in a draft as it stands.
func (d *draft) newProblem(back *walker, includes func(v int32) bool) *problem {
	n := len(d.nodes)
	p := &problem{
		goal: d.goal, forward: d.walker.with(d.added), back: back, perPage: min(d.options.PerPage, n), depth: slices.Clone(d.depth),
		isTooDeep: make([]bool, n), source: make([]bool, n), target: make([]bool, n), earliest: map[int32]int32{},
	}
	for v := range int32(n) {
		if !includes(v) {
			continue
		}
		p.source[v], p.target[v] = d.isEditable(v), d.wanted[v]
		if p.isTooDeep[v] = p.target[v] && int(p.depth[v]) > p.limit; p.isTooDeep[v] {
			p.tooDeep = append(p.tooDeep, v)
		}
	}
	p.toTooDeep = p.distancesTo(p.tooDeep)
	p.avoidBarred()
	return p
}

// apart returns the same problem with walkers of its own, so that another goroutine can search it.
func (p *problem) apart() *problem {
	other, goal := *p, *p.goal
	goal.walker = p.forward.clone()
	other.goal, other.forward, other.back = &goal, goal.walker, p.back.clone()
	return &other
}

// isEditable reports whether an editor may be asked to put a link on a page.
func (g *goal) isEditable(v int32) bool {
	return g.mayLink[v] && (g.nodes[v].Promotable() || isStart(g.nodes[v]))
}

// avoidBarred keeps each target of a barred link from the depths at which it has no other source.
func (p *problem) avoidBarred() {
	if len(p.barred) == 0 {
		return
	}
	sources := p.openSources(p.depth, make([]int, len(p.nodes)), int32(p.limit))
	slices.SortStableFunc(sources, func(u, v int32) int { return int(p.depth[u] - p.depth[v]) })
	for link := range p.barred {
		p.earliest[link.to] = int32(p.limit) // a page that the plan lifts may yet be its source
		if i := slices.IndexFunc(sources, func(u int32) bool { return !p.barred[edge{u, link.to}] }); i >= 0 {
			p.earliest[link.to] = p.depth[sources[i]] + 1
		}
	}
}

// mayPick reports whether a new link may give a node that depth.
func (p *problem) mayPick(v, depth int32) bool { return p.target[v] && depth >= p.earliest[v] }

// reverse returns the draft's graph with its edges reversed. It leaves out the edges of pages at depth 0 or 1, which no
// new link can bring closer.
func (d *draft) reverse() *ranking.Graph {
	g, free := d.snap.Graph(), map[[2]int]bool{}
	for u, hasFree := range d.walker.hasFree {
		if hasFree {
			for edge := range g.Out(u) {
				free[[2]int{u, edge.To}] = edge.Free
			}
		}
	}
	backwards := make([]edge, len(d.added))
	for i, e := range d.added {
		backwards[i] = edge{e.to, e.from}
	}
	builder, added := ranking.NewBuilder(g.Len()), sortEdges(backwards)
	add := func(v, u int) {
		if d.depth[u] > 1 && d.depth[v] > 1 {
			builder.Add(v, ranking.Edge{To: u, Free: d.walker.hasFree[u] && free[[2]int{u, v}]})
		}
	}
	for v := range g.Len() {
		for u := range g.In(v) {
			add(v, u)
		}
		for _, e := range added.out(int32(v)) {
			add(v, int(e.to))
		}
	}
	return builder.Graph()
}

func (p *problem) distancesTo(nodes []int32) []int32 {
	distances := slices.Repeat([]int32{unreachable}, len(p.nodes))
	p.back.walk(nodes, 0, int32(p.limit), func(v, clicks int32) bool {
		distances[v] = clicks
		return true
	})
	return distances
}

// covered visits the nodes that are too deep at the given depths, and that the pick would bring within the limit.
func (p *problem) covered(pick pick, depth []int32, visit func(v int32)) {
	limit := int32(p.limit)
	p.forward.reads = [2][]int32{depth, p.toTooDeep}
	p.forward.walk([]int32{pick.target}, pick.depth, limit, func(v, d int32) bool {
		if d >= depth[v] || d+p.toTooDeep[v] > limit {
			return false
		}
		if depth[v] > limit && p.isTooDeep[v] {
			visit(v)
		}
		return true
	})
}

// bestDepth is the least depth that a new link can give.
func (p *problem) bestDepth() int32 {
	best := int32(unreachable)
	for v, isSource := range p.source {
		if isSource {
			best = min(best, p.depth[v]+1)
		}
	}
	return best
}

// coveringTargets lists the targets that would cover node v if they were at the given depth.
func (p *problem) coveringTargets(v, depth int32) (targets []int32) {
	p.back.walk([]int32{v}, depth, int32(p.limit), func(u, _ int32) bool {
		if p.mayPick(u, depth) {
			targets = append(targets, u)
		}
		return true
	})
	return targets
}

// advise suggests a change to the options that would make a plan possible.
func (p *problem) advise() string {
	near := english.Count(p.limit-1, "click")
	switch hasSource := int(p.bestDepth()) <= p.limit; {
	case !hasSource && len(p.options.From)+len(p.options.NotFrom) > 0:
		return fmt.Sprintf("No page that %s and %s allow is within %s; widen them, or raise %s.",
			option.From, option.NotFrom, near, option.MaxDepth)
	case !hasSource && slices.ContainsFunc(p.starts, p.isEditable):
		return fmt.Sprintf("No page in their language is within %s; raise %s, or crawl with that language's home page as a further start.",
			near, option.MaxDepth)
	case !hasSource:
		return fmt.Sprintf("No page within %s is promotable and free of nofollow; raise %s, or crawl a staging site with %s.",
			near, option.MaxDepth, option.IgnoreNoindex)
	}
	for looser := *p; looser.perPage < len(p.tooDeep); {
		looser.perPage = min(2*looser.perPage, len(p.tooDeep))
		if _, remaining := looser.greedy(coverage); len(remaining) == 0 {
			return fmt.Sprintf("%s %d would do, and a greater %s would help too.", option.PerPage, looser.perPage, option.MaxDepth)
		}
	}
	return fmt.Sprintf("A greater %s would help.", option.MaxDepth)
}
