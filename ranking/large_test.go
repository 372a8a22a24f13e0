package ranking_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"sitegraph/ranking"
)

const million = 1_000_000

func TestChainOfAMillion(t *testing.T) {
	g := build(million, func(u int) []int { return []int{min(u+1, million-1)} })

	paths := g.Paths(0)
	if depth, ok := paths.Depth(million - 1); !ok || depth != million-1 {
		t.Errorf("depth = %d, %t", depth, ok)
	}
	if path := paths.To(million - 1); len(path) != million || !slices.IsSorted(path) || path[0] != 0 {
		t.Errorf("path has %d nodes", len(path))
	}
	if component, count := g.Components(); count != million || !slices.IsSorted(component) {
		t.Errorf("%d components", count)
	}

	want := make([]float64, million)
	for v := range want {
		want[v] = 1 - math.Pow(d, float64(v+1))
	}
	floats.Scale(1/floats.SumCompensated(want), want)
	checkRanks(t, g.PageRank(ranking.Surfer{}), want)
}

func TestRingOfAMillionIsOneComponent(t *testing.T) {
	g := build(million, func(u int) []int { return []int{(u + 1) % million} })
	if component, count := g.Components(); count != 1 || slices.Max(component) != 0 {
		t.Errorf("%d components", count)
	}
}

// A million equal terms in one sum are the worst case for rounding.
func TestStarOfAMillion(t *testing.T) {
	g := build(million, func(int) []int { return []int{0} })
	leaf := 1 / (million + d*(million-1))
	want := slices.Repeat([]float64{leaf}, million)
	want[0] = leaf * (1 + d*(million-1))
	checkRanks(t, g.PageRank(ranking.Surfer{}), want)
}

// siteLike gives each node about 29 edges: a menu that all share, neighbours,
// and a few to anywhere.
func siteLike(nodes int) *ranking.Graph {
	random := rand.New(rand.NewPCG(1, 2))
	b := ranking.NewBuilder(nodes)
	b.Grow(30 * nodes)
	for u := range nodes {
		for i := range 12 {
			b.Add(u, ranking.Edge{To: i * (nodes / 12)})
			b.Add(u, ranking.Edge{To: (u + nodes - 50 + random.IntN(100)) % nodes})
		}
		for range 6 {
			b.Add(u, ranking.Edge{To: random.IntN(nodes)})
		}
	}
	return b.Graph()
}

func benchmark(b *testing.B, run func(g *ranking.Graph)) {
	for _, nodes := range []int{100_000, million} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			g := siteLike(nodes)
			b.ReportAllocs()
			for b.Loop() {
				run(g)
			}
			b.ReportMetric(float64(g.EdgeCount()), "edges")
		})
	}
}

func BenchmarkBuild(b *testing.B) { benchmark(b, func(g *ranking.Graph) { siteLike(g.Len()) }) }

func BenchmarkPageRank(b *testing.B) {
	benchmark(b, func(g *ranking.Graph) { g.PageRank(ranking.Surfer{}) })
}

func BenchmarkSums(b *testing.B)       { benchmark(b, func(g *ranking.Graph) { g.Sums(3) }) }
func BenchmarkPaths(b *testing.B)      { benchmark(b, func(g *ranking.Graph) { g.Paths(0) }) }
func BenchmarkComponents(b *testing.B) { benchmark(b, func(g *ranking.Graph) { g.Components() }) }
