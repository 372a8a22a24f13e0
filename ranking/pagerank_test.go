package ranking_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"sitegraph/ranking"
)

const d = 0.85

func checkRanks(t rapid.TB, got, want []float64) {
	t.Helper()
	if distance := floats.Distance(got, want, 1); !(distance <= 1e-10) {
		t.Fatalf("L1 error %g: got %v, want %v", distance, got[:min(len(got), 24)], want[:min(len(want), 24)])
	}
	if total := floats.SumCompensated(got); math.Abs(total-1) > 1e-13 {
		t.Fatalf("ranks sum to %v", total)
	}
}

func TestPageRankMatchesGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 1)
		want := make([]float64, s.n)
		for v, r := range network.PageRankSparse(s.reference(unitCost), d, 1e-13) {
			want[v] = r
		}
		// gonum starts from random values, whose rounding stays in its total.
		floats.Scale(1/floats.Sum(want), want)
		checkRanks(t, s.PageRank(ranking.Surfer{}), want)
	})
}

func drawSurfer(t *rapid.T, n int) ranking.Surfer {
	node := rapid.IntRange(0, n-1)
	s := ranking.Surfer{
		Damping: rapid.SampledFrom([]float64{d, 0.01, 0.5, 0.99}).Draw(t, "damping"),
		Jump:    rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 0.3, 700}), n, n).Draw(t, "jump"),
		Only:    rapid.MapOfN(node, node, 0, n/2).Draw(t, "only"),

		Weighted: rapid.Bool().Draw(t, "weighted"),
	}
	s.Jump[node.Draw(t, "landing")] = 1
	return s
}

// solveRanks solves (I - dP)ᵀ·x = (1-d)·jump directly.
func solveRanks(t *rapid.T, s sample, surfer ranking.Surfer) []float64 {
	jump := floats.ScaleTo(make([]float64, s.n), 1/floats.Sum(surfer.Jump), surfer.Jump)
	m := mat.NewDense(s.n, s.n, nil)
	for u := range s.n {
		row, edges := m.RawRowView(u), s.edges(u)
		if v, ok := surfer.Only[u]; ok {
			edges = []ranking.Edge{{To: v, Weight: 1}}
		}
		if len(edges) == 0 {
			copy(row, jump)
		}
		for _, e := range edges {
			if row[e.To] = 1; surfer.Weighted {
				row[e.To] = float64(e.Weight)
			}
		}
		floats.Scale(-surfer.Damping/floats.Sum(row), row)
		row[u]++
	}
	floats.Scale(1-surfer.Damping, jump)
	var x mat.VecDense
	if err := x.SolveVec(m.T(), mat.NewVecDense(s.n, jump)); err != nil {
		t.Fatal(err)
	}
	return x.RawVector().Data
}

func TestPageRankMatchesLinearSolve(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 1)
		surfer := drawSurfer(t, s.n)
		want := solveRanks(t, s, surfer)
		checkRanks(t, s.PageRank(surfer), want)
	})
}

func TestPageRankClosedForms(t *testing.T) {
	pair, cycle := fromLists([]int{1}, nil), fromLists([]int{1}, []int{2}, []int{0})
	pairRanks := []float64{1, 1 + d}
	for name, c := range map[string]struct {
		graph  *ranking.Graph
		surfer ranking.Surfer
		ratios []float64
	}{
		"one node":       {fromLists(nil), ranking.Surfer{}, []float64{1}},
		"no edges":       {fromLists(nil, nil), ranking.Surfer{Jump: []float64{1, 3}}, []float64{1, 3}},
		"cycle":          {cycle, ranking.Surfer{}, []float64{1, 1, 1}},
		"cycle from one": {cycle, ranking.Surfer{Jump: []float64{5, 0, 0}}, []float64{1, d, d * d}},
		"dead end":       {pair, ranking.Surfer{}, pairRanks},
		"zero jump":      {pair, ranking.Surfer{Jump: []float64{0, 0}}, pairRanks},
		"huge jump":      {pair, ranking.Surfer{Jump: []float64{1e308, 1e308}}, pairRanks},
		"tiny jump":      {pair, ranking.Surfer{Jump: []float64{5e-324, 5e-324}}, pairRanks},
		"only":           {cycle, ranking.Surfer{Jump: []float64{1, 0, 0}, Only: map[int]int{0: 2}}, []float64{1, 0, d}},
	} {
		t.Run(name, func(t *testing.T) {
			checkRanks(t, c.graph.PageRank(c.surfer), floats.ScaleTo(make([]float64, len(c.ratios)),
				1/floats.Sum(c.ratios), c.ratios))
		})
	}
}

func TestPageRankTiesAndZerosAreExact(t *testing.T) {
	// 0 and 3 have the same inlinks but lie on either side of them. Nothing
	// leads or jumps to the cycle of 4 and 5.
	g := fromLists([]int{1}, []int{0, 2, 3}, []int{0, 3}, nil, []int{1, 5}, []int{4})
	rank := g.PageRank(ranking.Surfer{Jump: []float64{1, 1, 1, 1, 0, 0}})
	if rank[0] != rank[3] || rank[4] != 0 || rank[5] != 0 {
		t.Errorf("ranks = %v", rank)
	}
}

func TestPageRankRepeatsBitForBitAcrossCoresAndGoroutines(t *testing.T) {
	g, surfer := siteLike(2000), ranking.Surfer{Only: map[int]int{}}
	for u := range 500 {
		surfer.Only[u+1000] = u % 3
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := g.PageRank(surfer)
	runtime.GOMAXPROCS(4)
	results := make(chan []float64, 4)
	for range cap(results) {
		go func() { results <- g.PageRank(surfer) }()
	}
	for range cap(results) {
		if !slices.Equal(<-results, want) {
			t.Error("ranks differ between runs")
		}
	}
}

func TestScores(t *testing.T) {
	type v = []float64
	for name, c := range map[string]struct{ rank, jump, want v }{
		"logarithmic":          {v{0.001, 0.01, 0.1}, nil, v{0, 50, 100}},
		"no node has the jump": {v{0.001, 0.01, 0.1}, v{0, 0, 0}, v{0, 50, 100}},
		"others are clamped":   {v{0.001, 0.1, 0.5, 0.01, 1e-5, 0}, v{1, 1, 0, 0, 0, 0}, v{0, 100, 100, 50, 0, 0}},
		"one node":             {v{1}, nil, v{100}},
		"all but equal":        {v{0.2, 0.2000001, 0.5, 0.1, 0}, v{1, 1, 0, 0, 0}, v{100, 100, 100, 0, 0}},
		"just unequal":         {v{0.2, 0.200001}, nil, v{0, 100}},
		"zero is not the min":  {v{0, 0.001, 0.01, 0.1}, nil, v{0, 0, 50, 100}},
		"all zero":             {v{0, 0}, nil, v{0, 0}},
		"extreme range":        {v{0x1p-1022, 0x1p-511, 1}, nil, v{0, 50, 100}},
	} {
		if got := ranking.Scores(c.rank, c.jump); !floats.EqualApprox(got, c.want, 1e-9) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
