package extract

import "encoding/binary"

// nameCache remembers what the names of tags or attributes stand for, at a fraction of a map's cost. Nearly all names
// fit in a machine word, which is then its own key, and picks the one slot where it can be. A name that is longer, or
// whose slot another has taken, misses, and is looked up the slow way.
type nameCache[T any] [1 << nameCacheBits]struct {
	word  uint64
	value T
}

const nameCacheBits = 9

// nameWord packs a name of up to 7 bytes with its length, and is 0 for any other. It reads the bytes that follow the
// name in its page, and masks them, since one load is quicker than a loop.
func nameWord(name []byte) uint64 {
	if len(name) > 7 || cap(name) < 8 {
		return 0
	}
	return binary.LittleEndian.Uint64(name[:8])<<(64-8*uint(len(name))) | uint64(len(name))
}

// slot is Fibonacci hashing.
func slot(word uint64) uint64 { return (word ^ word>>32) * 0x9e3779b97f4a7c15 >> (64 - nameCacheBits) }

func (c *nameCache[T]) get(word uint64) (value T, found bool) {
	entry := &c[slot(word)]
	return entry.value, entry.word == word && word != 0
}

func (c *nameCache[T]) put(word uint64, value T) {
	entry := &c[slot(word)]
	entry.word, entry.value = word, value
}
