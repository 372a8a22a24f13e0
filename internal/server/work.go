package server

import (
	"context"
	"sync"

	"sitegraph/graphdb"
	"sitegraph/internal/bridge"
	"sitegraph/internal/jobs"
	"sitegraph/internal/projects"
)

// startWork takes up the crawls that the last server left, and follows the projects' schedules.
// Calling stop waits until the running crawls are stored for the next server.
func startWork(ctx context.Context, db *graphdb.DB, config Config, exposed bool) (manager *jobs.Manager, stop func()) {
	manager = jobs.New(db, config.Limits)
	manager.ConfineAll = func(ctx context.Context) bool {
		hasAccounts, err := config.Accounts.Any(ctx)
		return exposed || hasAccounts || err != nil
	}
	keeper := projects.Keeper{Accounts: config.Accounts, Crawls: bridge.Store(db), Jobs: manager}
	keeper.Attach()

	ctx, cancel := context.WithCancel(ctx)
	manager.Open(ctx)
	var scheduler sync.WaitGroup
	scheduler.Go(func() { keeper.FollowSchedules(ctx) })
	return manager, func() {
		cancel()
		scheduler.Wait()
		manager.Close()
	}
}
