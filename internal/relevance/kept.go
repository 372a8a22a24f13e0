package relevance

import (
	"context"
	"runtime"
	"sync"
	"weak"

	"sitegraph/internal/analysis"
)

// slots holds a slot for each snapshot that has an index, until the snapshot is collected.
var slots sync.Map

type slot struct {
	turn   chan struct{} // a lock that a waiting caller can give up on
	corpus *corpus       // it must not refer to the snapshot, which would then live for ever
}

// kept returns a snapshot's corpus. One caller makes it while the others wait; if that one fails, the next tries.
func kept(ctx context.Context, s *analysis.Snapshot, create func() (*corpus, error)) (*corpus, error) {
	id := weak.Make(s)
	value, known := slots.LoadOrStore(id, &slot{turn: make(chan struct{}, 1)})
	if !known {
		runtime.AddCleanup(s, slots.Delete, any(id))
	}
	slot := value.(*slot)
	select {
	case slot.turn <- struct{}{}:
		defer func() { <-slot.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var err error
	if slot.corpus == nil {
		slot.corpus, err = create()
	}
	return slot.corpus, err
}
