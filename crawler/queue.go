package crawler

import (
	"sitegraph/internal/site"
	"sitegraph/internal/weburl"
)

// lane is a page's place in the order of work.
type lane uint8

const (
	noLane       lane = iota
	linkedLane        // first, so that a crawl which is cut short has the pages near its start
	unlinkedLane      // known from sitemaps and the like
	checkLane         // only once all pages are done: until then, an asset may yet turn out to be a page
)

// spareJobs is how many more pages than requests may be under way: those being parsed, or waiting to be retried.
const spareJobs = 8

// queue holds the pages that wait for a request. It takes the hosts in turn and gives each its share of the jobs,
// so that a slow host can't hold up the others.
type queue struct {
	maxJobs, running int
	checking         bool // the running jobs are checks

	jobs  map[string]int // running, by host
	lanes [checkLane + 1]hostRing
}

// hostRing is one lane: a line of pages for each host that has any.
type hostRing struct {
	lines map[string][]site.PageID
	turns []string
}

func newQueue(concurrency int) *queue {
	q := &queue{maxJobs: concurrency + spareJobs, jobs: map[string]int{}}
	for i := range q.lanes {
		q.lanes[i].lines = map[string][]site.PageID{}
	}
	return q
}

func (q *queue) push(url string, id site.PageID, lane lane) {
	ring, host := &q.lanes[lane], weburl.Split(url).Host
	if len(ring.lines[host]) == 0 {
		ring.turns = append(ring.turns, host)
	}
	ring.lines[host] = append(ring.lines[host], id)
}

// pop returns a page whose job may start now. The same page may come up once for each lane that it was put in.
func (q *queue) pop() (site.PageID, bool) {
	for lane := linkedLane; lane <= checkLane && q.running < q.maxJobs; lane++ {
		if lane == checkLane && q.running > 0 && !q.checking {
			break
		}
		if id, ok := q.popFrom(&q.lanes[lane]); ok {
			q.checking = lane == checkLane
			return id, true
		}
	}
	return 0, false
}

func (q *queue) popFrom(ring *hostRing) (site.PageID, bool) {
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

func (q *queue) start(url string) {
	q.running++
	q.jobs[weburl.Split(url).Host]++
}

func (q *queue) finish(url string) {
	q.running--
	q.jobs[weburl.Split(url).Host]--
}
