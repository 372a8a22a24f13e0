package ranking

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
	extra := g.extraWeights()
	sides := [...]func(){
		func() { active = g.rowSums(extra, n) },
		func() { passive = g.columnSums(extra, n) },
	}
	inParallel(workersFor(len(sides)), len(sides), func(_, side int) { sides[side]() })
	return active, passive
}

// extraWeights is A less 1 for each edge, as a list of its entries that are not zero, in order of source.
//
// Most edges stand for one link. Without these few weights a product is plain additions, which take half the time, and
// x·A can be gathered along the incoming edges, which store no weight.
type extraWeights struct {
	lists  [][]heavyArc // one for each block
	format arcFormat
	beyond []surplus
}

type heavyArc struct {
	from int32
	arc
}

func (g *Graph) extraWeights() extraWeights {
	blocks := g.out.blocks()
	lists := make([][]heavyArc, len(blocks))
	inParallel(workersFor(len(blocks)), len(blocks), func(_, i int) { lists[i] = g.heavyArcs(blocks[i]) })
	return extraWeights{lists, g.format, g.surpluses}
}

// heavyArcs lists the arcs from a block whose weight is not 1.
func (g *Graph) heavyArcs(b block) (heavy []heavyArc) {
	weightBits, first, from := arc(g.format.maxWeight())<<1, g.out.start[b.first], b.first
	for i, a := range g.out.items[first:g.out.start[b.end]] {
		if a&weightBits != 1<<1 {
			for g.out.start[from+1] <= first+i {
				from++
			}
			heavy = append(heavy, heavyArc{int32(from), a})
		}
	}
	return heavy
}

func (e extraWeights) each(visit func(from, to int32, weight float64)) {
	for _, list := range e.lists {
		for _, h := range list {
			visit(h.from, e.format.to(h.arc), float64(e.format.weight(h.arc)-1))
		}
	}
	for _, s := range e.beyond {
		visit(s.from, s.to, float64(s.weight))
	}
}

// rowSums returns Aⁿ·1. The first product is the degrees, and needs no vector.
func (g *Graph) rowSums(extra extraWeights, n int) []float64 {
	sums, blocks := g.out.lengths(), g.out.blocks()
	extra.each(func(from, _ int32, weight float64) { sums[from] += weight })
	return repeatProduct(func(dst, x []float64) {
		inParallel(workersFor(len(blocks)), len(blocks), func(_, i int) { g.sumTargets(blocks[i], dst, x) })
		extra.each(func(from, to int32, weight float64) { dst[from] += weight * x[to] })
	}, sums, n-1)
}

// columnSums returns 1·Aⁿ.
func (g *Graph) columnSums(extra extraWeights, n int) []float64 {
	sums, blocks := g.in.lengths(), g.in.blocks()
	extra.each(func(_, to int32, weight float64) { sums[to] += weight })
	return repeatProduct(func(dst, x []float64) {
		inParallel(workersFor(len(blocks)), len(blocks), func(_, i int) { g.sumSources(blocks[i], dst, x) })
		extra.each(func(from, to int32, weight float64) { dst[to] += weight * x[from] })
	}, sums, n-1)
}

func (g *Graph) sumTargets(b block, dst, x []float64) {
	for u := b.first; u < b.end; u++ {
		dst[u] = sumOver(x, g.out.row(u), g.format)
	}
}

// sumOver adds up the elements of x at the targets of those arcs.
func sumOver(x []float64, arcs []arc, format arcFormat) float64 {
	shift := format & 31
	var a, b, c, d float64 // so that an addition need not wait for the last
	for ; len(arcs) >= 4; arcs = arcs[4:] {
		a, b, c, d = a+x[arcs[0]>>shift], b+x[arcs[1]>>shift], c+x[arcs[2]>>shift], d+x[arcs[3]>>shift]
	}
	for _, last := range arcs {
		a += x[last>>shift]
	}
	return (a + b) + (c + d)
}

func (g *Graph) sumSources(b block, dst, x []float64) {
	for v := b.first; v < b.end; v++ {
		if row := g.in.row(v); len(row) > sumBlock {
			dst[v] = sumAt(x, row)
		} else {
			dst[v] = sumFew(x, row)
		}
	}
}

// lengths returns the length of each row.
func (r rows[T]) lengths() []float64 {
	lengths := make([]float64, max(len(r.start)-1, 0))
	for i := range lengths {
		lengths[i] = float64(r.start[i+1] - r.start[i])
	}
	return lengths
}
