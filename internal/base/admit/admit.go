// Package admit keeps the work that is in progress within a memory budget, and queues the rest.
package admit

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A Lane is a kind of work. Each lane has its own part of the budget, so work waits only behind its own kind.
type Lane int

// The lanes. Work that holds a share of one lane may wait only for a lane further down this list, or else two pieces
// of work could wait for each other.
const (
	Import   Lane = iota // reading and storing uploaded files
	Download             // an export or a table, which lasts as long as its client takes to read it
	Heavy                // a question that copies or draws a crawl
	Medium               // a question that sorts a crawl's links or needs an artifact, which may first have to be built
	Light                // a question that reads a crawl's pages
	Build                // making an artifact
)

// laneSize is the capacity of each semaphore. Shares are fractions of it, because the free memory changes and a
// semaphore's size can't.
const laneSize = 1 << 20

// percent says how much of the free memory each lane may use.
var percent = [...]int64{Import: 10, Download: 15, Heavy: 30, Medium: 15, Light: 10, Build: 20}

// A Queue admits work while the estimates of its memory fit the budget. It is safe for concurrent use.
//
// Each lane is a weighted semaphore, which serves waiters in order, so large work is never starved. Before the
// semaphore, every caller passes a turnstile of its own that lets one piece of work through at a time. Callers
// therefore take turns, and one who sends fifty questions delays another by only one of them.
type Queue struct {
	free       func() int64
	lanes      [len(percent)]*semaphore.Weighted
	turnstiles [len(percent)]sync.Map // a *semaphore.Weighted for each caller
	working    atomic.Int64           // how many questions and builds wait or run
}

// New returns a Queue for a budget, of which free returns the bytes that are left for work in progress.
func New(free func() int64) *Queue {
	q := &Queue{free: free}
	for lane := range q.lanes {
		q.lanes[lane] = semaphore.NewWeighted(laneSize)
	}
	return q
}

// Admit waits until the lane has that many bytes to spare, or until ctx ends. Work that is larger than its whole
// lane runs alone in it. The caller is an account's name, or "" for work that is done for no account.
func (q *Queue) Admit(ctx context.Context, lane Lane, caller string, bytes int64) (release func(), err error) {
	if lane == Import || lane == Download {
		return q.admit(ctx, lane, caller, bytes)
	}
	q.working.Add(1)
	giveBack, err := q.admit(ctx, lane, caller, bytes)
	if err != nil {
		q.working.Add(-1)
		return nil, err
	}
	return func() {
		giveBack()
		q.working.Add(-1)
	}, nil
}

// Busy reports whether any question or build waits or runs. Imports and downloads don't count, since they go at their
// client's pace.
func (q *Queue) Busy() bool { return q.working.Load() > 0 }

func (q *Queue) admit(ctx context.Context, lane Lane, caller string, bytes int64) (release func(), err error) {
	entry, _ := q.turnstiles[lane].LoadOrStore(caller, semaphore.NewWeighted(1))
	turnstile := entry.(*semaphore.Weighted)
	if err := turnstile.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer turnstile.Release(1)

	capacity := max(1, q.free()*percent[lane]/100)
	share := min(bytes, capacity) * laneSize / capacity
	if err := q.lanes[lane].Acquire(ctx, share); err != nil {
		return nil, err
	}
	return func() { q.lanes[lane].Release(share) }, nil
}

// A Ticket is the share of a request that learns only along the way how much memory it needs. It is safe for
// concurrent use.
type Ticket struct {
	queue  *Queue
	lane   Lane
	caller string

	mu      sync.Mutex
	bytes   int64
	release func() // nil while the ticket holds no share
}

// Ticket returns a ticket that holds no share yet.
func (q *Queue) Ticket(lane Lane, caller string) *Ticket {
	return &Ticket{queue: q, lane: lane, caller: caller}
}

// Reserve waits until the ticket holds about that many bytes, or until ctx ends. To grow, a ticket has to give up
// its share and queue again, so it does that only if it needs over twice as much.
func (t *Ticket) Reserve(ctx context.Context, bytes int64) (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.release != nil {
		if bytes <= 2*t.bytes {
			return nil
		}
		t.release()
	}
	t.bytes = bytes
	t.release, err = t.queue.Admit(ctx, t.lane, t.caller, bytes)
	return err
}

// Release gives back the ticket's share, if it holds one.
func (t *Ticket) Release() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.release != nil {
		t.release()
		t.release = nil
	}
}
