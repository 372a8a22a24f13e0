package terms

import (
	"cmp"
	"iter"
	"math/bits"
	"math/rand/v2"
)

// Table maps keys to values. The zero value is empty. It may be read concurrently while nothing is added.
//
// It is one array of slots, probed linearly and at most half full. A key is a hash already and lies beside its value,
// so a look-up takes a multiplication and touches one cache line, where a map touches three. Nothing can be removed.
type Table[V any] struct {
	slots []slot[V]
	shift uint8 // leaves as many bits of a hash as number the slots
	count int
}

type slot[V any] struct {
	key   Key // 0 in a free slot
	value V
}

// spreader is random, so that no page can choose words that crowd one part of a table.
var spreader = rand.Uint64() | 1

// zeroKey is what the key 0 is stored as.
const zeroKey Key = 0x9e3779b97f4a7c15

// BatchSize is how many keys to prefetch at a time. Their slots stay in the fastest cache until they are used.
const BatchSize = 128

func (t *Table[V]) home(k Key) uint64 { return (k ^ k>>32) * spreader >> (t.shift & 63) }

func (t *Table[V]) slotOf(k Key) *slot[V] {
	for at := t.home(k); ; at++ {
		if s := &t.slots[at&uint64(len(t.slots)-1)]; s.key == k || s.key == 0 {
			return s
		}
	}
}

// Get returns a key's value, and whether the table has it.
func (t *Table[V]) Get(k Key) (value V, known bool) {
	if t.count == 0 {
		return value, false
	}
	s := t.slotOf(cmp.Or(k, zeroKey))
	return s.value, s.key != 0
}

// Entry returns the place of a key's value, which is good until the next call. A new key gets the zero value.
func (t *Table[V]) Entry(k Key) (value *V, known bool) {
	if 2*t.count >= len(t.slots) {
		t.Reserve(t.count + 1)
	}
	k = cmp.Or(k, zeroKey)
	s := t.slotOf(k)
	if known = s.key != 0; !known {
		s.key = k
		t.count++
	}
	return &s.value, known
}

// Prefetch loads the slots of some keys into the processor's cache. One look-up after another in a large table waits
// a hundred nanoseconds or more for each, while this loop has no branch to guess and so waits for many at once. Its
// result only keeps the compiler from dropping the loads.
//
//go:noinline
func (t *Table[V]) Prefetch(keys []Key) (sum Key) {
	if t.count > 0 {
		for _, k := range keys {
			sum += t.slots[t.home(k)].key
		}
	}
	return sum
}

// Reserve makes room for that many keys in all.
func (t *Table[V]) Reserve(keys int) {
	const fewest = 32
	old, width := t.slots, bits.Len(uint(2*max(keys, fewest)-1))
	if 1<<width <= len(old) {
		return
	}
	t.slots, t.shift = make([]slot[V], 1<<width), uint8(64-width)
	for _, s := range old {
		if s.key != 0 {
			*t.slotOf(s.key) = s
		}
	}
}

// Len returns the number of keys.
func (t *Table[V]) Len() int { return t.count }

// Clear drops all keys, and keeps the memory.
func (t *Table[V]) Clear() {
	clear(t.slots)
	t.count = 0
}

// All yields each key with the place of its value, in no fixed order.
func (t *Table[V]) All() iter.Seq2[Key, *V] {
	return func(yield func(Key, *V) bool) {
		for i := range t.slots {
			s := &t.slots[i]
			if s.key == zeroKey && !yield(0, &s.value) || s.key != zeroKey && s.key != 0 && !yield(s.key, &s.value) {
				return
			}
		}
	}
}

// Filter tells that a key is not in a set, but not surely that it is: a Bloom filter with one hash. It takes two to
// four bytes for each key, so it stays in the processor's cache where the set itself does not.
type Filter struct {
	words []uint64
	shift uint8
}

// NewFilter returns an empty filter for that many keys.
func NewFilter(keys int) Filter {
	width := bits.Len(uint(16*keys | 64))
	return Filter{make([]uint64, 1<<width/64), uint8(64 - width)}
}

// Add puts a key in the set.
func (f *Filter) Add(k Key) {
	bit := k * spreader >> f.shift
	f.words[bit/64] |= 1 << (bit % 64)
}

// MayHave is true for the keys in the set, and for about one in twenty of the others.
func (f *Filter) MayHave(k Key) bool {
	bit := k * spreader >> f.shift
	return f.words[bit/64]>>(bit%64)&1 != 0
}

// Prefetch is like a Table's.
//
//go:noinline
func (f *Filter) Prefetch(keys []Key) (sum uint64) {
	for _, k := range keys {
		sum += f.words[k*spreader>>f.shift/64]
	}
	return sum
}
