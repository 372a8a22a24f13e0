package ranking

import (
	"fmt"
	"math"
	"slices"
)

// maxBlock is the most edges that a Builder reserves without being asked.
const maxBlock = 1 << 20

// Builder collects the edges of a Graph, source by source.
type Builder struct {
	nodes int
	start []int     // where each row begins, up to the open one; nil once finished
	open  []wideArc // the current source's edges, not yet sorted or merged

	// Closed rows go into blocks that are joined once at the end, since one
	// growing slice would leave several times its size as garbage.
	full  [][]arc
	block []arc

	format    arcFormat
	surpluses []surplus
}

// wideArc is an arc with 32 bits for its target and 31 for its weight.
type wideArc uint64

func newWideArc(to int32, weight int64, free bool) wideArc {
	a := wideArc(to)<<32 | wideArc(min(weight, math.MaxInt32))<<1
	if free {
		a |= 1
	}
	return a
}

func (a wideArc) to() int32     { return int32(a >> 32) }
func (a wideArc) weight() int64 { return int64(uint32(a) >> 1) }
func (a wideArc) free() bool    { return a&1 != 0 }

// NewBuilder returns a Builder for a graph on the nodes 0 to nodes-1.
func NewBuilder(nodes int) *Builder {
	if nodes < 0 || nodes > math.MaxInt32 {
		panic(fmt.Sprintf("ranking: a graph has 0 to %d nodes, not %d", math.MaxInt32, nodes))
	}
	return &Builder{nodes: nodes, start: make([]int, 1, nodes+1), format: formatFor(nodes)}
}

// Grow reserves capacity for that many more edges. Calling it first with the final count, or slightly more, avoids
// copying all the edges.
func (b *Builder) Grow(edges int) {
	if edges <= cap(b.block)-len(b.block) {
		return
	}
	if len(b.block) > 0 {
		b.full = append(b.full, b.block)
	}
	b.block = make([]arc, 0, edges)
}

// Add adds an edge. Calls must come in non-decreasing order of from.
//
// A self-edge is dropped. Repeats of a pair merge into one edge, which has the
// sum of their weights (at most 2³¹-1) and is free if any of them is. A weight
// of 0 means 1, and a negative one panics.
func (b *Builder) Add(from int, e Edge) {
	b.checkUnfinished()
	checkNode(from, b.nodes)
	checkNode(e.To, b.nodes)
	if last := len(b.start) - 1; from < last {
		panic(fmt.Sprintf("ranking: edge from node %d added after node %d; add edges in order of source", from, last))
	}
	if e.Weight < 0 {
		panic(fmt.Sprintf("ranking: edge from node %d to %d has the negative weight %d", from, e.To, e.Weight))
	}
	b.closeRowsBefore(from)
	if e.To != from {
		b.open = append(b.open, newWideArc(int32(e.To), int64(max(e.Weight, 1)), e.Free))
	}
}

// Graph returns the finished graph. The Builder can't be used afterwards.
func (b *Builder) Graph() *Graph {
	b.checkUnfinished()
	b.closeRowsBefore(b.nodes)
	g := &Graph{out: rows[arc]{b.start, b.joinBlocks()}, format: b.format, surpluses: b.surpluses}
	*b = Builder{}
	g.in = g.sourcesByTarget()
	return g
}

func (b *Builder) checkUnfinished() {
	if b.start == nil {
		panic("ranking: Builder used after Graph, or not made by NewBuilder")
	}
}

func (b *Builder) closeRowsBefore(node int) {
	for len(b.start) <= node {
		row, stored := mergeRepeats(b.open), b.start[len(b.start)-1]
		if len(row) > cap(b.block)-len(b.block) {
			b.Grow(max(len(row), min(stored, maxBlock)))
		}
		for _, a := range row {
			b.block = append(b.block, b.narrow(a))
		}
		b.start = append(b.start, stored+len(row))
		b.open = b.open[:0]
	}
}

// narrow packs an edge of the open row.
func (b *Builder) narrow(a wideArc) arc {
	weight := min(a.weight(), int64(b.format.maxWeight()))
	if weight < a.weight() {
		b.surpluses = append(b.surpluses, surplus{int32(len(b.start) - 1), a.to(), int32(a.weight() - weight)})
	}
	return arc(a.to())<<b.format | arc(weight)<<1 | arc(a&1)
}

func (b *Builder) joinBlocks() []arc {
	if unused := cap(b.block) - len(b.block); len(b.full) == 0 && unused <= len(b.block)/8 {
		return b.block
	}
	return slices.Concat(append(b.full, b.block)...)
}

// mergeRepeats sorts a row by target and merges equal targets, in place.
func mergeRepeats(row []wideArc) []wideArc {
	slices.Sort(row)
	merged := row[:0]
	for _, a := range row {
		if len(merged) == 0 || merged[len(merged)-1].to() != a.to() {
			merged = append(merged, a)
			continue
		}
		last := &merged[len(merged)-1]
		*last = newWideArc(a.to(), last.weight()+a.weight(), last.free() || a.free())
	}
	return merged
}
