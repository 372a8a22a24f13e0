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
	"sync/atomic"
)

// These are the sizes up to which the heap may double. Beyond them, it grows by a tenth. A question about a million
// pages makes 20 GB of garbage, and would spend a third of its time collecting it in the room that a crawl gets.
const (
	askingRoom   = 2300 << 20
	crawlingRoom = 1 << 30
)

var crawls atomic.Int32 // under way

// ballast counts as live, which gives a small heap that much more room. It is never touched, so it takes no memory.
var ballast []byte

// Tune sets the room for garbage anew after every collection, unless the user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 48<<20)
		retune(struct{}{})
	}
}

// Tighten gives the process a crawl's room until done is called.
func Tighten() (done func()) {
	crawls.Add(1)
	return func() { crawls.Add(-1) }
}

// Release returns free memory to the system, if Tune is in force. It is for a step that frees many small things before
// the next asks for large ones, which can't take their place.
func Release() {
	if ballast != nil {
		debug.FreeOSMemory()
	}
}

func retune(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	room := int64(askingRoom)
	if crawls.Load() > 0 {
		room = crawlingRoom
	}
	debug.SetGCPercent(percent(max(int64(live[0].Value.Uint64()), int64(len(ballast))), room))
	runtime.AddCleanup(new(*byte), retune, struct{}{}) // runs once the next collection has freed it
}

// percent returns the room for garbage as a percentage of the live bytes.
func percent(live, room int64) int { return max(int(100*min(live, room-live)/live), 10) }
