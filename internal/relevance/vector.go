package relevance

import (
	"cmp"
	"math"
	"slices"
)

// vector holds weights by key, in the order of the keys, so that sums over it repeat exactly.
type vector struct {
	Keys    []key
	Weights []float32
}

// vectorOf returns the n heaviest of those weights.
func vectorOf(weights map[key]float32, n int) vector {
	type entry struct {
		key    key
		weight float32
	}
	entries := make([]entry, 0, len(weights))
	for k, weight := range weights {
		entries = append(entries, entry{k, weight})
	}
	if len(entries) > n {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.key, b.key)) })
		entries = entries[:n]
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	v := vector{make([]key, len(entries)), make([]float32, len(entries))}
	for i, e := range entries {
		v.Keys[i], v.Weights[i] = e.key, e.weight
	}
	return v
}

func (v vector) weight(k key) float32 {
	if i, found := slices.BinarySearch(v.Keys, k); found {
		return v.Weights[i]
	}
	return 0
}

func (v vector) squared() vector {
	squares := make([]float32, len(v.Weights))
	for i, weight := range v.Weights {
		squares[i] = weight * weight
	}
	return vector{v.Keys, squares}
}

func (v vector) length() float32 {
	var squares float64
	for _, weight := range v.Weights {
		squares += float64(weight * weight)
	}
	return float32(math.Sqrt(squares))
}

// unit scales a vector to length 1, in place.
func (v vector) unit() vector { return v.over(v.length()) }

// shares scales a vector to add up to 1, in place.
func (v vector) shares() vector {
	var sum float32
	for _, weight := range v.Weights {
		sum += weight
	}
	return v.over(sum)
}

func (v vector) over(divisor float32) vector {
	for i := range v.Weights {
		v.Weights[i] /= divisor
	}
	return v
}

// invert lists, for each key, the nodes whose vectors have it.
func invert(vectors []vector) map[key]postings {
	index := map[key]postings{}
	for node, v := range vectors {
		for i, k := range v.Keys {
			list := index[k]
			index[k] = postings{append(list.Nodes, int32(node)), append(list.Weights, v.Weights[i])}
		}
	}
	return index
}

func log1p(x float32) float32 { return float32(math.Log1p(float64(x))) }
