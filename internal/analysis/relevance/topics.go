package relevance

import "sync/atomic"

// bytesPerTerm is what a key and its weight take.
const bytesPerTerm = 12

// topics holds a vector for each node in two flat arrays, which give the garbage collector nothing to scan and are saved
// as they lie. The vectors stand in the order in which they were set.
type topics struct {
	all    vector
	starts []uint32 // by node
	sizes  []uint16
	used   atomic.Uint32
}

// reserve makes room for that many nodes, and terms in all. The system gives memory only to the part that is used.
func (t *topics) reserve(nodes, terms int) {
	t.all, t.starts, t.sizes = vector{make([]key, terms), make([]float32, terms)}, make([]uint32, nodes), make([]uint16, nodes)
}

// set copies in a node's vector. Different nodes may be set at the same time.
func (t *topics) set(node int, v vector) {
	size := uint32(len(v.Keys))
	start := t.used.Add(size) - size
	t.starts[node], t.sizes[node] = start, uint16(size)
	copy(t.all.Keys[start:], v.Keys)
	copy(t.all.Weights[start:], v.Weights)
}

// finish is called after the last set.
func (t *topics) finish() { t.all.truncate(int(t.used.Load())) }

func (t *topics) len() int { return len(t.starts) }

func (t *topics) of(node int) vector {
	start, end := t.starts[node], t.starts[node]+uint32(t.sizes[node])
	return vector{t.all.Keys[start:end], t.all.Weights[start:end]}
}
