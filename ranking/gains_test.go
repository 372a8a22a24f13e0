package ranking_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"sitegraph/ranking"
)

// withEdge returns the sample's tables with an edge from u to v.
func (s sample) withEdge(u, v int) sample {
	s.weights = slices.Clone(s.weights)
	s.weights[u] = slices.Clone(s.weights[u])
	if u != v {
		s.weights[u][v] = max(s.weights[u][v], 1)
	}
	return s
}

func TestGainsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSample(t, 1)
		surfer, target := drawSurfer(t, s.n), s.drawNode(t)
		before := solveRanks(t, s, surfer)
		gains := s.Gains(surfer, s.PageRank(surfer), target)
		for u := range s.n {
			want := solveRanks(t, s.withEdge(u, target), surfer)[target] - before[target]
			exact, estimate, bound := gains.Exact(u), gains.Estimate(u), gains.Bound(u)
			if !(math.Abs(exact-want) <= 1e-10) {
				t.Fatalf("the gain from %d is %g, want %g", u, exact, want)
			}
			if !(exact <= bound && estimate <= bound && estimate >= 0) || math.IsInf(bound, 0) {
				t.Fatalf("from %d: exact %g, estimate %g, bound %g", u, exact, estimate, bound)
			}
		}
	})
}

func TestGainsOnASiteAreCloseToTheirBounds(t *testing.T) {
	const n, target = 300, 123
	g := build(n, func(u int) []int { return []int{0, u / 10, (u + 1) % n, u * 7 % n, u * 13 % n} })
	gains := g.Gains(ranking.Surfer{}, g.PageRank(ranking.Surfer{}), target)
	var group sync.WaitGroup
	for u := 1; u < n; u += 9 {
		group.Go(func() {
			exact := gains.Exact(u)
			if gains.Bound(u) > exact*1.25 || math.Abs(gains.Estimate(u)-exact) > exact*0.1 {
				t.Errorf("from %d: exact %g, estimate %g, bound %g", u, exact, gains.Estimate(u), gains.Bound(u))
			}
		})
	}
	group.Wait()
}
