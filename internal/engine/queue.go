package engine

import (
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// lane is a page's priority. Lower lanes are served first.
type lane uint8

const (
	noLane       lane = iota
	linkedLane        // first, so that a crawl which is cut short has the pages near its start
	unlinkedLane      // known from sitemaps and the like
	checkLane         // only once all pages are done: until then, an asset may yet turn out to be a page
)

// spareJobs is how many more pages than requests may be under way: those being parsed, or waiting to be retried.
const spareJobs = 8

// queue holds the pages that wait for a request.
type queue interface {
	push(n *node, url string, lane lane)
	// pop returns a page whose job may start now. Busy says that earlier jobs are still unfinished. The same page may
	// be returned more than once.
	pop(busy bool) (site.PageID, bool)
	// count notes that jobs for a URL started, or ended if negative.
	count(url string, jobs int)
}

// roundRobin is the queue of a crawl without a page limit. Within each lane it serves the hosts round-robin, and limits
// each to an equal share of the running jobs, so that a slow host can't hold up the others.
type roundRobin struct {
	maxJobs  int
	checking bool // the running jobs are checks

	jobs  map[string]int // running, by host
	lanes [checkLane + 1]hostRing
}

// hostRing is one lane. It has a first-in, first-out list of pages for each host, and the order of the hosts' turns.
type hostRing struct {
	lines map[string][]site.PageID
	turns []string
}

func newRoundRobin(maxJobs int) *roundRobin {
	q := &roundRobin{maxJobs: maxJobs, jobs: map[string]int{}}
	for i := range q.lanes {
		q.lanes[i].lines = map[string][]site.PageID{}
	}
	return q
}

func (q *roundRobin) push(n *node, url string, lane lane) {
	if n.lane != noLane && lane >= n.lane {
		return
	}
	n.lane = lane
	ring, host := &q.lanes[lane], weburl.Split(url).Host
	if len(ring.lines[host]) == 0 {
		ring.turns = append(ring.turns, host)
	}
	ring.lines[host] = append(ring.lines[host], n.ID)
}

func (q *roundRobin) pop(busy bool) (site.PageID, bool) {
	for lane := linkedLane; lane <= checkLane; lane++ {
		if lane == checkLane && busy && !q.checking {
			break
		}
		if id, ok := q.popFrom(&q.lanes[lane]); ok {
			q.checking = lane == checkLane
			return id, true
		}
	}
	return 0, false
}

func (q *roundRobin) popFrom(ring *hostRing) (site.PageID, bool) {
	for range ring.turns {
		share := max(q.maxJobs/len(ring.turns), 2)
		host := ring.turns[0]
		line, full := ring.lines[host], q.jobs[host] >= share
		if ring.turns = ring.turns[1:]; full || len(line) > 1 {
			ring.turns = append(ring.turns, host)
		}
		if full {
			continue
		}
		if ring.lines[host] = line[1:]; len(line) == 1 {
			delete(ring.lines, host)
		}
		return line[0], true
	}
	return 0, false
}

func (q *roundRobin) count(url string, jobs int) { q.jobs[weburl.Split(url).Host] += jobs }
