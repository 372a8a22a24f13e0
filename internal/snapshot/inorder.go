package snapshot

import "sync"

// mostWaiting is how many results may wait while use is busy, before those who bring more wait too.
const mostWaiting = 32

// InOrder returns a function that takes the result of each numbered run, from any goroutine. It passes the results to
// use in the order of their numbers, one at a time. A goroutine that finds use busy leaves its result and goes on, so
// all results have been used only once all calls have returned.
func InOrder[T any](use func(T)) func(number int, result T) {
	q := &orderedResults[T]{use: use, waiting: map[int]T{}}
	q.moved.L = &q.mu
	return q.add
}

type orderedResults[T any] struct {
	use func(T)

	mu      sync.Mutex
	moved   sync.Cond // a result was used
	waiting map[int]T
	next    int
	busy    bool
}

func (q *orderedResults[T]) add(number int, result T) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.waiting[number] = result; q.busy && len(q.waiting) > mostWaiting; {
		q.moved.Wait()
	}
	for result, ready := q.waiting[q.next]; ready && !q.busy; result, ready = q.waiting[q.next] {
		delete(q.waiting, q.next)
		q.next++
		q.useUnlocked(result)
	}
}

func (q *orderedResults[T]) useUnlocked(result T) {
	q.busy = true
	q.mu.Unlock()
	defer func() {
		q.mu.Lock()
		q.busy = false
		q.moved.Broadcast()
	}()
	q.use(result)
}
