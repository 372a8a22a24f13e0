package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// leastHeadroom keeps a small heap from being collected many times a second.
	leastHeadroom = 16 << 20
	// questionHeap lets a quick question end before the first collection, which would take as long as its answer.
	questionHeap = 96 << 20
	// leastHeap is the size that Go takes any smaller heap to have.
	leastHeap = 4 << 20
)

// paceCollector lets the heap grow between collections by the size of its part that holds pointers, which is what a
// collection costs. Go's default is the size of the whole heap, which doubles the memory of a large crawl for no gain,
// since that is nearly all flat arrays. GOGC overrules it. Programs that use the Go API keep their own pacing.
func paceCollector(isQuestion bool) {
	switch {
	case os.Getenv("GOGC") != "":
	case isQuestion:
		setHeadroom(100 * questionHeap / leastHeap)
	default:
		setHeadroom(headroomPercent(measureHeap()))
	}
}

// setHeadroom holds until the next collection, after which the heap is measured anew.
func setHeadroom(percent int) {
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new(*byte), func(struct{}) { setHeadroom(headroomPercent(measureHeap())) }, struct{}{})
}

func measureHeap() (live, withPointers uint64) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64(), samples[1].Value.Uint64()
}

func headroomPercent(live, withPointers uint64) int {
	live = max(live, leastHeap)
	return int(100 * max(min(withPointers, live), live/16, leastHeadroom) / live)
}
