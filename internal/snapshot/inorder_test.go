package snapshot_test

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"sitegraph/internal/snapshot"
)

func TestInOrderUsesEveryResultOnceAndInOrder(t *testing.T) {
	const runs = 5000
	var used []int
	add := snapshot.InOrder(func(result int) { used = append(used, result) })
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range 8 {
		workers.Go(func() {
			for number := int(taken.Add(1)) - 1; number < runs; number = int(taken.Add(1)) - 1 {
				add(number, number)
			}
		})
	}
	if workers.Wait(); len(used) != runs || !slices.IsSorted(used) {
		t.Errorf("%d results were used; in order: %t", len(used), slices.IsSorted(used))
	}
}

func TestInOrderLetsOthersGoOnWhileOneResultIsUsed(t *testing.T) {
	inUse, left := make(chan bool), make(chan bool)
	var used []int
	add := snapshot.InOrder(func(result int) {
		if used = append(used, result); result == 0 {
			close(inUse)
			<-left
		}
	})
	go func() {
		<-inUse
		add(1, 1)
		close(left)
	}()
	if add(0, 0); !slices.Equal(used, []int{0, 1}) {
		t.Errorf("used %v", used)
	}
}
