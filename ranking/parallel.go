package ranking

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// A block has enough work to be worth a goroutine.
	leastBlockCost = 1 << 14
	mostBlocks     = 64
	mostBlockNodes = 1 << 16 // so that a tile can number them in two bytes
	nodeCost       = 8       // in edges
)

// block is the nodes from first up to, but not including, end.
type block struct{ first, end int }

func (b block) of(x []float64) []float64 { return x[b.first:b.end] }

// blocks splits the rows into ranges of about equal work. The split depends only on the graph, so results that are
// computed block by block are identical with any number of cores.
func (r rows[T]) blocks() (all []block) {
	nodes := len(r.start) - 1
	cost := max((len(r.items)+nodeCost*nodes)/mostBlocks+1, leastBlockCost)
	for first, end := 0, 1; end <= nodes; end++ {
		if end == nodes || end-first == mostBlockNodes || r.start[end]-r.start[first]+nodeCost*(end-first) >= cost {
			all, first = append(all, block{first, end}), end
		}
	}
	return all
}

// workersFor returns how many goroutines should share that many tasks.
func workersFor(tasks int) int { return max(min(tasks, runtime.GOMAXPROCS(0)), 1) }

// inParallel does each task once. Calls with the same worker never overlap.
func inParallel(workers, tasks int, do func(worker, task int)) {
	var taken atomic.Int64
	work := func(worker int) {
		for task := int(taken.Add(1)) - 1; task < tasks; task = int(taken.Add(1)) - 1 {
			do(worker, task)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < workers; worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
