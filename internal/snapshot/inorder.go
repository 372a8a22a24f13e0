package snapshot

import "sync"

// InOrder returns a function that takes the result of each numbered run, from any goroutine. It passes the results to
// use in the order of their numbers, one at a time.
func InOrder[T any](use func(T)) func(number int, result T) {
	var mu sync.Mutex
	next, early := 0, map[int]T{}
	return func(number int, result T) {
		mu.Lock()
		defer mu.Unlock()
		early[number] = result
		for result, ready := early[next]; ready; result, ready = early[next] {
			delete(early, next)
			next++
			use(result)
		}
	}
}
