package ranking

import (
	"cmp"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Edge is an edge as seen from its source.
type Edge struct {
	To     int  // the target node
	Weight int  // how many links the edge stands for
	Free   bool // following it costs no click
}

// Graph is a directed graph on the nodes 0 to Len()-1, without self-edges or
// parallel edges. It is immutable and safe for concurrent use, and takes
// 8 bytes an edge and 16 a node.
type Graph struct {
	out rows[arc]   // each row sorted by target
	in  rows[int32] // each row sorted by source

	format    arcFormat
	surpluses []surplus // sorted by source, and then target
}

// Len returns the number of nodes.
func (g *Graph) Len() int { return max(len(g.out.start)-1, 0) }

// EdgeCount returns the number of edges.
func (g *Graph) EdgeCount() int { return len(g.out.items) }

// InDegree returns the number of edges that end on v.
func (g *Graph) InDegree(v int) int { return len(g.in.row(v)) }

// OutDegree returns the number of edges that start on u.
func (g *Graph) OutDegree(u int) int { return len(g.out.row(u)) }

// Out yields the edges that start on u, in order of target.
func (g *Graph) Out(u int) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for _, a := range g.out.row(u) {
			if !yield(Edge{To: int(g.format.to(a)), Weight: g.weightOf(u, a), Free: a.free()}) {
				return
			}
		}
	}
}

// In yields the nodes that have an edge to v, in increasing order.
func (g *Graph) In(v int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, u := range g.in.row(v) {
			if !yield(int(u)) {
				return
			}
		}
	}
}

// arc is an edge in four bytes. From the highest bit down, it holds the target, the weight, and whether the edge is free.
// The target takes as many bits as the graph's size needs, which leaves 11 for the weight at a million nodes. What a
// weight has beyond that room is kept in a list apart.
type arc uint32

func (a arc) free() bool { return a&1 != 0 }

// arcFormat says how many bits of an arc are below its target.
type arcFormat uint8

func formatFor(nodes int) arcFormat { return arcFormat(32 - bits.Len(uint(max(nodes-1, 1)))) }

func (f arcFormat) to(a arc) int32   { return int32(a >> (f & 31)) }
func (f arcFormat) maxWeight() int   { return 1<<((f-1)&31) - 1 }
func (f arcFormat) weight(a arc) int { return int(a>>1) & f.maxWeight() }

// surplus is the part of an edge's weight that its arc has no room for.
type surplus struct{ from, to, weight int32 }

// weightOf returns the whole weight of one of u's arcs.
func (g *Graph) weightOf(u int, a arc) int {
	weight := g.format.weight(a)
	if weight < g.format.maxWeight() {
		return weight
	}
	i, found := slices.BinarySearchFunc(g.surpluses, g.format.to(a), func(s surplus, to int32) int {
		return cmp.Or(cmp.Compare(int(s.from), u), cmp.Compare(s.to, to))
	})
	if found {
		weight += int(g.surpluses[i].weight)
	}
	return weight
}

// rows is a list for each node, stored back to back (compressed sparse rows).
type rows[T any] struct {
	start []int // row i is items[start[i]:start[i+1]]
	items []T
}

func (r rows[T]) row(i int) []T { return r.items[r.start[i]:r.start[i+1]] }

// sourcesByTarget lists the sources of each node's edges, in the order given.
// It is a counting sort, and reads the (source, target) pairs twice.
func sourcesByTarget(nodes int, pairs iter.Seq2[int, int]) rows[int32] {
	start := make([]int, nodes+1)
	for _, v := range pairs {
		start[v+1]++
	}
	for v := range nodes {
		start[v+1] += start[v]
	}
	items, next := make([]int32, start[nodes]), slices.Clone(start)
	for u, v := range pairs {
		items[next[v]] = int32(u)
		next[v]++
	}
	return rows[int32]{start, items}
}

// pairs yields the source and target of every edge.
func (g *Graph) pairs(yield func(u, v int) bool) {
	for u := range g.Len() {
		for _, a := range g.out.row(u) {
			if !yield(u, int(g.format.to(a))) {
				return
			}
		}
	}
}

func checkNode(v, nodes int) {
	if v < 0 || v >= nodes {
		panic(fmt.Sprintf("ranking: node %d is out of range in a graph of %d nodes", v, nodes))
	}
}
