package ranking

import "slices"

// sumBlock is the most terms that are added sequentially. Longer sums use pairwise summation, so that the rounding
// error grows only with the logarithm of their length. This matters because a home page can have millions of inlinks.
const sumBlock = 256

// sum adds up x. It replaces floats.Sum, whose order of additions, and so its last bit, depends on the alignment of x
// in memory.
func sum(x []float64) float64 {
	if len(x) > sumBlock {
		return sum(x[:len(x)/2]) + sum(x[len(x)/2:])
	}
	var a, b, c, d float64 // so that an addition need not wait for the last
	for ; len(x) >= 4; x = x[4:] {
		a, b, c, d = a+x[0], b+x[1], c+x[2], d+x[3]
	}
	for _, value := range x {
		a += value
	}
	return (a + b) + (c + d)
}

// sumAt adds up the elements of x at the given nodes, which are in increasing order.
func sumAt(x []float64, nodes []int32) float64 {
	if len(nodes) > sumBlock {
		// Fast path: a page in a menu often has inlinks from a contiguous range of nodes.
		if first, last := int(nodes[0]), int(nodes[len(nodes)-1]); last-first == len(nodes)-1 {
			return sum(x[first : last+1])
		}
		return sumAt(x, nodes[:len(nodes)/2]) + sumAt(x, nodes[len(nodes)/2:])
	}
	var a, b, c, d float64
	for ; len(nodes) >= 4; nodes = nodes[4:] {
		a, b, c, d = a+x[nodes[0]], b+x[nodes[1]], c+x[nodes[2]], d+x[nodes[3]]
	}
	for _, v := range nodes {
		a += x[v]
	}
	return (a + b) + (c + d)
}

// sumFew is sumAt for a short row, and is small enough to be inlined.
func sumFew(x []float64, nodes []int32) (total float64) {
	for _, v := range nodes {
		total += x[v]
	}
	return total
}

// dotAt is sumAt with a weight for each of the nodes.
func dotAt(x []float64, nodes []int32, weights []float64) float64 {
	if half := len(nodes) / 2; len(nodes) > sumBlock {
		return dotAt(x, nodes[:half], weights) + dotAt(x, nodes[half:], weights[half:])
	}
	total := 0.0
	for i, v := range nodes {
		total += x[v] * weights[i]
	}
	return total
}

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }
