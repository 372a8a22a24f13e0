package wait

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// All runs some steps at the same time, and returns when all have ended. A step's panic is raised again in the caller,
// where a server can recover from it.
func All(steps ...func()) {
	var running sync.WaitGroup
	panics := make(chan string, len(steps))
	for _, step := range steps {
		running.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics <- fmt.Sprintf("%v\n%s", cause, debug.Stack())
				}
			}()
			step()
		})
	}
	if running.Wait(); len(panics) > 0 {
		panic(<-panics)
	}
}
