package memo

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestTableAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var table Table[int]
	for _, keys := range []int{1, 5000, 40, 20_000} {
		want := map[string]int{}
		for range 3 * keys {
			key := strings.Repeat(strconv.Itoa(random.IntN(keys)), random.IntN(4))
			count, known := table.Entry(key)
			if *count != want[key] || known != (want[key] > 0) {
				t.Fatalf("%q: got %d, %v; want %d", key, *count, known, want[key])
			}
			*count++
			want[key]++
		}
		if table.Len() != len(want) {
			t.Fatalf("%d keys, want %d", table.Len(), len(want))
		}
		table.Reset()
	}
}
