package ranking

import "slices"

// Components returns each node's strongly connected component, and how many
// there are. They are numbered from 0 in the order of their lowest nodes.
//
// It is Tarjan's algorithm (1972), linear in nodes and edges, with a stack of
// its own in place of recursion.
func (g *Graph) Components() (component []int32, count int) {
	t := tarjan{g: g, order: make([]int32, g.Len()), root: slices.Repeat([]int32{none}, g.Len())}
	for v := range int32(g.Len()) {
		if t.order[v] == 0 {
			t.search(v)
		}
	}
	return t.root, renumber(t.root)
}

type tarjan struct {
	g       *Graph
	entered int32
	order   []int32 // when each node was entered, from 1
	root    []int32 // the first node entered in each node's component, once that is complete
	pending []int32 // nodes entered whose component is not complete
	path    []frame
}

// frame is a node on the search's current path.
type frame struct {
	node int32
	next int32 // how many of its edges are done
	low  int32 // the earliest pending node that it is known to reach, by order
}

func (t *tarjan) search(start int32) {
	t.enter(start)
	for len(t.path) > 0 {
		f := &t.path[len(t.path)-1]
		row := t.g.out.row(int(f.node))
		if int(f.next) == len(row) {
			t.leave()
			continue
		}
		v := t.g.format.to(row[f.next])
		f.next++
		if t.order[v] == 0 {
			t.enter(v)
		} else if t.root[v] == none {
			f.low = min(f.low, t.order[v])
		}
	}
}

func (t *tarjan) enter(v int32) {
	t.entered++
	t.order[v] = t.entered
	t.pending = append(t.pending, v)
	t.path = append(t.path, frame{node: v, low: t.entered})
}

func (t *tarjan) leave() {
	f := t.path[len(t.path)-1]
	t.path = t.path[:len(t.path)-1]
	if f.low < t.order[f.node] {
		parent := &t.path[len(t.path)-1]
		parent.low = min(parent.low, f.low)
		return
	}
	for t.root[f.node] == none {
		last := len(t.pending) - 1
		t.root[t.pending[last]] = f.node
		t.pending = t.pending[:last]
	}
}

// renumber replaces labels, which are node numbers, by 0, 1, 2 and so on in
// order of first appearance, and returns how many distinct ones there are.
func renumber(labels []int32) int {
	numbers := slices.Repeat([]int32{none}, len(labels))
	var count int32
	for v, label := range labels {
		if numbers[label] == none {
			numbers[label] = count
			count++
		}
		labels[v] = numbers[label]
	}
	return int(count)
}
