package duplicates

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/samber/lo"
)

func TestSameKeysAgreesWithAPlainGrouping(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		keys := lo.Times(random.IntN(500), func(int) uint64 { return mix(random.Uint64N(600)) })
		places := lo.Times(len(keys), func(i int) int32 { return int32(i) })
		want := slices.DeleteFunc(lo.PartitionBy(places, func(i int32) uint64 { return keys[i] }), func(set []int32) bool {
			return len(set) == 1 || keys[set[0]] == 0
		})
		if got := slices.Collect(sameKeys(keys)); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
