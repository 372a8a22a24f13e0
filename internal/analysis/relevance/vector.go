package relevance

import (
	"math"
	"slices"

	"sitegraph/internal/analysis/terms"
)

// vector holds weights by key, in the order of the keys, so that sums over it repeat exactly. The methods that change one
// reuse its memory.
type vector struct {
	Keys    []key
	Weights []float32
}

func (v *vector) truncate(length int) { v.Keys, v.Weights = v.Keys[:length], v.Weights[:length] }

func (v *vector) append(k key, weight float32) {
	v.Keys, v.Weights = append(v.Keys, k), append(v.Weights, weight)
}

// setCounts makes it how often each key occurs. It sorts the keys.
func (v *vector) setCounts(keys []key) {
	terms.Sort(keys)
	v.truncate(0)
	for i, k := range keys {
		if i == 0 || k != keys[i-1] {
			v.append(k, 0)
		}
		v.Weights[len(v.Weights)-1]++
	}
}

// setSum makes it the sum of two others.
func (v *vector) setSum(a, b vector) {
	v.truncate(0)
	j := 0
	for i, k := range a.Keys {
		weight := a.Weights[i]
		for ; j < len(b.Keys) && b.Keys[j] <= k; j++ {
			if b.Keys[j] == k {
				weight += b.Weights[j]
			} else {
				v.append(b.Keys[j], b.Weights[j])
			}
		}
		v.append(k, weight)
	}
	v.Keys, v.Weights = append(v.Keys, b.Keys[j:]...), append(v.Weights, b.Weights[j:]...)
}

// keepHeaviest drops all but the n largest weights. Of equal ones, it keeps the lower keys.
func (v *vector) keepHeaviest(n int) {
	if len(v.Keys) <= n {
		return
	}
	least, ties := nthLargest(v.Weights, n)
	kept := 0
	for i, weight := range v.Weights {
		if weight == least {
			ties--
		}
		if weight > least || weight == least && ties >= 0 {
			v.Keys[kept], v.Weights[kept] = v.Keys[i], weight
			kept++
		}
	}
	v.truncate(kept)
}

// nthLargest returns the least of the n largest values, and how many of those n are equal to it.
func nthLargest(values []float32, n int) (least float32, ties int) {
	top := append(make([]float32, 0, mostTerms), values[:n]...)
	slices.Sort(top)
	for _, value := range values[n:] {
		if value > top[0] {
			i := 1
			for ; i < n && top[i] < value; i++ {
				top[i-1] = top[i]
			}
			top[i-1] = value
		}
	}
	for ties < n && top[ties] == top[0] {
		ties++
	}
	return top[0], ties
}

func (v vector) weight(k key) float32 {
	if i, found := slices.BinarySearch(v.Keys, k); found {
		return v.Weights[i]
	}
	return 0
}

func (v vector) dot(other vector) (sum float32) {
	j := 0
	for i, k := range v.Keys {
		for j < len(other.Keys) && other.Keys[j] < k {
			j++
		}
		if j < len(other.Keys) && other.Keys[j] == k {
			sum += v.Weights[i] * other.Weights[j]
		}
	}
	return sum
}

// A probe holds one vector so that its products with many others are quick. A merge of two sorted lists guesses wrong at
// every other step. A probe has a bit for each of its keys, in a set so sparse that nearly all other keys are passed over
// with a branch that the processor predicts.
type probe struct {
	vector
	bits [probeBits / 64]uint64
}

const probeBits = 1 << 15

func bitOf(k key) (word int, mask uint64) {
	place := (k ^ k>>32) % probeBits
	return int(place / 64), 1 << (place % 64)
}

func (p *probe) set(v vector) {
	p.vector = v
	clear(p.bits[:])
	for _, k := range v.Keys {
		word, mask := bitOf(k)
		p.bits[word] |= mask
	}
}

// dot gives the same bits as the vector's own.
func (p *probe) dot(other vector) (sum float32) {
	keys, j := p.Keys, 0
	for i, k := range other.Keys {
		if word, mask := bitOf(k); p.bits[word]&mask == 0 {
			continue
		}
		for j < len(keys) && keys[j] < k {
			j++
		}
		if j < len(keys) && keys[j] == k {
			sum += p.Weights[j] * other.Weights[i]
		}
	}
	return sum
}

func (v vector) length() float32 {
	var squares float64
	for _, weight := range v.Weights {
		squares += float64(weight * weight)
	}
	return float32(math.Sqrt(squares))
}

// unit scales a vector to length 1, in place.
func (v vector) unit() vector {
	length := v.length()
	for i := range v.Weights {
		v.Weights[i] /= length
	}
	return v
}
