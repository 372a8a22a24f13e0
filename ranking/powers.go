package ranking

import "fmt"

// Sums returns the row and column sums of Aⁿ, where A[u][v] is the weight of
// the edge from u to v: how many routes of n steps start (active) and end
// (passive) on each node. It takes 2n products with a vector and never forms Aⁿ.
//
// Here and in the other powers, n is at least 0, and counts are exact up to 2⁵³.
func (g *Graph) Sums(n int) (active, passive []float64) {
	checkPower(n)
	if n == 0 {
		return ones(g.Len()), ones(g.Len())
	}
	// The two sums are computed in parallel, on one core each. Splitting a product x·A across more cores would need a
	// copy of its result for each worker, or a second copy of the weights.
	products := [...]func(dst, x []float64){g.mulColumn, g.mulRow}
	degrees := [...]func() []float64{g.outWeights, g.inWeights} // the first product, which needs no vector
	var sums [len(products)][]float64
	inParallel(workersFor(len(sums)), len(sums), func(_, side int) {
		sums[side] = repeatProduct(products[side], degrees[side](), n-1)
	})
	return sums[0], sums[1]
}

// RoutesFrom returns row u of Aⁿ: how many routes of n steps lead from u to each node.
func (g *Graph) RoutesFrom(u, n int) []float64 {
	checkNode(u, g.Len())
	checkPower(n)
	x := make([]float64, g.Len())
	x[u] = 1
	return repeatProduct(g.mulRow, x, n)
}

// RoutesTo returns column v of Aⁿ: how many routes of n steps lead from each node to v.
func (g *Graph) RoutesTo(v, n int) []float64 {
	checkNode(v, g.Len())
	checkPower(n)
	x := make([]float64, g.Len())
	x[v] = 1
	return repeatProduct(g.mulColumn, x, n)
}

// Routes returns Aⁿ[u][v]: how many routes of n steps lead from u to v. It costs
// as much as the whole row.
func (g *Graph) Routes(u, v, n int) float64 {
	checkNode(v, g.Len())
	return g.RoutesFrom(u, n)[v]
}

func checkPower(n int) {
	if n < 0 {
		panic(fmt.Sprintf("ranking: the power must not be negative, but is %d", n))
	}
}

// repeatProduct applies mul n times to x, which it overwrites.
func repeatProduct(mul func(dst, x []float64), x []float64, n int) []float64 {
	next := make([]float64, len(x))
	for range n {
		mul(next, x)
		x, next = next, x
	}
	return x
}

// outWeights returns the row sums of A.
func (g *Graph) outWeights() []float64 {
	totals, format := make([]float64, g.Len()), g.format
	for u := range totals {
		total := 0
		for _, a := range g.out.row(u) {
			total += format.weight(a)
		}
		totals[u] = float64(total)
	}
	for _, s := range g.surpluses {
		totals[s.from] += float64(s.weight)
	}
	return totals
}

// inWeights returns the column sums of A. It starts from the degrees, so that an edge of weight 1 costs no look at its target.
func (g *Graph) inWeights() []float64 {
	totals, format := make([]float64, g.Len()), g.format
	for v := range totals {
		totals[v] = float64(g.InDegree(v))
	}
	for _, a := range g.out.items {
		if weight := format.weight(a); weight != 1 {
			totals[format.to(a)] += float64(weight - 1)
		}
	}
	for _, s := range g.surpluses {
		totals[s.to] += float64(s.weight)
	}
	return totals
}

// mulColumn sets dst to A·x.
func (g *Graph) mulColumn(dst, x []float64) {
	format := g.format
	for u := range dst {
		total := 0.0
		for _, a := range g.out.row(u) {
			total += float64(format.weight(a)) * x[format.to(a)]
		}
		dst[u] = total
	}
	for _, s := range g.surpluses {
		dst[s.from] += float64(s.weight) * x[s.to]
	}
}

// mulRow sets dst to x·A. It pushes along outgoing edges, so that weights are
// stored only once and nodes that no route has reached cost next to nothing.
func (g *Graph) mulRow(dst, x []float64) {
	clear(dst)
	format := g.format
	for u, routes := range x {
		if routes == 0 {
			continue
		}
		for _, a := range g.out.row(u) {
			dst[format.to(a)] += float64(format.weight(a)) * routes
		}
	}
	for _, s := range g.surpluses {
		dst[s.to] += float64(s.weight) * x[s.from]
	}
}
