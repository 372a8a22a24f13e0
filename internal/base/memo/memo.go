// Package memo has a hash table for remembering what was worked out for short texts.
package memo

import "hash/maphash"

// Table maps strings to values. The zero value is empty. It is not safe for concurrent use.
//
// Unlike a map, it copies its keys into one buffer, so a key may be a view of memory that is about to be reused, and
// adding one allocates nothing once the table has been filled and reset. One look-up both finds and adds. The price is
// that keys can only be dropped all at once. Slots are probed linearly, and at most half of them are taken.
type Table[V any] struct {
	slots   []slot
	entries []entry[V]
	keys    []byte
}

type slot struct {
	hash  uint32
	entry uint32 // counted from 1; 0 in a free slot
}

type entry[V any] struct {
	start, end uint32 // of its key
	value      V
}

const leastSlots = 64

// seed is random, so that no page can choose keys that collide.
var seed = maphash.MakeSeed()

// Entry returns the place of a key's value, which is good until the next call. A key that was not known gets the zero value.
func (t *Table[V]) Entry(key string) (value *V, known bool) {
	if 2*len(t.entries) >= len(t.slots) {
		t.grow()
	}
	hash, mask := uint32(maphash.String(seed, key)), uint32(len(t.slots)-1)
	at := hash & mask
	for ; t.slots[at].entry != 0; at = (at + 1) & mask {
		if s := t.slots[at]; s.hash == hash {
			if e := &t.entries[s.entry-1]; string(t.keys[e.start:e.end]) == key {
				return &e.value, true
			}
		}
	}
	start := len(t.keys)
	t.keys = append(t.keys, key...)
	t.entries = append(t.entries, entry[V]{start: uint32(start), end: uint32(len(t.keys))})
	t.slots[at] = slot{hash, uint32(len(t.entries))}
	return &t.entries[len(t.entries)-1].value, false
}

func (t *Table[V]) grow() {
	old := t.slots
	t.slots = make([]slot, max(2*len(old), leastSlots))
	mask := uint32(len(t.slots) - 1)
	for _, s := range old {
		if s.entry == 0 {
			continue
		}
		at := s.hash & mask
		for t.slots[at].entry != 0 {
			at = (at + 1) & mask
		}
		t.slots[at] = s
	}
}

// Len returns the number of keys.
func (t *Table[V]) Len() int { return len(t.entries) }

// Reset drops all keys. It keeps the memory, unless little of it was in use and clearing it would be the larger cost.
func (t *Table[V]) Reset() {
	const fewSlots = 1 << 11
	switch {
	case len(t.slots) > max(fewSlots, 16*len(t.entries)):
		*t = Table[V]{}
	case len(t.entries) > 0:
		clear(t.slots)
		clear(t.entries)
		t.entries, t.keys = t.entries[:0], t.keys[:0]
	}
}
