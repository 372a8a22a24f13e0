package site

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOrdersAreThoseOfAStableSortOfTheTies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		keys, descending := make([]any, random.IntN(40)), random.IntN(2) == 0
		for i := range keys {
			keys[i] = []any{nil, 0, random.IntN(5), 250 + random.IntN(5), random.IntN(257) - 1}[random.IntN(5)]
		}
		ties, key := random.Perm(len(keys)), func(i int) any { return keys[i] }
		size := func(i int) int {
			switch value, isNumber := keys[i].(int); {
			case !isNumber:
				return 1000
			case descending:
				return -value
			default:
				return value
			}
		}
		want := slices.SortedStableFunc(slices.Values(ties), func(a, b int) int { return size(a) - size(b) })
		for _, got := range [][]int{order(ties, key, descending), orderBy(ties, key, descending, cmp.Compare[int])} {
			if !slices.Equal(got, want) {
				t.Fatalf("%v with the ties %v is in the order %v, not %v", keys, ties, want, got)
			}
		}
	}
}
