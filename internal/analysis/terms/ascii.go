package terms

import (
	"encoding/binary"
	"math/bits"
)

// scanASCII yields the words that end within the next 64 bytes of ASCII, from the start of a word on. It returns where
// the scan goes on, which is that same place if no word ends there, and whether yield wants more.
//
// No processor can predict where a word ends, so the words are read off a mask with a bit for each byte.
func scanASCII(text string, at int, yield func(start, end int) bool) (next int, goOn bool) {
	inWord, length := wordBits(text[at:])
	edges := inWord ^ inWord<<1 // the start and the end of each word, in turn
	for edges != 0 {
		start := bits.TrailingZeros64(edges)
		edges &= edges - 1
		end := bits.TrailingZeros64(edges)
		edges &= edges - 1
		if end >= length { // it may go on beyond the mask
			return at + start, true
		}
		if !yield(at+start, at+end) {
			return at, false
		}
	}
	return at + length, true
}

const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// wordBits has a bit for each letter, digit and underscore among a text's first bytes. It takes eight at a time, as long
// as they are all ASCII, and returns how many it took.
func wordBits(text string) (mask uint64, length int) {
	const gather = 0x0102040810204080 // multiplying by this moves the lowest bit of each byte into the highest byte
	for ; length < 64 && length+8 <= len(text); length += 8 {
		x := binary.LittleEndian.Uint64([]byte(text[length : length+8]))
		if x&highBits != 0 {
			break
		}
		found := inRange(x|0x20*eachByte, 'a', 'z') | inRange(x, '0', '9') | inRange(x, '_', '_')
		mask |= found >> 7 * gather >> 56 << length
	}
	return mask, length
}

// inRange sets the high bit of each of eight ASCII bytes that lies from low to high.
func inRange(x, low, high uint64) uint64 {
	return (x + (0x80-low)*eachByte) &^ (x + (0x7f-high)*eachByte) & highBits
}
