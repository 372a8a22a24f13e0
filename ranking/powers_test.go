package ranking_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"sitegraph/ranking"
)

// sameCount demands equality as long as a float64 holds the count exactly.
func sameCount(got, want float64) bool {
	return got == want || want > 1<<53 && scalar.EqualWithinRel(got, want, 1e-13)
}

func TestPowersMatchDenseMatrix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, n := drawSample(t, 1), rapid.IntRange(0, 32).Draw(t, "power")
		var power mat.Dense
		power.Pow(s.dense(), n)
		active, passive := s.Sums(n)
		for u := range s.n {
			row, column := power.RawRowView(u), mat.Col(nil, u, &power)
			if !sameCount(active[u], floats.Sum(row)) || !sameCount(passive[u], floats.Sum(column)) {
				t.Fatalf("node %d has sums %v and %v, want those of %v and %v", u, active[u], passive[u], row, column)
			}
			if got := s.RoutesFrom(u, n); !slices.EqualFunc(got, row, sameCount) {
				t.Fatalf("RoutesFrom(%d) = %v, want %v", u, got, row)
			}
			if got := s.RoutesTo(u, n); !slices.EqualFunc(got, column, sameCount) {
				t.Fatalf("RoutesTo(%d) = %v, want %v", u, got, column)
			}
		}
		u, v := s.drawNode(t), s.drawNode(t)
		if got := s.Routes(u, v, n); !sameCount(got, power.At(u, v)) {
			t.Fatalf("Routes(%d, %d) = %v, want %v", u, v, got, power.At(u, v))
		}
	})
}

func TestRoles(t *testing.T) {
	roles := ranking.Roles([]float64{0, 4, 0, 4, 2}, []float64{0, 0, 6, 6, 3})
	var got []string
	for _, role := range append(roles, 9) {
		got = append(got, role.String())
	}
	if want := []string{"FRINGE", "HUB", "DESTINATION", "CROSSROADS", "FRINGE", "Role(9)"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRolesSeeSmallDifferences(t *testing.T) {
	sums := []float64{1e12, 1e12 + 1}
	if got := ranking.Roles(sums, sums); !slices.Equal(got, []ranking.Role{ranking.Fringe, ranking.Crossroads}) {
		t.Errorf("got %v", got)
	}
}

// In a ring where every node links alike all sums are equal, though each is
// added up in another order.
func TestEqualSumsAreAllFringe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := rapid.IntRange(1, 600).Draw(t, "nodes")
		weights := rapid.SliceOfN(rapid.IntRange(1, 99), 1, 30).Draw(t, "weights")
		b := ranking.NewBuilder(nodes)
		for u := range nodes {
			for i, w := range weights {
				b.Add(u, ranking.Edge{To: (u + i + 1) % nodes, Weight: w})
			}
		}
		if got := ranking.Roles(b.Graph().Sums(rapid.IntRange(1, 32).Draw(t, "power"))); slices.Max(got) != ranking.Fringe {
			t.Fatalf("roles = %v", got)
		}
	})
}
