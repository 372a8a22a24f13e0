package ranking

import "fmt"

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
