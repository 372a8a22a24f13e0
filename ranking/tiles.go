package ranking

import (
	"math/bits"
)

// A tile holds the edges into one block, arranged for the cache.
//
// Most of a site's links stay within a folder, and so within a block, whose shares fit the cache. The others come from
// anywhere, and gathering them node by node waits for memory on each. So those are listed apart, in the order of their
// sources, which reads the shares from start to end. That takes six bytes for each such edge.
type tile struct {
	near []span // by node: the part of its row that comes from within the block

	from    []int32  // of each far edge, in roughly increasing order
	to      []uint16 // its target's place in the block
	weights []float64

	long []int // nodes with so many edges that their rows are read as they are; they have no near or far ones
}

// span is a part of a row that is not long.
type span struct{ skip, count uint16 }

// bucketBits says into how many ranges of sources the far edges are sorted. A finer order gains nothing.
const bucketBits = 12

func (t *transition) newTile(b block) *tile {
	tl := &tile{near: make([]span, b.end-b.first)}
	shift := max(bits.Len(uint(len(t.jump)))-bucketBits, 0)
	var next [1<<bucketBits + 1]int // by bucket: where its next edge goes
	for v := b.first; v < b.end; v++ {
		row := t.in.row(v)
		if len(row) > sumBlock {
			tl.long = append(tl.long, v)
			continue
		}
		first, end := 0, len(row)
		for ; first < end && int(row[first]) < b.first; first++ {
			next[row[first]>>shift+1]++
		}
		for ; first < end && int(row[end-1]) >= b.end; end-- {
			next[row[end-1]>>shift+1]++
		}
		tl.near[v-b.first] = span{uint16(first), uint16(end - first)}
	}
	for i := range 1 << bucketBits {
		next[i+1] += next[i]
	}
	t.listFarEdges(b, tl, next[:], shift)
	return tl
}

// listFarEdges is the second pass of a counting sort.
func (t *transition) listFarEdges(b block, tl *tile, next []int, shift int) {
	count := next[len(next)-1]
	tl.from, tl.to = make([]int32, count), make([]uint16, count)
	if t.weights != nil {
		tl.weights = make([]float64, count)
	}
	add := func(place, first, end int) {
		for edge := first; edge < end; edge++ {
			u := t.in.items[edge]
			at := next[u>>shift]
			tl.from[at], tl.to[at], next[u>>shift] = u, uint16(place), at+1
			if t.weights != nil {
				tl.weights[at] = t.weights[edge]
			}
		}
	}
	for place, near := range tl.near {
		if first, end := t.in.start[b.first+place], t.in.start[b.first+place+1]; end-first <= sumBlock {
			add(place, first, first+int(near.skip))
			add(place, first+int(near.skip+near.count), end)
		}
	}
}

// gatherFar adds to passed what the far edges bring.
func (tl *tile) gatherFar(passed, share []float64) {
	to := tl.to[:len(tl.from)]
	if tl.weights != nil {
		for i, u := range tl.from {
			passed[to[i]] += share[u] * tl.weights[i]
		}
		return
	}
	for i, u := range tl.from {
		passed[to[i]] += share[u]
	}
}
