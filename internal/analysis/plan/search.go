package plan

import (
	"cmp"
	"container/heap"
	"slices"

	"sitegraph/internal/base/wait"
)

// budget is how many edges one optional step may look at. It bounds work by a count, not by the clock, so that
// every run gives the same plan.
const budget = 40_000_000

// search returns the fewest picks that it finds, or the nodes that its best try left out of reach.
func (p *problem) search() (picks []pick, remaining []int32) {
	var other []pick
	var isWhole bool
	twin := p.apart()
	wait.All(func() { picks, remaining = p.greedy(coverage) }, func() { other, isWhole = twin.hardestFirst() })
	if len(remaining) > 0 {
		if roomy, left := p.greedy(capacity); len(left) < len(remaining) {
			picks, remaining = roomy, left
		}
	}
	if isWhole && (len(remaining) > 0 || len(p.prune(other)) < len(p.prune(picks))) {
		return other, nil
	}
	return picks, remaining
}

// An attempt is a plan under construction.
type attempt struct {
	*problem
	depth   []int32
	picks   []pick
	left    int   // how many nodes are still too deep
	sources []int // how many there are at each depth below the limit
	used    []int // how many picks there are of each depth
}

func (p *problem) newAttempt() *attempt {
	a := &attempt{problem: p, depth: slices.Clone(p.depth), left: len(p.tooDeep),
		sources: make([]int, p.limit), used: make([]int, p.limit+1)}
	for v, depth := range p.depth {
		a.countSource(int32(v), depth, 1)
	}
	return a
}

func (a *attempt) countSource(v, depth int32, change int) {
	if a.source[v] && int(depth) < a.limit {
		a.sources[depth] += change
	}
}

// hasSourceFor reports whether a source is available for one more pick at that depth, without taking one that a deeper
// pick needs.
func (a *attempt) hasSourceFor(depth int32) bool {
	spare := 0
	for d := 1; d <= a.limit; d++ {
		if spare += a.sources[d-1]*a.perPage - a.used[d]; d >= int(depth) && spare <= 0 {
			return false
		}
	}
	return true
}

func (a *attempt) add(pick pick) {
	a.picks = append(a.picks, pick)
	a.used[pick.depth]++
	a.lift(pick, a.depth, func(v, to int32) {
		a.countSource(v, a.depth[v], -1)
		a.countSource(v, to, 1)
		if a.isTooDeep[v] && int(a.depth[v]) > a.limit {
			a.left--
		}
	})
}

func (a *attempt) remaining() []int32 {
	return slices.DeleteFunc(slices.Clone(a.tooDeep), func(v int32) bool { return int(a.depth[v]) <= a.limit })
}

// worth says how good a pick is now. It must never rise as other picks are added.
type worth func(a *attempt, pick pick) int

func coverage(a *attempt, pick pick) (count int) {
	a.covered(pick, a.depth, func(int32) { count++ })
	return count
}

// capacity is coverage plus the number of new links that the lifted pages could carry. It suits sites with few sources.
func capacity(a *attempt, pick pick) int {
	links := coverage(a, pick)
	a.forward.walk([]int32{pick.target}, pick.depth, int32(a.limit-1), func(v, d int32) bool {
		if a.source[v] && int(a.depth[v]) >= a.limit {
			links += a.perPage
		}
		return d < a.depth[v]
	})
	return links
}

// greedy assigns the depths nearest to the start first, each time to the target that is worth the most at that depth.
func (p *problem) greedy(worth worth) (picks []pick, remaining []int32) {
	a := p.newAttempt()
	for depth := int32(1); int(depth) <= p.limit && a.left > 0; depth++ {
		if !a.hasSourceFor(depth) {
			continue
		}
		queue, _ := a.candidates(depth, worth)
		heap.Init(&queue)
		for len(queue) > 0 && a.left > 0 && a.hasSourceFor(depth) && p.ctx.Err() == nil {
			best := &queue[0]
			// This is lazy greedy: an old worth is an upper bound, so only the best candidate needs recomputing.
			if now := worth(a, pick{best.node, depth}); now > 0 && now < best.worth {
				best.worth = now
				heap.Fix(&queue, 0)
				continue
			} else if now > 0 {
				a.add(pick{best.node, depth})
			}
			heap.Pop(&queue)
		}
	}
	return a.picks, a.remaining()
}

// candidates lists the targets that could be picked at a depth, with their worth. If the budget runs out, the targets
// with the fewest links get their number of links as an estimate, and exact is false.
func (a *attempt) candidates(depth int32, worth worth) (list candidates, exact bool) {
	list = make(candidates, 0, len(a.target))
	for v := range a.target {
		if a.depth[v] > depth && a.mayPick(int32(v), depth) {
			list = append(list, candidate{int32(v), 1 + a.forward.graph.OutDegree(v), a.tieBreak(int32(v))})
		}
	}
	slices.SortFunc(list, compareCandidates)
	end := a.forward.work + budget
	for i := range list {
		if a.forward.work > end || a.ctx.Err() != nil {
			return a.guess(list, i), false
		}
		list[i].worth = worth(a, pick{list[i].node, depth})
	}
	return list, true
}

// guess caps the estimated worths, so that they do not outrank the candidates whose worth was computed.
func (a *attempt) guess(list candidates, weighed int) candidates {
	least := len(a.tooDeep)
	for _, c := range list[:weighed] {
		least = min(least, max(c.worth, 1))
	}
	for i := weighed; i < len(list); i++ {
		list[i].worth = min(list[i].worth, least)
	}
	return list
}

// tieBreak orders candidates of equal worth, lowest first. It prefers indexable pages, and a section's first page to
// the pages under it.
func (a *attempt) tieBreak(v int32) int {
	page, tieBreak := a.nodes[v], int(a.problem.depth[v])
	if tieBreak == unreachable {
		tieBreak += min(page.InDegree(), 1)
	}
	if !page.Indexable() {
		tieBreak += unreachable + 2
	}
	return tieBreak
}

type candidate struct {
	node            int32
	worth, tieBreak int
}

func compareCandidates(a, b candidate) int {
	switch {
	case a.worth != b.worth:
		return b.worth - a.worth
	case a.tieBreak != b.tieBreak:
		return a.tieBreak - b.tieBreak
	}
	return int(a.node - b.node)
}

// candidates is a heap with the best first.
type candidates []candidate

func (c candidates) Len() int           { return len(c) }
func (c candidates) Less(i, j int) bool { return compareCandidates(c[i], c[j]) < 0 }
func (c candidates) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)        { *c = append(*c, x.(candidate)) }
func (c *candidates) Pop() any {
	*c = (*c)[:len(*c)-1]
	return nil
}

// hardestFirst repeatedly takes the deepest remaining page, and picks the best of its coveringTargets. This is optimal
// on a tree, where greedy leaves small uncovered gaps between its picks. It gives up if it runs out of sources or
// budget.
func (p *problem) hardestFirst() ([]pick, bool) {
	a, order := p.newAttempt(), slices.Clone(p.tooDeep)
	slices.SortFunc(order, func(u, v int32) int { return cmp.Or(int(p.depth[v]-p.depth[u]), int(u-v)) })
	end := p.forward.work + p.back.work + budget
	for _, v := range order {
		if int(a.depth[v]) <= p.limit {
			continue
		}
		depth := int32(1)
		for int(depth) <= p.limit && !a.hasSourceFor(depth) {
			depth++
		}
		best := candidate{}
		for _, target := range p.coveringTargets(v, depth) {
			if p.forward.work+p.back.work > end {
				return nil, false
			}
			if c := (candidate{target, coverage(a, pick{target, depth}), a.tieBreak(target)}); compareCandidates(c, best) < 0 {
				best = c
			}
		}
		if best.worth == 0 {
			return nil, false
		}
		a.add(a.deepest(pick{best.node, depth}, best.worth))
	}
	return a.picks, true
}

// deepest moves a pick as deep as it can go without covering fewer pages, which saves the scarce sources near the
// start.
func (a *attempt) deepest(p pick, covers int) pick {
	for int(p.depth) < a.limit && coverage(a, pick{p.target, p.depth + 1}) == covers {
		p.depth++
	}
	return p
}
