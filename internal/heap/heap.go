// Package heap sets how much garbage the process may gather between collections.
//
// Go's default lets the heap double. That collects a small crawl needlessly often, and gives a crawl of a million
// pages a gigabyte more than it uses.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomy is the size up to which the heap may double. Beyond it, the heap grows by an eighth.
const roomy = 1 << 30

// ballast counts as live, which gives a small heap that much more room. It is never touched, so it takes no memory.
var ballast []byte

// Tune sets the room for garbage anew after every collection, unless the user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 48<<20)
		retune(struct{}{})
	}
}

func retune(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percent(max(int64(live[0].Value.Uint64()), int64(len(ballast)))))
	runtime.AddCleanup(new(*byte), retune, struct{}{}) // runs once the next collection has freed it
}

// percent returns the room for garbage as a percentage of the live bytes.
func percent(live int64) int { return int(100 * max(min(live, roomy-live), live/8) / live) }
