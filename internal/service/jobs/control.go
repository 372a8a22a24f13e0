package jobs

import (
	"cmp"
	"context"
	"fmt"

	"sitegraph/internal/engine"
	"sitegraph/internal/site"
)

// sharedConcurrency keeps one account's crawl from taking all the sockets of a server that others use too.
const sharedConcurrency = 100

// Start begins a crawl, and returns once its start page is stored. From then on it outlives ctx.
func (m *Manager) Start(ctx context.Context, spec Spec) (site.Crawl, error) {
	confined := spec.Confined || m.Confinement(ctx) != nil
	if confined {
		spec.Options.Concurrency = min(spec.Options.Concurrency, sharedConcurrency)
	}
	j := m.newJob(confined)
	j.stored, j.holder = spec.Stored, m.holderOf(ctx, spec.Owner)
	spec.Options.Monitor = j.monitor()
	err := m.launch(j, func() (engine.Result, error) { return j.runner.Crawl(j.ctx, spec.URL, spec.Options) })
	if err != nil {
		return site.Crawl{}, err
	}
	return j.awaitBeginning(ctx)
}

// Resume goes on with a crawl, and returns once it is running. With retry it requests the failed pages again.
func (m *Manager) Resume(ctx context.Context, id site.CrawlID, retry bool, login site.Login) (site.Crawl, error) {
	crawl, err := m.find(ctx, id)
	switch {
	case err != nil:
		return crawl, err
	case crawl.Plan.IsZero():
		return crawl, site.Errorf(site.Conflict, "crawl %d was imported or only partly copied, so it can't be resumed", id)
	case crawl.State == site.CrawlFinished && !retry:
		return crawl, site.Errorf(site.Conflict, "crawl %d has finished; `retry` requests its failed pages again", id)
	}
	j, err := m.resume(ctx, crawl, site.ResumeOptions{Retry: retry, Login: login})
	if err != nil {
		return crawl, err
	}
	return j.awaitBeginning(ctx)
}

func (m *Manager) resume(ctx context.Context, crawl site.Crawl, options site.ResumeOptions) (*job, error) {
	var terms Terms
	if m.Terms != nil {
		var err error
		if terms, err = m.Terms(ctx, crawl); err != nil {
			return nil, err
		}
	}
	plan := crawl.Plan
	if options.Login.User == nil && len(options.Login.Header) == 0 {
		options.Login.User, options.Login.Header = terms.Login.User, terms.Login.Header
	}
	if terms.MaxPages > 0 {
		options.Pace.MaxPages = min(terms.MaxPages, cmp.Or(plan.MaxPages, terms.MaxPages))
	}
	j := m.newJob(terms.Confined || plan.Confined != nil || m.Confinement(ctx) != nil)
	j.id, j.resumed, j.holder = crawl.ID, true, m.holderOf(ctx, terms.Owner)
	options.Monitor = j.monitor()
	return j, m.launch(j, func() (engine.Result, error) { return j.runner.Resume(j.ctx, fmt.Sprint(crawl.ID), options) })
}

// Pause interrupts a crawl until a user resumes it, and returns once its pages so far are ranked.
func (m *Manager) Pause(ctx context.Context, id site.CrawlID) (site.Crawl, error) {
	return m.halt(ctx, id, site.CrawlPaused)
}

// Stop ends a running or paused crawl early, and keeps its pages.
func (m *Manager) Stop(ctx context.Context, id site.CrawlID) (site.Crawl, error) {
	return m.halt(ctx, id, site.CrawlStopped)
}

// halt interrupts a crawl and stores that state. It leaves a crawl alone that has finished or stopped, which may have
// happened a moment before.
func (m *Manager) halt(ctx context.Context, id site.CrawlID, state site.CrawlState) (site.Crawl, error) {
	if err := m.interrupt(ctx, id, state); err != nil {
		return site.Crawl{}, err
	}
	crawl, err := m.find(ctx, id)
	settled := crawl.State == state && !crawl.Plan.Served
	if err != nil || settled || crawl.State == site.CrawlFinished || crawl.State == site.CrawlStopped {
		return crawl, err
	}
	if err := m.storeState(ctx, id, state, "", false); err != nil {
		return crawl, err
	}
	return m.find(ctx, id)
}

// interrupt ends this server's run of a crawl or its import into it, if it has one.
func (m *Manager) interrupt(ctx context.Context, id site.CrawlID, state site.CrawlState) error {
	if err := m.StopImport(ctx, id); err != nil {
		return err
	}
	j := m.job(id)
	if j == nil {
		return nil
	}
	j.cancel(halted(state))
	select {
	case <-j.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Delete removes a crawl, also one that this server is running.
func (m *Manager) Delete(ctx context.Context, id site.CrawlID) error {
	if err := m.interrupt(ctx, id, site.CrawlStopped); err != nil {
		return err
	}
	crawl, err := m.find(ctx, id)
	if err != nil {
		return err
	}
	return m.library.Delete(ctx, crawl)
}
