package relevance

import (
	"iter"
	"slices"

	"sitegraph/internal/analysis/terms"
)

// segmentPages is how many nodes are inverted at a time.
const segmentPages = 1 << 14

// inverted lists, for each key, the nodes whose vectors have it. It has an element for each segment.
type inverted []postings

// postings holds the nodes and weights of Keys[i] from Starts[i] to Starts[i+1].
type postings struct {
	Keys    []key
	Starts  []int32
	Nodes   []uint16 // from the segment's first
	Weights []float32
}

func invertAll(t *topics) (all inverted) {
	for first := 0; first < t.len(); first += segmentPages {
		all = append(all, invert(t, first, min(first+segmentPages, t.len())))
	}
	return all
}

func invert(t *topics, first, end int) postings {
	var next terms.Table[int32]
	for node := first; node < end; node++ {
		for _, k := range t.of(node).Keys {
			count, _ := next.Entry(k)
			*count++
		}
	}
	p := postings{Keys: make([]key, 0, next.Len()), Starts: make([]int32, next.Len()+1)}
	for k := range next.All() {
		p.Keys = append(p.Keys, k)
	}
	terms.Sort(p.Keys)
	for i, k := range p.Keys {
		at, _ := next.Entry(k)
		p.Starts[i+1], *at = p.Starts[i]+*at, p.Starts[i]
	}
	size := p.Starts[len(p.Keys)]
	p.Nodes, p.Weights = make([]uint16, size), make([]float32, size)
	for node := first; node < end; node++ {
		v := t.of(node)
		for i, k := range v.Keys {
			at, _ := next.Entry(k)
			p.Nodes[*at], p.Weights[*at] = uint16(node-first), v.Weights[i]
			*at++
		}
	}
	return p
}

// of yields the nodes that have a key, with its weight in each.
func (x inverted) of(k key) iter.Seq2[int, float32] {
	return func(yield func(int, float32) bool) {
		for segment, p := range x {
			i, found := slices.BinarySearch(p.Keys, k)
			if !found {
				continue
			}
			for at := p.Starts[i]; at < p.Starts[i+1]; at++ {
				if !yield(segment*segmentPages+int(p.Nodes[at]), p.Weights[at]) {
					return
				}
			}
		}
	}
}
