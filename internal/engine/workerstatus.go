package engine

import (
	"context"
	"errors"

	"sitegraph/internal/crawl/fleet"
	"sitegraph/internal/crawl/render"
)

// JobOutcome says how a worker's job ended.
type JobOutcome struct {
	Refused   bool // the worker lacks the crawl's login, or runs another version
	Abandoned bool // the worker was stopped, or the crawl no longer wanted the job
	Failed    bool // the site gave no usable answer
	Status    int
	Bytes     int // of the body, if the job fetched one
}

func outcomeOf(ctx context.Context, r report, fetched int) JobOutcome {
	if r.Result == nil {
		return JobOutcome{Refused: true}
	}
	return JobOutcome{Abandoned: ctx.Err() != nil, Failed: r.Result.Err != nil, Status: r.Result.Status, Bytes: fetched}
}

// Slots returns how many jobs of each queue the worker does at once.
func (w *Worker) Slots() map[fleet.Queue]int {
	slots := map[fleet.Queue]int{fleet.Fetch: workerFetches, fleet.Render: 0}
	if w.browser != nil {
		slots[fleet.Render] = render.Tabs()
	}
	return slots
}

// Connected reports whether the worker has a connection to its broker now.
func (w *Worker) Connected() bool {
	conn := w.conn.Load()
	return conn != nil && conn.Connected()
}

// Ready returns why the worker can't take a job now, or nil if it can.
func (w *Worker) Ready(ctx context.Context) error {
	conn := w.conn.Load()
	switch {
	case conn == nil:
		return errors.New("it has not yet connected to NATS")
	case w.stopping.Load():
		return errors.New("it is stopping")
	}
	return conn.Check(ctx)
}
