package artifact

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"sitegraph/internal/base/admit"
)

// startAhead gets an artifact ahead, through another whose build needs it.
func startAhead(t *testing.T, store *Store, inner Spec[string]) (done <-chan error) {
	outer, result := text("outer", ""), make(chan error, 1)
	outer.Build = func(ctx context.Context) (string, error) { return Get(ctx, store.Of(shop), inner) }
	go func() {
		result <- store.Ahead(t.Context(), func(ctx context.Context) error {
			_, err := Get(ctx, store.Of(shop), outer)
			return err
		})
	}()
	synctest.Wait()
	return result
}

func costly(spec Spec[string]) Spec[string] {
	spec.Cost = DefaultBudget
	return spec
}

func TestWorkAheadWaitsForRequestsAndGivesWayToTheirBuilds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, finish, builds := newStore(""), make(chan struct{}), new(atomic.Int32)
		release, _ := store.Queue().Admit(t.Context(), admit.Light, "ann", 1)
		done := startAhead(t, store, costly(slow("index", finish, builds)))
		if time.Sleep(time.Minute); builds.Load() != 0 {
			t.Fatal("it began during a request")
		}
		release()
		time.Sleep(time.Minute)
		expect(t, store.Of(blog), costly(text("asked", "at once")), "at once") // It would wait for ever behind the index.
		time.Sleep(time.Minute)
		close(finish)
		if err := <-done; err != nil || builds.Load() != 2 {
			t.Errorf("it began %d times, and ended with %v", builds.Load(), err)
		}
	})
}

func TestABuildThatARequestHasJoinedDoesNotGiveWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, finish, builds := newStore(""), make(chan struct{}), new(atomic.Int32)
		index := slow("index", finish, builds)
		done := startAhead(t, store, index)
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := Get(impatient, store.Of(shop), index); err == nil {
			t.Fatal("the index is not ready, and yet it was given")
		}
		expect(t, store.Of(blog), costly(text("asked", "at once")), "at once")
		time.Sleep(time.Minute)
		close(finish)
		if err := <-done; err != nil || builds.Load() != 1 {
			t.Errorf("it began %d times, and ended with %v", builds.Load(), err)
		}
	})
}
