package ranking_test

import (
	"flag"
	"log"
	"os"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"sitegraph/ranking"
)

// TestMain fixes the seed of the property tests; -rapid.seed overrides it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(m.Run())
}

// sample is a random graph, with the same facts in plain tables for the verifiers.
type sample struct {
	*ranking.Graph
	n       int
	weights [][]int
	free    [][]bool
}

// drawSample draws graphs from edgeless and disconnected to dense, built with
// self-edges, repeats, unsorted rows and size hints at any point.
func drawSample(t *rapid.T, minNodes int) sample {
	s := sample{n: rapid.IntRange(minNodes, 24).Draw(t, "nodes")}
	maxDegree := rapid.IntRange(0, 8).Draw(t, "maxDegree")
	b := ranking.NewBuilder(s.n)
	for u := range s.n {
		s.weights, s.free = append(s.weights, make([]int, s.n)), append(s.free, make([]bool, s.n))
		b.Grow(rapid.IntRange(0, 10).Draw(t, "hint"))
		for range rapid.IntRange(0, maxDegree).Draw(t, "degree") {
			e := ranking.Edge{
				To:     (u + s.drawNode(t)) % s.n, // rapid favours small numbers
				Weight: rapid.IntRange(1, 3).Draw(t, "weight"),
				Free:   rapid.Bool().Draw(t, "free"),
			}
			b.Add(u, e)
			if e.To != u {
				s.weights[u][e.To] += e.Weight
				s.free[u][e.To] = s.free[u][e.To] || e.Free
			}
		}
	}
	s.Graph = b.Graph()
	return s
}

func (s sample) drawNode(t *rapid.T) int { return rapid.IntRange(0, s.n-1).Draw(t, "node") }

func (s sample) edges(u int) (edges []ranking.Edge) {
	for v, w := range s.weights[u] {
		if w > 0 {
			edges = append(edges, ranking.Edge{To: v, Weight: w, Free: s.free[u][v]})
		}
	}
	return edges
}

func (s sample) dense() *mat.Dense {
	a := mat.NewDense(s.n, s.n, nil)
	a.Apply(func(u, v int, _ float64) float64 { return float64(s.weights[u][v]) }, a)
	return a
}

// reference returns the sample as gonum's own graph, with the given edge costs.
func (s sample) reference(cost func(ranking.Edge) float64) *simple.WeightedDirectedGraph {
	g := simple.NewWeightedDirectedGraph(0, 0)
	for u := range s.n {
		g.AddNode(simple.Node(u))
	}
	for u := range s.n {
		for _, e := range s.edges(u) {
			g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(u), T: simple.Node(e.To), W: cost(e)})
		}
	}
	return g
}

func unitCost(ranking.Edge) float64 { return 1 }

// build makes a graph in which node u has an edge to each of targets(u).
func build(nodes int, targets func(u int) []int) *ranking.Graph {
	b := ranking.NewBuilder(nodes)
	for u := range nodes {
		for _, v := range targets(u) {
			b.Add(u, ranking.Edge{To: v})
		}
	}
	return b.Graph()
}

func fromLists(targets ...[]int) *ranking.Graph {
	return build(len(targets), func(u int) []int { return targets[u] })
}
