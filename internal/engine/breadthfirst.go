package engine

import (
	"cmp"
	"container/heap"

	"sitegraph/internal/site"
)

// breadthFirst is the queue of a crawl with a page limit, which must take the same pages on every run. It is a
// breadth-first search that finishes each depth before it starts the next, and goes through a depth by URL.
type breadthFirst struct {
	waiting pageHeap
	current level // of the pages that are under way
}

// level is a step of the search.
type level struct {
	lane  lane
	depth int32
}

func (l level) compare(other level) int {
	return cmp.Or(cmp.Compare(l.lane, other.lane), cmp.Compare(l.depth, other.depth))
}

// push adds another entry at each call, since the page's depth may have improved. The caller ignores stale entries.
func (q *breadthFirst) push(n *node, url string, lane lane) {
	depth := n.depth
	if lane == checkLane || n.known.has(asListed) {
		depth = 0
	}
	heap.Push(&q.waiting, heapEntry{level{lane, depth}, n.ID, url})
}

func (q *breadthFirst) pop(busy bool) (site.PageID, bool) {
	if len(q.waiting) == 0 || busy && q.waiting[0].compare(q.current) > 0 {
		return 0, false
	}
	next := heap.Pop(&q.waiting).(heapEntry)
	q.current = next.level
	return next.page, true
}

func (*breadthFirst) count(string, int) {}

type heapEntry struct {
	level
	page site.PageID
	url  string
}

// pageHeap implements heap.Interface.
type pageHeap []heapEntry

func (p pageHeap) Len() int      { return len(p) }
func (p pageHeap) Swap(i, j int) { p[i], p[j] = p[j], p[i] }
func (p *pageHeap) Push(x any)   { *p = append(*p, x.(heapEntry)) }

func (p pageHeap) Less(i, j int) bool {
	a, b := p[i], p[j]
	if order := a.compare(b.level); order != 0 {
		return order < 0
	} else if a.level == (level{linkedLane, 0}) {
		return a.page < b.page // the user's own lists keep their order
	}
	return a.url < b.url
}

func (p *pageHeap) Pop() any {
	last := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return last
}
