package ranking

import (
	"math"
	"slices"
)

const (
	defaultDamping = 0.85
	rankTolerance  = 1e-10 // L1 distance from the exact ranks
	scoreTolerance = 1e-6  // relative difference below which ranks count as equal
)

// Surfer describes the random walk behind PageRank. The zero value is the
// textbook one.
type Surfer struct {
	// Damping is the chance of following an edge rather than jumping. It is
	// below 1, and 0 means 0.85.
	Damping float64

	// Jump says where jumps land, and where the surfer goes from a node without
	// edges. It has one finite, non-negative weight for each node, in any scale.
	// Nil or all zero means evenly everywhere.
	Jump []float64

	// Only maps a node to the one node that gets all the rank it passes on,
	// whatever its edges, as with a page that names another as its canonical.
	Only map[int]int

	// Weighted makes the surfer choose among a node's edges in proportion to
	// their weights, rather than evenly.
	Weighted bool
}

// PageRank returns the share of time that the surfer spends on each node
// (Brin and Page, 1998). It panics if s breaks the rules of its fields.
//
// The ranks sum to 1 and are within 1e-10 (L1) of the exact ones. Nodes with the
// same inlinks and jump weight tie exactly, and a node that the surfer can't
// reach has exactly 0. The cost is some dozens of passes over the edges, and
// grows with 1/(1-Damping). It uses several cores, and gives the same bits on any
// number of them.
func (g *Graph) PageRank(s Surfer) []float64 {
	t := newTransition(g, s)
	return t.solve(slices.Clone(t.jump), noRestart, rankTolerance)
}

// Scores puts ranks on a logarithmic scale: 100·ln(r/min)/ln(max/min), clamped
// to 0–100. Min and max are taken over the positive ranks of the nodes with a
// positive jump weight, or of all nodes if none has one. Jump is nil or as long
// as rank.
//
// Where min and max agree to 1e-6 (relative), every node with that rank or more
// scores 100 and the others 0. A rank of 0 always scores 0.
func Scores(rank, jump []float64) []float64 {
	low, high := rankRange(rank, jumpWeights(jump, len(rank)))
	scores := make([]float64, len(rank))
	for v, r := range rank {
		scores[v] = score(r, low, high)
	}
	return scores
}

// rankRange returns +Inf and 0 if no rank counts.
func rankRange(rank, jump []float64) (low, high float64) {
	low = math.Inf(1)
	for v, r := range rank {
		if jump[v] > 0 && r > 0 {
			low, high = min(low, r), max(high, r)
		}
	}
	return low, high
}

func score(r, low, high float64) float64 {
	top := high * (1 - scoreTolerance)
	switch {
	case r > 0 && (r >= high || low >= top && r >= top):
		return 100
	case r > low:
		// Differences of logarithms, since high/low can overflow.
		return 100 * min((math.Log(r)-math.Log(low))/(math.Log(high)-math.Log(low)), 1)
	default:
		return 0
	}
}
