package artifact

import (
	"context"
	"errors"
	"time"

	"sitegraph/internal/base/wait"
)

// quietCheck is how often work that is to be done ahead looks whether the requests have ended.
const quietCheck = 250 * time.Millisecond

var errGaveWay = errors.New("a request needs the memory")

// Ahead runs work that gets artifacts before any request asks for them. It starts when no request or build is in
// progress. If a request then needs a build of its own, the work is cancelled and later starts again, and of its builds
// only those go on that a request has joined. One goroutine at a time may call Ahead.
func (s *Store) Ahead(ctx context.Context, work func(context.Context) error) error {
	for {
		for s.queue.Busy() {
			if !wait.Sleep(ctx, quietCheck) {
				return ctx.Err()
			}
		}
		attempt, cancel := context.WithCancelCause(onBehalfOf(ctx, &entry{ahead: true}))
		s.mu.Lock()
		s.giveWay = cancel
		s.mu.Unlock()
		err := work(attempt)
		cancel(nil)
		if err == nil || !errors.Is(context.Cause(attempt), errGaveWay) || !wait.Sleep(ctx, quietCheck) {
			return err
		}
	}
}

type buildKey struct{}

// onBehalfOf marks a context as that of an entry's build, so that the artifacts which it gets are as wanted as it is.
func onBehalfOf(ctx context.Context, e *entry) context.Context {
	return context.WithValue(ctx, buildKey{}, e)
}

// isAhead reports whether no request waits for the work of a context. The store's mutex must be held.
func isAhead(ctx context.Context) bool {
	e, isBuild := ctx.Value(buildKey{}).(*entry)
	return isBuild && e.ahead
}

// preemptFor frees the memory of the work that is being done ahead, if a request waits for the build of ctx.
func (s *Store) preemptFor(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.giveWay != nil && !isAhead(ctx) {
		s.giveWay(errGaveWay)
	}
}
