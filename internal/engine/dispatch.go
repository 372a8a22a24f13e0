package engine

import (
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
)

// dispatch is the frontier's account of the requests that it has begun.
type dispatch struct {
	queue            queue
	running, maxJobs int
	held             []answer      // answers that may be the site's refusal; see outage.go
	again            []site.PageID // begun, and to be requested once more

	requested, limit int // of --max-pages
}

func newDispatch(pace site.Pace) dispatch {
	jobs := pace.Concurrency + spareJobs
	if pace.MaxPages > 0 { // answers that wait for their turn count as jobs too
		return dispatch{queue: &breadthFirst{}, maxJobs: 2 * jobs, limit: pace.MaxPages}
	}
	return dispatch{queue: newRoundRobin(jobs), maxJobs: jobs}
}

func (d *dispatch) limitReached() bool { return d.limit > 0 && d.requested >= d.limit }
func (d *dispatch) busy() bool         { return d.running > 0 || len(d.held) > 0 }

func (d *dispatch) takeHeld() (held []answer) {
	held, d.held = d.held, nil
	return held
}

func (f *frontier) start(n *node) job {
	f.running++
	f.queue.count(f.url(n), 1)
	return job{n.ID, fetch.Request{URL: f.url(n), Mode: n.mode, Courtesy: !n.Internal && n.mode == fetch.Status}}
}

func (d *dispatch) finish(j job) {
	d.running--
	d.queue.count(j.request.URL, -1)
}

// next returns the next page to request, if one may start now.
func (f *frontier) next() (job, bool) {
	if f.running >= f.maxJobs {
		return job{}, false
	}
	if len(f.again) > 0 {
		n := f.at(f.again[0])
		f.again = f.again[1:]
		return f.start(n), true
	}
	// While requests run, the last may not be the last: one that robots.txt blocks doesn't count.
	for !f.limitReached() || !f.busy() {
		id, ok := f.queue.pop(f.busy())
		if !ok {
			break
		}
		n := f.at(id)
		if n.lane = noLane; n.begun || n.State != site.Queued {
			continue
		}
		if why := f.lastVerdict(n); why.skips() {
			f.setState(n, site.Skipped, why)
			continue
		}
		f.begin(id, f.modeOf(n))
		return f.start(n), true
	}
	return job{}, false
}

func (f *frontier) begin(id site.PageID, mode fetch.Mode) {
	n := f.at(id)
	n.begun, n.mode = true, mode
	f.requested++
	f.traps.count(n, 1)
}
