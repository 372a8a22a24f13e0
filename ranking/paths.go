package ranking

import "slices"

const none = -1 // in place of a node number or a depth

// Paths holds the shortest click path from a set of start nodes to every node.
// It is immutable and safe for concurrent use.
type Paths struct {
	depth  []int32 // clicks, or none
	steps  []int32 // edges, free ones included
	parent []int32
}

// Paths finds the paths with the fewest clicks from any of the starts, where a
// free edge costs 0 and any other 1. Among those it takes one with the fewest
// edges, and the order of the starts doesn't affect which. It is a 0-1
// breadth-first search, linear in nodes and edges.
func (g *Graph) Paths(starts ...int) *Paths {
	p := &Paths{
		depth:  slices.Repeat([]int32{none}, g.Len()),
		steps:  make([]int32, g.Len()),
		parent: make([]int32, g.Len()),
	}
	var level []visit
	for _, v := range slices.Sorted(slices.Values(starts)) {
		checkNode(v, g.Len())
		level = p.offer(level, visit{node: int32(v)}, none)
	}
	for len(level) > 0 {
		level = p.expand(g, level)
	}
	return p
}

// Depth returns the fewest clicks to v, or 0 and false if no path leads there.
func (p *Paths) Depth(v int) (depth int, ok bool) {
	if p.depth[v] == none {
		return 0, false
	}
	return int(p.depth[v]), true
}

// Before returns the node before v on the path to v, or 0 and false if v is a
// start or no path leads there.
func (p *Paths) Before(v int) (u int, ok bool) {
	if p.steps[v] == 0 {
		return 0, false
	}
	return int(p.parent[v]), true
}

// To returns the nodes on the path to v, from its start to v itself, or nil if
// no path leads there.
func (p *Paths) To(v int) []int {
	if p.depth[v] == none {
		return nil
	}
	path := make([]int, p.steps[v]+1)
	for i := range slices.Backward(path) {
		path[i], v = v, int(p.parent[v])
	}
	return path
}

// visit is a node with the length of a path that reaches it.
type visit struct{ node, depth, steps int32 }

// offer records and queues the visit if it beats the best path so far.
func (p *Paths) offer(queue []visit, v visit, parent int32) []visit {
	depth, steps := p.depth[v.node], p.steps[v.node]
	if depth != none && (depth < v.depth || depth == v.depth && steps <= v.steps) {
		return queue
	}
	p.depth[v.node], p.steps[v.node], p.parent[v.node] = v.depth, v.steps, parent
	return append(queue, v)
}

// expand finalises all nodes of one depth, starting from those that a click leads to, and returns the nodes that a
// click leads to at the next depth. Every queue stays ordered by steps, so each node is expanded only once.
func (p *Paths) expand(g *Graph, clicked []visit) (next []visit) {
	var free []visit
	for len(clicked)+len(free) > 0 {
		var u visit
		if len(free) == 0 || len(clicked) > 0 && clicked[0].steps <= free[0].steps {
			u, clicked = clicked[0], clicked[1:]
		} else {
			u, free = free[0], free[1:]
		}
		if u.depth != p.depth[u.node] || u.steps != p.steps[u.node] {
			continue // A shorter path was found after this one was queued.
		}
		for _, a := range g.out.row(int(u.node)) {
			if to := g.format.to(a); a.free() {
				free = p.offer(free, visit{to, u.depth, u.steps + 1}, u.node)
			} else {
				next = p.offer(next, visit{to, u.depth + 1, u.steps + 1}, u.node)
			}
		}
	}
	return next
}
