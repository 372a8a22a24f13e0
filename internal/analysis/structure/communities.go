package structure

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/community"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/simple"
)

const (
	// gonumNodes is the most nodes that gonum's Louvain is given. It visits every member of each community that a
	// node could join, so its time grows with the square of the nodes.
	gonumNodes = 500
	maxSweeps  = 10 // later ones move few nodes, and the next level can make up for them
)

// A network is an undirected weighted graph as adjacency lists, so each edge appears at both of its ends. Parallel
// edges are allowed. A self-loop appears once, with the weight of both ends.
type network [][]halfEdge

type halfEdge struct {
	to     int32
	weight float32
}

func (n network) join(a, b int, weight float64) {
	n[a] = append(n[a], halfEdge{int32(b), float32(weight)})
	n[b] = append(n[b], halfEdge{int32(a), float32(weight)})
}

// communities returns each node's community, numbered from 0, by the Louvain method (Blondel et al., 2008). The result
// is deterministic. The first levels of a large network are computed here in linear time, until the network is small
// enough for gonum.
func (n network) communities() []int {
	if len(n) <= gonumNodes {
		return n.modularize()
	}
	of, count := renumber(n.moveNodes())
	if count == len(n) {
		return of
	}
	above := n.merge(of, count).communities()
	return lo.Map(of, func(community, _ int) int { return above[community] })
}

// orderedGraph lists neighbours in a fixed order, so that gonum's sums round the same way on every run.
type orderedGraph struct {
	*simple.WeightedUndirectedGraph
}

func (g orderedGraph) From(id int64) graph.Nodes {
	nodes := graph.NodesOf(g.WeightedUndirectedGraph.From(id))
	slices.SortFunc(nodes, func(a, b graph.Node) int { return cmp.Compare(a.ID(), b.ID()) })
	return iterator.NewOrderedNodes(nodes)
}

func (n network) modularize() []int {
	// gonum ignores self-loops. So each one is replaced by an edge to an extra node, which has no other edges and
	// therefore always joins the same community.
	g := simple.NewWeightedUndirectedGraph(0, 0)
	for node := range n {
		g.AddNode(simple.Node(node))
	}
	for node, edges := range n {
		for _, t := range edges {
			to, weight := int64(t.to), float64(t.weight)
			if to == int64(node) {
				to, weight = int64(len(n)+node), weight/2
			}
			if to > int64(node) {
				before, _ := g.Weight(int64(node), to)
				g.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(node), T: simple.Node(to), W: before + weight})
			}
		}
	}
	of := make([]int, len(n))
	for number, members := range community.Modularize(orderedGraph{g}, 1, rand.NewPCG(1, 1)).Communities() {
		for _, member := range members {
			if int(member.ID()) < len(n) {
				of[member.ID()] = number
			}
		}
	}
	of, _ = renumber(of)
	return of
}

// moveNodes lets each node in turn join the neighbouring community that raises modularity most.
func (n network) moveNodes() []int {
	of, strength, total := make([]int32, len(n)), make([]float64, len(n)), 0.0
	pull := newTally(len(n))
	for node, edges := range n {
		of[node] = int32(node)
		for _, t := range edges {
			strength[node] += float64(t.weight)
		}
		pull.of[node].held = strength[node]
		total += strength[node]
	}
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(n))
	var neighbours []halfEdge
	for sweep, moved := 0, true; moved && sweep < maxSweeps; sweep++ {
		moved = false
		for i, node := range order {
			if i%prefetchedNodes == 0 {
				n.prefetch(order[i:min(i+prefetchedNodes, len(order))], strength)
			}
			neighbours = toCommunities(neighbours, n[node], of)
			pull.prefetch(neighbours)
			for j, t := range neighbours {
				if int(n[node][j].to) != node {
					pull.add(t.to, t.weight)
				}
			}
			pull.of[of[node]].held -= strength[node]
			best := pull.best(of[node], strength[node], total)
			pull.of[best].held += strength[node]
			moved, of[node] = moved || best != of[node], best
			pull.clear()
		}
	}
	return lo.Map(of, func(c int32, _ int) int { return int(c) })
}

// toCommunities returns the edges with the community of each end in its place, in the memory of old.
func toCommunities(old, edges []halfEdge, of []int32) []halfEdge {
	mapped := slices.Grow(old[:0], len(edges))[:len(edges)]
	for i, t := range edges {
		mapped[i] = halfEdge{of[t.to], t.weight}
	}
	return mapped
}

const prefetchedNodes = 16

// prefetch loads some nodes' edges into the processor's cache. Nodes are visited at random, so nearly every read would wait
// for memory, while a loop with no branch on what it reads waits for many at once. The result only keeps the compiler
// from dropping the loads.
//
//go:noinline
func (n network) prefetch(nodes []int, strength []float64) (sum int) {
	const edgesPerLine = 8
	for _, node := range nodes {
		sum += len(n[node]) + int(strength[node])
	}
	for _, node := range nodes {
		for i := 0; i < len(n[node]); i += edgesPerLine {
			sum += int(n[node][i].to)
		}
	}
	return sum
}

// merge returns the network that has a node for each community.
func (n network) merge(of []int, count int) network {
	members := make([][]int, count)
	for node, c := range of {
		members[c] = append(members[c], node)
	}
	merged, sums := make(network, count), newTally(count)
	for c := range merged {
		for _, node := range members[c] {
			for _, t := range n[node] {
				sums.add(int32(of[t.to]), t.weight)
			}
		}
		merged[c] = lo.Map(sums.keys, func(to int32, _ int) halfEdge { return halfEdge{to, float32(sums.of[to].weight)} })
		sums.clear()
	}
	return merged
}

// renumber numbers the distinct values from 0, in the order that they come.
func renumber(of []int) (_ []int, count int) {
	numbers := make([]int, lo.Max(of)+1) // from 1
	for i, value := range of {
		if numbers[value] == 0 {
			count++
			numbers[value] = count
		}
		of[i] = numbers[value] - 1
	}
	return of, count
}

// A tally sums positive weights by community. Unlike a map, it has a deterministic order.
type tally struct {
	of   []tallied
	keys []int32 // those with a weight
}

// tallied has a community's two figures side by side, since they are read together.
type tallied struct {
	weight float64 // what the tally has summed
	held   float64 // the strength of its nodes
}

func newTally(size int) *tally { return &tally{of: make([]tallied, size)} }

// prefetch is like a network's.
//
//go:noinline
func (t *tally) prefetch(edges []halfEdge) (sum uint64) {
	for _, edge := range edges {
		sum += math.Float64bits(t.of[edge.to].weight)
	}
	return sum
}

func (t *tally) add(key int32, weight float32) {
	if t.of[key].weight == 0 {
		t.keys = append(t.keys, key)
	}
	t.of[key].weight += float64(weight)
}

// best returns the key whose weight exceeds by the most what a node of that strength would have there by chance. The
// current key wins if it is equally good.
func (t *tally) best(current int32, strength, total float64) int32 {
	gain := func(key int32) float64 { return t.of[key].weight - strength*t.of[key].held/total }
	best, most := current, gain(current)
	for _, key := range t.keys {
		if gain := gain(key); gain > most {
			best, most = key, gain
		}
	}
	return best
}

func (t *tally) clear() {
	for _, key := range t.keys {
		t.of[key].weight = 0
	}
	t.keys = t.keys[:0]
}
