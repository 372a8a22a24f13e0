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

// mostSorters bounds the memory of sourcesByTarget, where each sorter has a counter for every node.
const mostSorters = 4

// sourcesByTarget lists the sources of each node's edges, in increasing order. It is a counting sort, in which each
// sorter takes a range of the sources.
func (g *Graph) sourcesByTarget() rows[int32] {
	sorters := workersFor(min(g.EdgeCount()/leastBlockCost, mostSorters))
	sources := func(sorter int) block { return block{g.Len() * sorter / sorters, g.Len() * (sorter + 1) / sorters} }
	next := make([][]int32, sorters) // by sorter and target: how many edges it has, and then its place in the row
	inParallel(sorters, sorters, func(_, i int) { next[i] = g.countTargets(sources(i)) })
	in := rows[int32]{make([]int, g.Len()+1), make([]int32, g.EdgeCount())}
	for v := range g.Len() {
		var length int32
		for _, counts := range next {
			counts[v], length = length, length+counts[v]
		}
		in.start[v+1] = in.start[v] + int(length)
	}
	inParallel(sorters, sorters, func(_, i int) { g.listSources(in, sources(i), next[i]) })
	return in
}

func (g *Graph) countTargets(sources block) []int32 {
	counts, format := make([]int32, g.Len()), g.format
	for _, a := range g.out.items[g.out.start[sources.first]:g.out.start[sources.end]] {
		counts[format.to(a)]++
	}
	return counts
}

func (g *Graph) listSources(in rows[int32], sources block, next []int32) {
	format := g.format
	for u := sources.first; u < sources.end; u++ {
		for _, a := range g.out.row(u) {
			v := format.to(a)
			in.items[in.start[v]+int(next[v])] = int32(u)
			next[v]++
		}
	}
}

func checkNode(v, nodes int) {
	if v < 0 || v >= nodes {
		panic(fmt.Sprintf("ranking: node %d is out of range in a graph of %d nodes", v, nodes))
	}
}
