package terms

import (
	"hash/maphash"
	"slices"
)

// rememberedWords bounds a Vocabulary's memory.
const rememberedWords = 1 << 17

var wordSeed = maphash.MakeSeed()

// A Vocabulary remembers what was worked out for each word, such as its stem. It knows a word by a 64-bit hash. It takes
// many words at a time, so that it can prefetch them, and is for one goroutine.
type Vocabulary[V any] struct {
	learn  func(word string) V
	known  Table[V]
	hashes []Key
}

// NewVocabulary returns one that calls learn for a word that it doesn't know.
func NewVocabulary[V any](learn func(word string) V) *Vocabulary[V] {
	return &Vocabulary[V]{learn: learn}
}

// AppendValues appends the value of each word.
func (v *Vocabulary[V]) AppendValues(values []V, words []string) []V {
	for batch := range slices.Chunk(words, BatchSize) {
		if v.known.Len()+len(batch) >= rememberedWords {
			v.known.Clear()
		}
		v.hashes = v.hashes[:0]
		for _, word := range batch {
			v.hashes = append(v.hashes, maphash.String(wordSeed, word))
		}
		v.known.Prefetch(v.hashes)
		for i, hash := range v.hashes {
			value, known := v.known.Get(hash)
			if !known {
				value = v.learn(batch[i])
				place, _ := v.known.Entry(hash)
				*place = value
			}
			values = append(values, value)
		}
	}
	return values
}
