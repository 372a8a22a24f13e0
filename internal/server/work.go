package server

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"sitegraph/graphdb"
	"sitegraph/internal/base/wait"
	"sitegraph/internal/service/followup"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/service/prepare"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/site"
)

// startWork resumes the crawls that were running when the server last stopped, and starts and follows up scheduled ones.
// It also builds the indexes of crawls that have ended.
// Calling stop waits until the running crawls are stored, so that the next server can resume them.
func startWork(ctx context.Context, db *graphdb.DB, config Config, exposed bool) (service projects.Service, stop func()) {
	manager := jobs.New(db.Library(), config.Limits)
	manager.ConfineAll = func(ctx context.Context) bool {
		hasAccounts, err := config.Accounts.Any(ctx)
		return exposed || hasAccounts || err != nil
	}
	service = projects.Service{Accounts: config.Accounts, Crawls: db.Library().Store(), Jobs: manager}
	service.Attach()

	ctx, cancel := context.WithCancel(ctx)
	manager.Open(ctx)
	var background sync.WaitGroup
	followUps := followup.New(config.Accounts, db.Library(), manager, config.PublicURL)
	background.Go(func() { service.FollowSchedules(ctx, followUps) })
	background.Go(func() { followUps.Run(ctx) })
	background.Go(func() { finishDeletes(ctx, db.Library().Store()) })
	background.Go(func() { prepare.Run(ctx, db.Library()) })
	return service, func() {
		cancel()
		background.Wait()
		manager.Close()
	}
}

// finishDeletes removes what interrupted deletes left, until ctx ends. The app no longer lists such a crawl, so no
// user can delete it again.
func finishDeletes(ctx context.Context, crawls site.Store) {
	for ctx.Err() == nil {
		if err := crawls.FinishDeletes(ctx); err != nil && ctx.Err() == nil {
			slog.Warn("can't finish interrupted deletes", "error", err)
		}
		wait.Sleep(ctx, time.Minute)
	}
}
