package ranking

import "slices"

// sumBlock is the most terms that are added one after another. Longer sums are
// halved, so that rounding grows with the logarithm of their length: a home
// page can have millions of inlinks.
const sumBlock = 256

// sum adds up x. It stands in for floats.Sum, whose order of additions, and so
// its last bit, depends on where x lies in memory.
func sum(x []float64) float64 {
	if len(x) > sumBlock {
		return sum(x[:len(x)/2]) + sum(x[len(x)/2:])
	}
	total := 0.0
	for _, value := range x {
		total += value
	}
	return total
}

// sumAt adds up the elements of x at the given nodes.
func sumAt(x []float64, nodes []int32) float64 {
	if len(nodes) > sumBlock {
		return sumAt(x, nodes[:len(nodes)/2]) + sumAt(x, nodes[len(nodes)/2:])
	}
	total := 0.0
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
