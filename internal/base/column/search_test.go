package column

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestIndexBetweenAgreesWithALoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		scale, c := int64(1)<<random.IntN(56), new(Ints[int64])
		values := make([]int64, random.IntN(20))
		for i := range values {
			values[i] = (random.Int64N(20) - 10) * scale
			c.Append(values[i])
		}
		from, low := random.IntN(len(values)+1), (random.Int64N(20)-10)*scale
		want := slices.IndexFunc(values[from:], func(value int64) bool { return low <= value && value <= low+scale })
		if want >= 0 {
			want += from
		}
		if got := c.IndexBetween(from, low, low+scale); got != want {
			t.Fatalf("in %v from row %d, %d to %d is at %d, not %d", values, from, low, low+scale, want, got)
		}
	}
}
