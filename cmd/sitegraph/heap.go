package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastHeadroom keeps a small heap from being collected many times a second.
const leastHeadroom = 16 << 20

// paceCollector lets the heap grow between collections by the size of its part that holds pointers, which is what a
// collection costs. Go's default is the size of the whole heap, which doubles the memory of a large crawl for no gain,
// since that is nearly all flat arrays. GOGC overrules it. Programs that use the Go API keep their own pacing.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(headroomPercent(samples[0].Value.Uint64(), samples[1].Value.Uint64()))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{}) // runs after the next collection
}

func headroomPercent(live, withPointers uint64) int {
	live = max(live, 4<<20) // Go treats a smaller heap as this large.
	return int(100 * max(min(withPointers, live), live/16, leastHeadroom) / live)
}
