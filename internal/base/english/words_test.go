package english

import (
	"testing"
	"time"
)

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{
		time.Second:                  "1 second",
		45 * time.Second:             "45 seconds",
		61 * time.Second:             "2 minutes",
		time.Hour - time.Millisecond: "1 hour",
		125 * time.Minute:            "2 hours and 5 minutes",
		24 * time.Hour:               "24 hours",
	} {
		if got := Duration(d); got != want {
			t.Errorf("%v: got %q, want %q", d, got, want)
		}
	}
}
