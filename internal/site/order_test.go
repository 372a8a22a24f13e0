package site

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCountingGivesTheOrderOfComparing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		keys, descending := make([]any, random.IntN(40)), random.IntN(2) == 0
		for i := range keys {
			keys[i] = []any{nil, 0, random.IntN(5), 250 + random.IntN(5), random.IntN(257) - 1}[random.IntN(5)]
		}
		want := orderBy(len(keys), func(i int) any { return keys[i] }, descending, cmp.Compare[int])
		if got := OrderOf(keys, descending); !slices.Equal(got, want) {
			t.Fatalf("%v is in the order %v, not %v", keys, want, got)
		}
	}
}
