package ranking

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// transition is a Surfer's matrix P on a graph, never formed. Row u of P is
// one of three things: 1 at Only[u], a split over u's edges, or, for a dead
// end, the jump vector. It is immutable.
type transition struct {
	damping  float64
	jump     []float64   // sums to 1
	in       rows[int32] // the sources of each node's edges
	heirs    []heir      // in the order of their nodes
	weights  []float64   // of the edges in in; nil if all count as 1
	split    []float64   // P's entry for a node's edges of weight 1; 0 if its edges don't count
	deadEnds []int32
	blocks   []block         // of in
	tiles    []*tile         // by block
	menu     map[int][]int32 // for each node that most others have an edge to, the nodes that have none
}

// heir is a node that others pass everything to.
type heir struct {
	node    int
	sources []int32 // in increasing order
}

func newTransition(g *Graph, s Surfer) *transition {
	t := &transition{
		damping: cmp.Or(s.Damping, defaultDamping),
		jump:    distribution(jumpWeights(s.Jump, g.Len())),
		in:      g.in,
		heirs:   heirsOf(s.Only, g.Len()),
		menu:    menuOf(g.in),
		split:   make([]float64, g.Len()),
		blocks:  g.in.blocks(),
	}
	if !(t.damping > 0 && t.damping < 1) {
		panic(fmt.Sprintf("ranking: damping must be between 0 and 1, not %v", s.Damping))
	}
	if s.Weighted {
		t.weights = g.weightsByTarget()
	}
	t.tiles = make([]*tile, len(t.blocks))
	inParallel(workersFor(len(t.blocks)), len(t.blocks), func(_, i int) { t.tiles[i] = t.newTile(t.blocks[i]) })
	for u := range g.Len() {
		if _, ok := s.Only[u]; ok {
			continue
		}
		if total := g.outWeight(u, s.Weighted); total > 0 {
			t.split[u] = 1 / float64(total)
		} else {
			t.deadEnds = append(t.deadEnds, int32(u))
		}
	}
	return t
}

// outWeight returns the number of u's edges, or the sum of their weights.
func (g *Graph) outWeight(u int, weighted bool) (total int) {
	if !weighted {
		return g.OutDegree(u)
	}
	for _, a := range g.out.row(u) {
		total += g.weightOf(u, a)
	}
	return total
}

// weightsByTarget returns the edges' weights in the order of g.in.
func (g *Graph) weightsByTarget() []float64 {
	weights, next := make([]float64, g.EdgeCount()), slices.Clone(g.in.start)
	for u := range g.Len() {
		for edge := range g.Out(u) {
			weights[next[edge.To]] = float64(edge.Weight)
			next[edge.To]++
		}
	}
	return weights
}

// jumpWeights checks the weights, and returns even ones if none is positive.
func jumpWeights(weights []float64, nodes int) []float64 {
	if len(weights) != 0 && len(weights) != nodes {
		panic(fmt.Sprintf("ranking: %d jump weights for %d nodes", len(weights), nodes))
	}
	for v, w := range weights {
		if w < 0 || math.IsNaN(w) || math.IsInf(w, 0) {
			panic(fmt.Sprintf("ranking: jump weight of node %d must be finite and not negative, not %v", v, w))
		}
	}
	if sum(weights) == 0 {
		return ones(nodes)
	}
	return weights
}

// distribution returns the weights scaled to sum to 1.
func distribution(weights []float64) []float64 {
	p := make([]float64, len(weights))
	largest := floats.Norm(weights, math.Inf(1))
	for v, w := range weights {
		p[v] = w / largest // so that neither the sum nor its inverse overflows
	}
	floats.Scale(1/sum(p), p)
	return p
}

func heirsOf(only map[int]int, nodes int) (heirs []heir) {
	sources := slices.SortedFunc(maps.Keys(only), func(a, b int) int { return cmp.Or(only[a]-only[b], a-b) })
	for _, u := range sources {
		checkNode(u, nodes)
		checkNode(only[u], nodes)
		if len(heirs) == 0 || heirs[len(heirs)-1].node != only[u] {
			heirs = append(heirs, heir{node: only[u]})
		}
		last := &heirs[len(heirs)-1]
		last.sources = append(last.sources, int32(u))
	}
	return heirs
}

// firstHeir returns the place of the first heir whose node is not below v.
func (t *transition) firstHeir(v int) int {
	i, _ := slices.BinarySearchFunc(t.heirs, v, func(h heir, v int) int { return h.node - v })
	return i
}

// menuOf lists, for each node that over three quarters of all have an edge to, the nodes that have none.
func menuOf(in rows[int32]) map[int][]int32 {
	nodes, menu := len(in.start)-1, map[int][]int32{}
	for v := range nodes {
		if row := in.row(v); len(row) > sumBlock && len(row) > nodes/4*3 {
			menu[v] = appendMissing(nil, row, 0, int32(nodes))
		}
	}
	return menu
}

// appendMissing appends the nodes from first up to end that a sorted row lacks. It halves the row until a part has no gap.
func appendMissing(missing, row []int32, first, end int32) []int32 {
	switch {
	case len(row) == int(end-first):
		return missing
	case len(row) == 0:
		for v := first; v < end; v++ {
			missing = append(missing, v)
		}
		return missing
	}
	half := len(row) / 2
	return appendMissing(appendMissing(missing, row[:half], first, row[half]), row[half+1:], row[half]+1, end)
}
