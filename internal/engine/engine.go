// Package engine runs crawls. Package crawler is its public face.
//
// One goroutine owns the frontier. It numbers URLs, decides which to request, gives the requests to a pool of
// goroutines, and hands the results in batches to a single writer. What that writer has committed is always enough to
// resume from, so a crawl may be killed at any moment.
package engine

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"sitegraph/internal/crawl/confine"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/library"
)

// Runner crawls into one library. Only Library is required; a server or an importer sets the rest.
type Runner struct {
	Library *library.Library

	// Confine keeps the run away from this machine's files and private networks. A crawl that began confined stays
	// so even when this is nil.
	Confine *confine.Rule
	// Supervisor is the server that runs the crawl. It makes the crawl Served, so that a server resumes it after an
	// interruption.
	Supervisor Supervisor
	// LatePages chooses pages that can only be judged once the site is known. A crawl calls it when it has nothing
	// left to request, and then requests those pages too.
	LatePages func(Site) []site.Entry
	// OutageWait is how long a crawl waits for a closed site before it pauses. Zero means a minute.
	OutageWait time.Duration
}

// Supervisor is told how a run goes.
type Supervisor interface {
	// Created is called when a new crawl has its ID and no page yet. An error ends the run.
	Created(site.Crawl) error
	// Begun is called, from another goroutine, once the run's first batch is stored.
	Begun(site.Crawl)
	// Answered is given each page that was requested, including those of earlier runs, and must return promptly.
	// The hash is 0 for a page of an earlier run, and for a page without text.
	Answered(page site.Record, textHash uint64)
}

// Result names the crawl that was stored.
type Result struct {
	ID string // empty if nothing was
}

// Crawl crawls from start, which is a URL or a folder, and stores the pages as they arrive.
//
// If start leads to no live page, it fails and stores nothing. If ctx ends, the site closes to the crawl or the
// database fails later on, it returns that error along with the Result, and Resume can go on with the crawl.
func (r Runner) Crawl(ctx context.Context, start string, options site.Options) (Result, error) {
	plan, err := newPlan(start, options, r.Confine)
	if err != nil {
		return Result{}, err
	}
	if err := plan.findSince(ctx, r.Library); err != nil {
		return Result{}, err
	}
	plan.Served = r.Supervisor != nil
	c, err := newCrawl(r, plan)
	if err != nil {
		return Result{}, err
	}
	defer c.close()
	if err := c.attach(ctx); err != nil {
		return Result{}, err
	}
	hops, err := c.findHome(ctx)
	if err != nil {
		return Result{}, err
	}
	if err := c.seed(hops); err != nil {
		return Result{}, err
	}
	c.info.StartedAt, c.info.SiteHasImports, plan.Recall = hops[0].result.Started, true, !plan.Fresh
	if c.writer, err = r.Library.Store().Create(ctx, c.describeWithSeeds()); err != nil {
		return Result{}, err
	}
	defer c.writer.Close() // if this fails, the claim ends with the process
	c.claimed = c.writer.Crawl()
	if r.Supervisor != nil {
		if err := r.Supervisor.Created(c.claimed); err != nil {
			return Result{}, err
		}
	}
	return c.run(ctx)
}

// Resume goes on with the crawl that has that ID, or with the newest if the ID is empty. It ends with the pages that
// an unbroken crawl would have.
func (r Runner) Resume(ctx context.Context, id string, options site.ResumeOptions) (Result, error) {
	writer, err := r.claim(ctx, id)
	if err != nil {
		return Result{}, err
	}
	defer writer.Close() // if this fails, the claim ends with the process
	stored := writer.Crawl()
	plan, err := storedPlan(stored, options)
	if err != nil {
		return Result{}, err
	}
	plan.confine(r.Confine)
	plan.Served = r.Supervisor != nil
	if err := cmp.Or(plan.checkLogin(stored.ID), plan.checkFiles()); err != nil {
		return Result{}, err
	}
	c, err := newCrawl(r, plan)
	if err != nil {
		return Result{}, err
	}
	defer c.close()
	if err := c.resume(ctx, writer, options.Retry); err != nil {
		return Result{}, err
	}
	return c.run(ctx)
}

// claim makes this process the only writer of the crawl with that ID, or of the newest if the ID is empty.
func (r Runner) claim(ctx context.Context, id string) (site.Writer, error) {
	stored, err := r.Library.Find(ctx, id)
	if err != nil {
		return nil, err
	}
	return r.Library.Store().Claim(ctx, stored.ID)
}

// run crawls until nothing is left or ctx ends, and then analyses what there is.
func (c *crawl) run(ctx context.Context) (Result, error) {
	id := c.writer.Crawl().ID
	err := c.explore(ctx)
	if err == nil {
		err = c.settle(context.WithoutCancel(ctx), ctx.Err() == nil && c.paused == nil, c.restoresState(ctx))
	}
	result := Result{ID: strconv.FormatInt(int64(id), 10)}
	if err != nil {
		return result, fmt.Errorf("%w; crawl %d is kept as far as it was stored. To go on, use %s %d",
			err, id, option.ResumeCommand, id)
	}
	if c.info.State == site.CrawlPaused || c.unattended {
		return result, cmp.Or(ctx.Err(), c.paused)
	}
	return result, nil
}

// settle ranks the crawl's pages, checks its site's tasks, and stores its final state.
func (c *crawl) settle(ctx context.Context, finished, restore bool) error {
	c.report(Ranking)
	for _, note := range append(c.frontier.omissions(), c.refused.notes()...) {
		c.notes.close(note)
	}
	if finished { // otherwise the store may lack pages that the frontier has
		if err := c.moveFigures(ctx); err != nil {
			return err
		}
	}
	c.frontier = nil // the analysis needs its memory
	c.info.State, c.info.EndedAt = site.CrawlPaused, time.Now()
	if finished {
		c.info.State = site.CrawlFinished
	}
	if c.before != nil && (finished || restore) { // an import neither finishes a crawl nor makes it longer
		c.info.State, c.info.EndedAt = c.before.State, c.before.EndedAt
		if c.info.State == site.CrawlRunning {
			c.info.State = site.CrawlPaused
		}
	}
	c.plan.Served = c.plan.Served && c.info.State == site.CrawlPaused && c.paused == nil
	_, err := c.runner.Library.SettleWith(ctx, c.writer, c.describe(), func(s *snapshot.Snapshot) error {
		return cmp.Or(c.addCauses(ctx, s), s.CheckTasks(ctx))
	})
	return err
}

// addCauses adds notes to a finished crawl that explain why it may have seen so little of its site.
func (c *crawl) addCauses(ctx context.Context, s *snapshot.Snapshot) error {
	if c.info.State != site.CrawlFinished || c.plan.FromFile {
		return nil
	}
	causes, err := c.explain(ctx, s)
	for _, cause := range causes {
		c.notes.close(cause)
	}
	info := c.describe()
	info.Totals = s.Crawl.Totals
	s.Crawl.CrawlInfo = info
	return err
}
