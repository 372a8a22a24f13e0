package heap

import "testing"

func TestRoomShrinksAsTheHeapGrows(t *testing.T) {
	for mib, want := range map[int64]int{48: 100, 512: 100, 800: 28, 1024: 10, 20_000: 10} {
		if got := percent(mib<<20, 1<<30); got != want {
			t.Errorf("%d MiB live: %d%%, want %d%%", mib, got, want)
		}
	}
}
