package ranking_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"sitegraph/ranking"
)

// plainPageRank is the textbook power iteration. Its 200 steps leave an error below 2·d²⁰⁰, or 2e-14.
func plainPageRank(g *ranking.Graph, s ranking.Surfer) []float64 {
	jump := floats.ScaleTo(make([]float64, g.Len()), 1/floats.Sum(s.Jump), s.Jump)
	edges, totals := make([][]ranking.Edge, g.Len()), make([]int, g.Len())
	for u := range edges {
		edges[u] = slices.Collect(g.Out(u))
		if v, ok := s.Only[u]; ok {
			edges[u] = []ranking.Edge{{To: v, Weight: 1}}
		}
		for i := range edges[u] {
			if !s.Weighted {
				edges[u][i].Weight = 1
			}
			totals[u] += edges[u][i].Weight
		}
	}
	rank := jump
	for range 200 {
		next := make([]float64, g.Len())
		for u := range edges {
			for _, e := range edges[u] {
				next[e.To] += d * rank[u] * float64(e.Weight) / float64(totals[u])
			}
		}
		floats.AddScaled(next, 1-floats.SumCompensated(next), jump)
		rank = next
	}
	return rank
}

func plainSums(g *ranking.Graph, n int) (active, passive []float64) {
	if n == 0 {
		return slices.Repeat([]float64{1}, g.Len()), slices.Repeat([]float64{1}, g.Len())
	}
	from, to := plainSums(g, n-1)
	active, passive = make([]float64, g.Len()), make([]float64, g.Len())
	for u := range g.Len() {
		for e := range g.Out(u) {
			active[u] += float64(e.Weight) * from[e.To]
			passive[e.To] += float64(e.Weight) * to[u]
		}
	}
	return active, passive
}

// manyBlocks returns a graph that is large enough to be shared among cores. Its first and last nodes are in a menu,
// and it has dead ends, weights, nodes that hand on their rank, and nodes without the jump.
func manyBlocks() (*ranking.Graph, ranking.Surfer) {
	const nodes = 20_000
	random := rand.New(rand.NewPCG(3, 4))
	b, s := ranking.NewBuilder(nodes), ranking.Surfer{Jump: make([]float64, nodes), Only: map[int]int{}}
	s.Jump[0], s.Jump[nodes-1] = 1, 1
	for u := 1; u < nodes-1; u++ {
		if s.Jump[u] = float64(random.IntN(3)); random.IntN(50) == 0 {
			s.Only[u] = 1 + random.IntN(nodes-2)
		}
		if u%1500 == 0 {
			continue
		}
		b.Add(u, ranking.Edge{To: 0})
		b.Add(u, ranking.Edge{To: nodes - 1})
		for range random.IntN(20) {
			b.Add(u, ranking.Edge{To: 1 + (u+random.IntN(200))%(nodes-2), Weight: 1 + random.IntN(3)})
		}
	}
	return b.Graph(), s
}

func TestPageRankMatchesPlainIteration(t *testing.T) {
	g, s := manyBlocks()
	for _, s.Weighted = range []bool{false, true} {
		rank := g.PageRank(s)
		checkRanks(t, rank, plainPageRank(g, s))
		if first, last := rank[0], rank[g.Len()-1]; first != last {
			t.Errorf("nodes with the same inlinks have %v and %v", first, last)
		}
	}
}

func TestSumsMatchPlainProducts(t *testing.T) {
	g, _ := manyBlocks()
	active, passive := g.Sums(4)
	if wantActive, wantPassive := plainSums(g, 4); !slices.Equal(active, wantActive) || !slices.Equal(passive, wantPassive) {
		t.Error("the sums differ")
	}
}

func TestSameBitsOnAnyNumberOfCores(t *testing.T) {
	g, s := manyBlocks()
	results := func() []float64 {
		rank := g.PageRank(s)
		active, passive := g.Sums(32) // past what a float64 holds exactly
		return slices.Concat(rank, active, passive, []float64{g.Gains(s, rank, 7).Exact(0)})
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := results()
	for _, cores := range []int{2, 3, 16} {
		if runtime.GOMAXPROCS(cores); !slices.Equal(results(), want) {
			t.Errorf("%d cores give other bits than one", cores)
		}
	}
}
