package ranking

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/mat"
)

var (
	_ graph.WeightedDirected = (*Graph)(nil)
	_ mat.Matrix             = (*Graph)(nil)
)

// Node returns the node with that number, or nil. Like the other methods of
// [graph.WeightedDirected], it accepts IDs outside the graph.
func (g *Graph) Node(id int64) graph.Node {
	if !g.has(id) {
		return nil
	}
	return simple.Node(id)
}

// Nodes returns all nodes in order.
func (g *Graph) Nodes() graph.Nodes {
	return nodeList(g.Len(), func(i int) int32 { return int32(i) })
}

// From returns the targets of a node's edges in order.
func (g *Graph) From(id int64) graph.Nodes {
	if !g.has(id) {
		return graph.Empty
	}
	row := g.out.row(int(id))
	return nodeList(len(row), func(i int) int32 { return g.format.to(row[i]) })
}

// To returns the sources of the edges to a node in order.
func (g *Graph) To(id int64) graph.Nodes {
	if !g.has(id) {
		return graph.Empty
	}
	row := g.in.row(int(id))
	return nodeList(len(row), func(i int) int32 { return row[i] })
}

// HasEdgeFromTo reports whether there is an edge from u to v.
func (g *Graph) HasEdgeFromTo(u, v int64) bool { return g.weight(u, v) > 0 }

// HasEdgeBetween reports whether there is an edge in either direction.
func (g *Graph) HasEdgeBetween(x, y int64) bool {
	return g.HasEdgeFromTo(x, y) || g.HasEdgeFromTo(y, x)
}

// Edge returns the edge from u to v, or nil.
func (g *Graph) Edge(u, v int64) graph.Edge { return g.WeightedEdge(u, v) }

// WeightedEdge returns the edge from u to v, or nil.
func (g *Graph) WeightedEdge(u, v int64) graph.WeightedEdge {
	w := g.weight(u, v)
	if w == 0 {
		return nil
	}
	return simple.WeightedEdge{F: simple.Node(u), T: simple.Node(v), W: w}
}

// Weight returns the weight of the edge from u to v, or 0 if there is none.
// As gonum asks, ok is true if there is an edge or u equals v.
func (g *Graph) Weight(u, v int64) (w float64, ok bool) {
	w = g.weight(u, v)
	return w, w > 0 || u == v
}

// Dims returns the size of the adjacency matrix A.
func (g *Graph) Dims() (r, c int) { return g.Len(), g.Len() }

// At returns A[u][v]: the weight of the edge from u to v, or 0. gonum's products
// call it for every entry, so on a large graph use Sums and RoutesFrom instead.
func (g *Graph) At(u, v int) float64 {
	if !g.has(int64(u)) {
		panic(mat.ErrRowAccess)
	}
	if !g.has(int64(v)) {
		panic(mat.ErrColAccess)
	}
	return g.weight(int64(u), int64(v))
}

// T returns the transpose of the adjacency matrix, without copying it.
func (g *Graph) T() mat.Matrix { return mat.Transpose{Matrix: g} }

func (g *Graph) has(id int64) bool { return id >= 0 && id < int64(g.Len()) }

func (g *Graph) weight(u, v int64) float64 {
	if !g.has(u) {
		return 0
	}
	row := g.out.row(int(u))
	i, found := slices.BinarySearchFunc(row, v, func(a arc, v int64) int { return cmp.Compare(int64(g.format.to(a)), v) })
	if !found {
		return 0
	}
	return float64(g.weightOf(int(u), row[i]))
}

// nodeList iterates over the nodes at(0) to at(n-1).
func nodeList(n int, at func(i int) int32) graph.Nodes {
	if n == 0 {
		return graph.Empty
	}
	nodes := make([]graph.Node, n)
	for i := range nodes {
		nodes[i] = simple.Node(at(i))
	}
	return iterator.NewOrderedNodes(nodes)
}
