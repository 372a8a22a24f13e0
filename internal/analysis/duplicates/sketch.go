package duplicates

import (
	"hash/maphash"
	"iter"
	"sync"

	"sitegraph/internal/analysis/terms"
)

const bins = 256

// sketch stands for a text's set of shingles, its runs of three words. It is a one-permutation hash (Li, Owen and
// Zhang, 2012): each shingle is hashed once and falls in one bin, which keeps the low bits of its least hash.
// An empty bin holds 0.
type sketch [bins]uint16

// fingerprint is all that is kept of a page's text.
type fingerprint struct {
	hash   uint64 // of the text as written
	words  int
	sketch sketch
}

// textSeed differs from run to run, which is harmless since those hashes are only tested for equality.
var textSeed = maphash.MakeSeed()

func newFingerprint(blocks iter.Seq[string]) fingerprint {
	s := sketchers.Get().(*sketcher)
	defer sketchers.Put(s)
	*s = sketcher{}
	s.whole.SetSeed(textSeed)
	for block := range blocks {
		s.add(block)
	}
	f := fingerprint{hash: s.whole.Sum64(), words: s.words}
	for bin, inverted := range s.greatest {
		if inverted != 0 {
			f.sketch[bin] = max(1, uint16(inverted/bins))
		}
	}
	return f
}

// A sketcher holds the state of one fingerprint while its text is read.
type sketcher struct {
	whole        maphash.Hash
	words        int
	greatest     [bins]uint64 // of the inverted hashes, so that 0 can mean empty
	older, newer uint64       // the two words before
}

var sketchers = sync.Pool{New: func() any { return new(sketcher) }}

func (s *sketcher) add(block string) {
	_, _ = s.whole.WriteString(block) // it never fails
	_ = s.whole.WriteByte(' ')
	for start, end := range terms.Words(block) {
		word := hashWord(block[start:end])
		shingle := mix((s.older*prime+s.newer)*prime + word)
		s.greatest[shingle%bins] = max(s.greatest[shingle%bins], ^shingle)
		s.older, s.newer = s.newer, word
		s.words++
	}
}

const prime = 0x9e3779b97f4a7c15

// hashWord takes no account of the case of ASCII letters.
func hashWord(word string) (hash uint64) {
	for i := range len(word) {
		hash = (hash ^ uint64(word[i]|0x20)) * prime
	}
	return hash ^ hash>>32
}

// mix is the last step of SplitMix64, after which each bit depends on all.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// similarity estimates how many percent of two different texts' shingles are in both (their Jaccard index).
// It stays below 100, which is for the same text.
func (s *sketch) similarity(other *sketch) int {
	used, differing := 0, 0
	for bin := range s {
		used += oneUnlessZero(s[bin] | other[bin])
		differing += oneUnlessZero(s[bin] ^ other[bin])
	}
	return min(identical-1, 100*(used-differing)/max(1, used))
}

// oneUnlessZero has no branch, which would be mispredicted half of the time.
func oneUnlessZero(x uint16) int { return (int(x) + 0xffff) >> 16 }

// band hashes a run of bins, four at a time. It returns 0 if they are all empty.
func (s *sketch) band(first, width int) (key uint64) {
	for i := first; i < first+width; i += 4 {
		key = mix(key + uint64(s[i]) + uint64(s[i+1])<<16 + uint64(s[i+2])<<32 + uint64(s[i+3])<<48)
	}
	return key
}
