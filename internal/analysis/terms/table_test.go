package terms

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomKeys returns hashes, small numbers and repeats of both.
func randomKeys(random *rand.Rand) []Key {
	keys := make([]Key, random.IntN(3000))
	for i := range keys {
		keys[i] = []Key{random.Uint64(), random.Uint64N(300), keys[random.IntN(i+1)]}[random.IntN(3)]
	}
	return keys
}

func TestSortAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		keys := randomKeys(random)
		want := slices.Sorted(slices.Values(keys))
		if Sort(keys); !slices.Equal(keys, want) {
			t.Fatalf("got %v, want %v", keys, want)
		}
	}
}

func TestATableAgreesWithAMap(t *testing.T) {
	random, table := rand.New(rand.NewPCG(3, 4)), new(Table[int])
	for range 30 {
		table.Clear()
		keys, want := randomKeys(random), map[Key]int{}
		filter := NewFilter(len(keys))
		for _, k := range keys {
			count, known := table.Entry(k)
			if known != (want[k] > 0) {
				t.Fatalf("key %d is known: %v", k, known)
			}
			*count++
			want[k]++
			filter.Add(k)
		}
		for _, k := range append(randomKeys(random), keys...) {
			if got, known := table.Get(k); got != want[k] || known != (got > 0) || known && !filter.MayHave(k) {
				t.Fatalf("key %d has %d, want %d", k, got, want[k])
			}
		}
		for k, count := range table.All() {
			want[k] -= *count
		}
		if table.Len() != len(want) || slices.ContainsFunc(keys, func(k Key) bool { return want[k] != 0 }) {
			t.Fatalf("the table lists %d keys of %d, or other counts", table.Len(), len(want))
		}
	}
}
