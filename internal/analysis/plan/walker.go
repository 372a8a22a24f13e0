package plan

import (
	"slices"

	"sitegraph/ranking"
)

// walker searches a graph outward from a few nodes, many times over, without clearing anything in between.
type walker struct {
	graph     *ranking.Graph
	added     []edges // new links, which it follows as well
	hasFree   []bool  // by node: some edge from it costs no click
	anyFree   bool
	marks     []mark
	stamp     int32
	now, next []int32
	work      int // edges looked at so far

	reads [2][]int32 // arrays by node that the visits are likely to read; they may be nil
}

type mark struct{ stamp, clicks int32 }

func newWalker(g *ranking.Graph) *walker {
	w := &walker{graph: g, hasFree: make([]bool, g.Len()), marks: make([]mark, g.Len())}
	for u := range g.Len() {
		for edge := range g.Out(u) {
			w.hasFree[u] = w.hasFree[u] || edge.Free
		}
	}
	w.anyFree = slices.Contains(w.hasFree, true)
	return w
}

// clone returns a walker of the same graph and new links, for another goroutine.
func (w *walker) clone() *walker {
	return &walker{graph: w.graph, added: w.added, hasFree: w.hasFree, anyFree: w.anyFree, marks: make([]mark, len(w.marks))}
}

// with sets the new links that the walker follows from now on.
func (w *walker) with(added ...edges) *walker {
	w.added = added
	return w
}

// walk visits each node once, nearest first, with its clicks counted from first and up to limit.
// It goes on from a node only if visit returns true. Visit must not start another walk.
func (w *walker) walk(starts []int32, first, limit int32, visit func(v, clicks int32) bool) {
	w.stamp++
	w.now, w.next = w.now[:0], w.next[:0]
	for _, v := range starts {
		w.offer(&w.now, v, first)
	}
	for clicks := first; clicks <= limit && len(w.now) > 0; clicks++ {
		for i := 0; i < len(w.now); i++ { // free edges lengthen the list
			if i%prefetchedNodes == 0 {
				w.prefetch(w.now[i:min(i+prefetchedNodes, len(w.now))], clicks < limit)
			}
			if v := w.now[i]; w.marks[v].clicks == clicks && visit(v, clicks) {
				w.expand(v, clicks, limit)
			}
		}
		w.now, w.next = w.next, w.now[:0]
	}
}

const prefetchedNodes = 64

// prefetch loads what is known of some nodes into the processor's cache. On a large site nearly every read would wait for
// memory, while a loop with no branch on what it reads waits for many at once. The result only keeps the compiler from
// dropping the loads.
//
//go:noinline
func (w *walker) prefetch(nodes []int32, withEdges bool) (sum int) {
	for _, values := range w.reads {
		for i := 0; i < len(nodes) && values != nil; i++ {
			sum += int(values[nodes[i]])
		}
	}
	for i := 0; i < len(nodes) && withEdges; i++ {
		for edge := range w.graph.Out(int(nodes[i])) {
			sum += edge.To
			break
		}
	}
	return sum
}

func (w *walker) expand(v, clicks, limit int32) {
	if w.work++; clicks == limit && (!w.anyFree || !w.hasFree[v]) {
		return
	}
	w.work += w.graph.OutDegree(int(v))
	for edge := range w.graph.Out(int(v)) {
		if edge.Free {
			w.offer(&w.now, int32(edge.To), clicks)
		} else if clicks < limit {
			w.offer(&w.next, int32(edge.To), clicks+1)
		}
	}
	if clicks < limit {
		for _, added := range w.added {
			for _, edge := range added.out(v) {
				w.offer(&w.next, edge.to, clicks+1)
			}
		}
	}
}

func (w *walker) offer(list *[]int32, v, clicks int32) {
	if m := &w.marks[v]; m.stamp != w.stamp || clicks < m.clicks {
		*m, *list = mark{w.stamp, clicks}, append(*list, v)
	}
}
