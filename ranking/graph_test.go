package ranking_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"sitegraph/ranking"
)

func TestGraphHoldsWhatWasAdded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 0)
		sources, count := make([][]int, s.n), 0
		for u := range s.n {
			want := s.edges(u)
			if got := slices.Collect(s.Out(u)); !slices.Equal(got, want) || s.OutDegree(u) != len(want) {
				t.Fatalf("Out(%d) = %v with degree %d, want %v", u, got, s.OutDegree(u), want)
			}
			for _, e := range want {
				sources[e.To] = append(sources[e.To], u)
				count++
			}
		}
		for v, want := range sources {
			if got := slices.Collect(s.In(v)); !slices.Equal(got, want) || s.InDegree(v) != len(want) {
				t.Fatalf("In(%d) = %v with degree %d, want %v", v, got, s.InDegree(v), want)
			}
		}
		if s.Len() != s.n || s.EdgeCount() != count {
			t.Fatalf("%d nodes and %d edges, want %d and %d", s.Len(), s.EdgeCount(), s.n, count)
		}
	})
}

func TestWeightsDefaultToOneAndSaturate(t *testing.T) {
	b := ranking.NewBuilder(3)
	b.Add(0, ranking.Edge{To: 1})
	b.Add(0, ranking.Edge{To: 2, Weight: math.MaxInt})
	b.Add(0, ranking.Edge{To: 2, Weight: math.MaxInt32})
	want := []ranking.Edge{{To: 1, Weight: 1}, {To: 2, Weight: math.MaxInt32}}
	if got := slices.Collect(b.Graph().Out(0)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEmptyGraph(t *testing.T) {
	for _, g := range []*ranking.Graph{fromLists(), {}} {
		rank := g.PageRank(ranking.Surfer{})
		active, passive := g.Sums(3)
		component, count := g.Components()
		sizes := []int{
			g.Len(), len(rank), len(ranking.Scores(rank, nil)), len(active), len(ranking.Roles(active, passive)),
			len(component), count, g.Nodes().Len(),
		}
		if slices.Max(sizes) != 0 || g.Paths() == nil {
			t.Errorf("sizes = %v, want all 0", sizes)
		}
	}
}

func TestMisusePanicsWithTheCause(t *testing.T) {
	g := fromLists([]int{1}, nil)
	backwards, finished := ranking.NewBuilder(2), ranking.NewBuilder(2)
	backwards.Add(1, ranking.Edge{To: 1})
	finished.Graph()
	for want, misuse := range map[string]func(){
		"nodes, not -1":            func() { ranking.NewBuilder(-1) },
		"in order of source":       func() { backwards.Add(0, ranking.Edge{To: 1}) },
		"used after Graph":         func() { finished.Add(0, ranking.Edge{To: 1}) },
		"node 2 is out of range":   func() { ranking.NewBuilder(2).Add(2, ranking.Edge{}) },
		"node -1 is out of range":  func() { ranking.NewBuilder(2).Add(0, ranking.Edge{To: -1}) },
		"negative weight":          func() { ranking.NewBuilder(2).Add(0, ranking.Edge{To: 1, Weight: -1}) },
		"between 0 and 1, not 1":   func() { g.PageRank(ranking.Surfer{Damping: 1}) },
		"between 0 and 1, not NaN": func() { g.PageRank(ranking.Surfer{Damping: math.NaN()}) },
		"1 jump weights for 2":     func() { g.PageRank(ranking.Surfer{Jump: []float64{1}}) },
		"not negative, not -1":     func() { g.PageRank(ranking.Surfer{Jump: []float64{1, -1}}) },
		"node 3 is out of range":   func() { g.PageRank(ranking.Surfer{Only: map[int]int{0: 3}}) },
		"node 4 is out of range":   func() { g.Paths(4) },
		"node 5 is out of range":   func() { g.Routes(0, 5, 1) },
		"power must not be":        func() { g.Sums(-1) },
		"1 active sums but 0":      func() { ranking.Roles([]float64{1}, nil) },
		"row index out of range":   func() { g.At(2, 0) },
		"column index out of":      func() { g.At(0, 2) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic = %q", got)
				}
			}()
			misuse()
		})
	}
}

func TestActsLikeGonumsOwnGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 0)
		want := s.reference(func(e ranking.Edge) float64 { return float64(e.Weight) })
		if !topo.Equal(s.Graph, want) {
			t.Fatal("nodes or edges differ")
		}
		id := rapid.Int64Range(-1, int64(s.n))
		for range 20 {
			u, v := id.Draw(t, "u"), id.Draw(t, "v")
			if got, want := describe(s.Graph, u, v), describe(want, u, v); got != want {
				t.Fatalf("nodes %d and %d: got %s, want %s", u, v, got, want)
			}
		}
	})
}

func describe(g graph.WeightedDirected, u, v int64) string {
	w, ok := g.Weight(u, v)
	return fmt.Sprintln(g.Node(u), sortedIDs(graph.NodesOf(g.From(u))), sortedIDs(graph.NodesOf(g.To(u))), w, ok,
		g.Edge(u, v), g.WeightedEdge(u, v), g.HasEdgeFromTo(u, v), g.HasEdgeBetween(u, v))
}

func sortedIDs(nodes []graph.Node) (ids []int64) {
	for _, n := range nodes {
		ids = append(ids, n.ID())
	}
	slices.Sort(ids)
	return ids
}

func TestActsLikeADenseMatrix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 1)
		if want := s.dense(); !mat.Equal(s.Graph, want) || !mat.Equal(s.T(), want.T()) {
			t.Fatalf("got\n%v\nwant\n%v", mat.Formatted(s.Graph), mat.Formatted(want))
		}
	})
}

func TestComponentsMatchGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 0)
		var groups [][]int64
		for _, nodes := range topo.TarjanSCC(s.reference(unitCost)) {
			groups = append(groups, sortedIDs(nodes))
		}
		slices.SortFunc(groups, slices.Compare)
		want := make([]int32, s.n)
		for number, group := range groups {
			for _, v := range group {
				want[v] = int32(number)
			}
		}
		if got, count := s.Components(); !slices.Equal(got, want) || count != len(groups) {
			t.Fatalf("got %v (%d), want %v (%d)", got, count, want, len(groups))
		}
	})
}

// In a large graph an edge has few bits for its weight.
func TestHeavyEdgesOfALargeGraphKeepTheirWeights(t *testing.T) {
	const nodes = 1 << 17
	b := ranking.NewBuilder(nodes)
	want := []ranking.Edge{{To: 2, Weight: 1<<14 - 1}, {To: 3, Weight: 1 << 14, Free: true}, {To: nodes - 1, Weight: 1 << 20}}
	for _, edge := range want {
		b.Add(1, edge)
	}
	g := b.Graph()
	if got := slices.Collect(g.Out(1)); !slices.Equal(got, want) || g.At(1, 3) != 1<<14 {
		t.Errorf("got %v, want %v", got, want)
	}
	if active, passive := g.Sums(1); active[1] != 1<<20+1<<15-1 || passive[nodes-1] != 1<<20 {
		t.Errorf("the sums are %v and %v", active[1], passive[nodes-1])
	}
}
