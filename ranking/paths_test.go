package ranking_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"pgregory.net/rapid"

	"sitegraph/ranking"
)

// clickCost outweighs the edges of any path in a sample, so that the cheapest
// path has the fewest clicks, and then the fewest edges.
const clickCost = 1000

func pathCost(e ranking.Edge) float64 {
	if e.Free {
		return 1
	}
	return 1 + clickCost
}

func TestPathsMatchDijkstra(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 1)
		starts := rapid.SliceOfN(rapid.IntRange(0, s.n-1), 0, 3).Draw(t, "starts")
		reference, source := s.reference(pathCost), simple.Node(s.n)
		reference.AddNode(source)
		for _, v := range starts {
			reference.SetWeightedEdge(simple.WeightedEdge{F: source, T: simple.Node(v)})
		}
		cheapest, paths := path.DijkstraFrom(source, reference), s.Paths(starts...)
		slices.Reverse(starts)
		reversed := s.Paths(starts...)
		for v := range s.n {
			checkPath(t, s, starts, paths, v, cheapest.WeightTo(int64(v)))
			if !slices.Equal(paths.To(v), reversed.To(v)) {
				t.Fatalf("the order of starts changes %v to %v", paths.To(v), reversed.To(v))
			}
		}
	})
}

func checkPath(t *rapid.T, s sample, starts []int, paths *ranking.Paths, v int, want float64) {
	nodes := paths.To(v)
	if u, ok := paths.Before(v); ok != (len(nodes) > 1) || ok && u != nodes[len(nodes)-2] {
		t.Fatalf("Before gives %d, %v on the path %v", u, ok, nodes)
	}
	depth, ok := paths.Depth(v)
	if math.IsInf(want, 1) {
		if ok || nodes != nil {
			t.Fatalf("unreachable node %d has depth %d and path %v", v, depth, nodes)
		}
		return
	}
	if !ok || depth != int(want)/clickCost || !slices.Contains(starts, nodes[0]) || nodes[len(nodes)-1] != v {
		t.Fatalf("node %d has depth %d, %t and path %v, want cost %v", v, depth, ok, nodes, want)
	}
	cost := 0.0
	for i, to := range nodes[1:] {
		if s.weights[nodes[i]][to] == 0 {
			t.Fatalf("path %v takes an edge that doesn't exist", nodes)
		}
		cost += pathCost(ranking.Edge{Free: s.free[nodes[i]][to]})
	}
	if cost != want {
		t.Fatalf("path %v costs %v, want %v", nodes, cost, want)
	}
}
