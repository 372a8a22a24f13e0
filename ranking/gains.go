package ranking

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	gainTolerance  = 1e-12 // what the solve of Exact may add to a gain's error
	gainPrecision  = 1e-7  // the same, relative to the gain
	solveTolerance = 1e-12 // of the target's row and column of Z
)

// Gains says how much one node's PageRank would rise through one new edge, from
// each other node. It is immutable and safe for concurrent use.
//
// Let P be the surfer's transition matrix, d the damping, Z = (I − dP)⁻¹, π the
// ranks and k the out-degree of u (for a Weighted surfer, the weight of its
// edges; the new one has 1). An edge from u to t changes one row of P, so by the
// Sherman–Morrison formula the rank of t rises by
//
//	π[u] · (d·Z[t,t] − Z[u,t]) / (k + Z[u,u] − d·Z[t,u])
//
// Row and column t of Z serve every u, and only Z[u,u] needs a solve of its own.
// To find the best sources, call Exact in order of falling Bound, until the
// bound is below the last gain that you keep.
//
// The gain is 0 from t itself, from a node that has the edge already, and from a
// key of [Surfer.Only].
type Gains struct {
	graph      *Graph
	transition *transition
	rank       []float64
	lift       []float64 // the formula's dividend, or 0 where a new edge changes nothing
	growth     []float64 // of u's total weight, which is the factor of Z[u,u] in the divisor
	rest       []float64 // the divisor's other terms
	least      []float64 // a lower bound of Z[u,u]
}

// NewEdge describes the edge whose gains [Graph.GainsOf] gives.
type NewEdge struct {
	Target int

	// Weight returns the weight that node u adds to its edge to the target, which it may have already, and how much
	// weight its edge to the drain loses by that. Unless the surfer is Weighted, the first is 0 or 1.
	Weight func(u int) (added, undrained int)

	// Drain, if set, is a node whose rank does not count: the others' ranks are scaled to sum to 1 without it.
	Drain *int
}

// Gains prepares the gains of new edges to the target. Rank is the result of
// [Graph.PageRank] for the same surfer. It costs about as much as three of those.
func (g *Graph) Gains(s Surfer, rank []float64, target int) *Gains {
	checkNode(target, g.Len())
	return g.GainsOf(s, rank, NewEdge{Target: target, Weight: func(u int) (added, undrained int) {
		if g.weight(int64(u), int64(target)) > 0 {
			return 0, 0
		}
		return 1, 0
	}})
}

// GainsOf is [Graph.Gains] for an edge of any weight. With a drain, it takes ranks that are scaled without that node,
// and costs twice as much.
//
// If u's edge to t gains the weight a, and its edge to the drain D loses b, then with
//
//	N(v) = d·(a·Z[t,v] − b·Z[D,v]) − (a−b)·(Z[u,v] − 1 if u is v)
//
// the rank of t rises by π[u] · (N(t) + π[t]·N(D)) / (k + a − b − N(u) − π[u]·N(D)).
func (g *Graph) GainsOf(s Surfer, rank []float64, edge NewEdge) *Gains {
	checkNode(edge.Target, g.Len())
	t, n := newTransition(g, s), g.Len()
	gains := &Gains{
		graph: g, transition: t, rank: rank,
		lift: make([]float64, n), growth: make([]float64, n), rest: make([]float64, n), least: make([]float64, n),
	}
	target, drain := t.visitsOf(&edge.Target), t.visitsOf(edge.Drain)
	for u := range n {
		// Z[u,u] counts the walks from u back to u, which gives three lower bounds. Those walks include the ones
		// through the target, and the ones that repeat a two-step round trip. And any walk from the target to u takes
		// at least one step before it first reaches u.
		gains.least[u] = max(1+target.to[u]/target.to[edge.Target]*target.from[u], 1/(1-gains.twoStepReturn(u)), target.from[u]/t.damping)
		added, undrained := edge.Weight(u)
		if _, handsOn := s.Only[u]; handsOn || u == edge.Target || added == 0 {
			continue
		}
		a, b := float64(added), float64(undrained)
		arriving := func(v int) float64 { return t.damping * (a*target.from[v] - b*drain.from[v]) }
		toTarget, toDrain := arriving(edge.Target)-(a-b)*target.to[u], 0.0
		if edge.Drain != nil {
			toDrain = arriving(*edge.Drain) - (a-b)*drain.to[u]
		}
		gains.lift[u] = rank[u] * max(toTarget+rank[edge.Target]*toDrain, 0)
		gains.growth[u], gains.rest[u] = a-b, float64(g.outWeight(u, s.Weighted))-arriving(u)-rank[u]*toDrain
	}
	return gains
}

// visits holds a node's row and column of Z.
type visits struct{ from, to []float64 }

// visitsOf returns zeros where there is no node.
func (t *transition) visitsOf(node *int) visits {
	if node == nil {
		zeros := make([]float64, len(t.jump))
		return visits{zeros, zeros}
	}
	return visits{t.visitsFrom(*node, solveTolerance), t.visitsTo(*node, solveTolerance)}
}

// Bound returns an upper bound on the gain from u, up to rounding. It is finite, and takes constant time.
func (g *Gains) Bound(u int) float64 { return g.lift[u] / g.divisor(u, g.least[u]) }

// Estimate approximates the gain from u, at the same cost as Bound. It assumes that a walk of three or more steps ends
// on u with a probability equal to u's rank.
func (g *Gains) Estimate(u int) float64 {
	d := g.transition.damping
	return g.lift[u] / g.divisor(u, max(g.least[u], 1+g.rank[u]*d*d*d/(1-d)))
}

// Exact returns the gain from u, as accurate as the ranks are. It costs up to as
// much as PageRank, and less where the gain is small.
func (g *Gains) Exact(u int) float64 {
	if g.lift[u] == 0 || g.growth[u] == 0 {
		return g.Bound(u)
	}
	tolerance := g.divisor(u, g.least[u]) / g.growth[u] * min(gainTolerance/g.Bound(u), gainPrecision)
	return g.lift[u] / g.divisor(u, max(g.transition.visitsFrom(u, tolerance)[u], g.least[u]))
}

// divisor returns the denominator of the formula, for a given value of Z[u,u].
func (g *Gains) divisor(u int, returns float64) float64 {
	if g.lift[u] == 0 {
		return 1
	}
	return g.rest[u] + g.growth[u]*returns
}

// twoStepReturn returns a lower bound on the probability that two steps along edges lead from u back to u.
func (g *Gains) twoStepReturn(u int) float64 {
	t, back := g.transition, 0.0
	for out, in := g.graph.out.row(u), t.in.row(u); len(out) > 0 && len(in) > 0; {
		switch cmp.Compare(g.graph.format.to(out[0]), in[0]) {
		case -1:
			out = out[1:]
		case 1:
			in = in[1:]
		default:
			back += t.split[in[0]]
			out, in = out[1:], in[1:]
		}
	}
	return t.damping * t.damping * t.split[u] * back
}

// visitsFrom returns row u of Z, within the tolerance (L1). Scaled by 1−d, this is the personalised PageRank of a
// surfer who always restarts at u.
func (t *transition) visitsFrom(u int, tolerance float64) []float64 {
	x := make([]float64, len(t.jump))
	x[u] = 1
	x = t.solve(x, u, tolerance*(1-t.damping))
	floats.Scale(1/(1-t.damping), x)
	return x
}

// visitsTo returns column v of Z, with each entry within the tolerance. It iterates x ← e[v] + dPx. The remaining error
// lies between d/(1−d) times the smallest and the largest change (MacQueen, 1966), and these bounds converge long
// before the changes reach 0.
func (t *transition) visitsTo(v int, tolerance float64) []float64 {
	x, next := make([]float64, len(t.jump)), make([]float64, len(t.jump))
	tail := t.damping / (1 - t.damping)
	for worst := tail; ; worst *= t.damping {
		t.mulColumn(next, x)
		floats.Scale(t.damping, next)
		next[v]++
		change := floats.SubTo(x, next, x)
		if low, high := slices.Min(change), slices.Max(change); min((high-low)*tail, worst) <= tolerance {
			floats.AddConst((low+high)/2*tail, next)
			return next
		}
		x, next = next, x
	}
}

// mulColumn sets dst to P·x.
func (t *transition) mulColumn(dst, x []float64) {
	landing := sum(floats.MulTo(dst, t.jump, x))
	clear(dst)
	for v, value := range x {
		for i, u := range t.in.row(v) {
			if t.weights == nil {
				dst[u] += value
			} else {
				dst[u] += value * t.weights[t.in.start[v]+i]
			}
		}
	}
	floats.Mul(dst, t.split)
	for _, heir := range t.heirs {
		for _, u := range heir.sources {
			dst[u] = x[heir.node]
		}
	}
	for _, u := range t.deadEnds {
		dst[u] = landing
	}
}
