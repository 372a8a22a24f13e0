package main

import "testing"

func TestTheHeapGrowsByWhatACollectionCosts(t *testing.T) {
	const mib = 1 << 20
	for _, c := range []struct {
		live, withPointers uint64
		percent            int
	}{
		{0, 0, 400}, {8 * mib, mib, 200}, {400 * mib, 100 * mib, 25}, {400 * mib, 900 * mib, 100}, {1600 * mib, mib, 6},
	} {
		if got := headroomPercent(c.live, c.withPointers); got != c.percent {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
