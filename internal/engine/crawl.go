package engine

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"sitegraph/internal/base/wait"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/crawl/fleet"
	"sitegraph/internal/crawl/render"
	"sitegraph/internal/site"
)

// A batch is committed when it is this large or this old.
const (
	batchResults  = 500
	batchBytes    = 16 << 20
	batchInterval = 500 * time.Millisecond
)

// The activities that a run reports before and after it requests pages.
const (
	Loading = "loading the crawl"
	Ranking = "ranking"
)

// stopGrace is how long an interrupted crawl waits for a store that is behind.
const stopGrace = 2 * time.Second

// crawl is one run of the crawler: a new crawl, a resume or an import. It ties together the plan, the frontier, the
// stack of fetchers and the store's writer. Its fields belong to the goroutine that owns the frontier, unless their
// types say that they are safe for concurrent use.
type crawl struct {
	runner   Runner
	plan     *plan
	scope    *scope
	frontier *frontier
	notes    *notes

	hops       []hop // from the start URL to the home, if this run found that
	alternates alternates
	sessions   *sessions

	watch        *watch
	doubtedUntil time.Time // refusals before this may have been an outage that was over when it was examined
	paused       error     // why the site could not be crawled to the end

	loopNoted bool // one example of a redirect loop that the flags made is enough

	transport *http.Transport
	files     fetch.Files
	robots    *fetch.Robots
	requests  fetch.Fetcher // gives pages that are not yet parsed
	login     *fetch.Login
	headStart headStart

	browser   *render.Browser // nil unless this process renders the pages
	resources fetch.Fetcher   // answers that browser's requests
	refused   refusals

	workers     *fleet.Coordinator // nil unless workers fetch the pages
	workerLogin atomic.Bool        // a worker has secrets for the site

	before     *site.CrawlInfo // the crawl's state before an import; nil in other runs
	unattended bool            // see Extension
	claimed    site.Crawl      // as it was when this run began; while pages are requested, only write may ask the writer
	writer     site.Writer
	info       site.CrawlInfo
	batches    chan<- site.Batch
}

func newCrawl(runner Runner, plan *plan) (*crawl, error) {
	scope, err := newScope(plan)
	if err != nil {
		return nil, err
	}
	c := &crawl{
		plan: plan, scope: scope, frontier: newFrontier(scope), runner: runner,
		notes: &notes{lasting: plan.Warnings, tell: plan.Monitor.Warn},
		info:  site.CrawlInfo{Folder: plan.Folder != ""},
		watch: newWatch(scope), alternates: alternates{},
	}
	c.sessions = newSessions(scope, c.notes.warn)
	if runner.Supervisor != nil {
		c.frontier.answered = runner.Supervisor.Answered
	}
	return c, c.connect()
}

func (c *crawl) close() {
	c.transport.CloseIdleConnections()
	if c.browser != nil {
		c.browser.Close()
	}
	if c.workers != nil {
		c.workers.Close()
	}
}

// describe returns the crawl's info as it should be stored now.
func (c *crawl) describe() site.CrawlInfo {
	lasting, closing := c.notes.all()
	c.plan.Warnings, c.plan.Sessions = lasting, c.sessions.known()
	info := c.info
	info.StartURL, info.HomeURL = c.plan.Start, c.scope.home
	info.Plan, info.Notes = c.plan.Stored(), slices.Concat(lasting, closing)
	return info
}

func (c *crawl) report(activity string) {
	if tell := c.plan.Monitor.Progress; tell != nil {
		tell(site.Progress{Done: c.frontier.done, Queued: c.frontier.queued, Errors: c.frontier.errors, Activity: activity})
	}
}

// explore reads the sitemaps and requests pages until none is left, ctx ends or the site closes.
// It fails only if the store does.
func (c *crawl) explore(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	batches, written := make(chan site.Batch, 1), make(chan error)
	go func() { written <- c.write(ctx, batches, stop) }()
	c.batches = batches

	err := c.findImports(ctx)
	c.flush(new(c.describe()))
	if err == nil {
		err = c.requestAll(ctx)
	}
	c.flush(nil)
	close(batches)
	err = cmp.Or(<-written, err)
	c.plan.SitemapsRead = c.writer.Crawl().Plan.SitemapsRead // their batch may have been dropped
	c.plan.Recall = c.writer.Crawl().Plan.Recall
	return err
}

// requestAll starts with the pages that links and sitemaps lead to. Those from visitors' files and from the site's
// earlier imports come later, since only the site's own URLs show which of them are public.
func (c *crawl) requestAll(ctx context.Context) error {
	ctx, callOff := context.WithCancel(ctx)
	defer c.headStart.running.Wait()
	defer callOff()
	c.takeHeadStart(ctx)
	if err := c.takeSitemaps(ctx); err != nil {
		return err
	}
	c.paused = c.requestPages(ctx)
	if c.addLatePages(ctx) {
		c.paused = c.requestPages(ctx)
	}
	added, err := c.recall(ctx)
	if added {
		c.paused = c.requestPages(ctx)
	}
	return err
}

// write commits batches in order. After a failure it stops the crawl and drops the remaining batches, whose pages a
// resume requests again. It also drops what is left stopGrace after ctx ends, except the first batch, which holds the
// seeds.
func (c *crawl) write(ctx context.Context, batches <-chan site.Batch, stop func()) error {
	err := c.writer.Commit(context.WithoutCancel(ctx), <-batches)
	if err != nil {
		stop()
	} else if c.runner.Supervisor != nil {
		c.runner.Supervisor.Begun(c.writer.Crawl())
	}
	grace, giveUp := wait.Grace(ctx, stopGrace)
	defer giveUp()
	for batch := range batches {
		if err != nil || grace.Err() != nil {
			continue
		}
		if failure := c.writer.Commit(grace, batch); failure != nil && grace.Err() == nil {
			err = failure
			stop()
		}
	}
	return err
}

// flush hands the frontier's changes to the writer. It waits while the writer is behind, which slows the crawl.
func (c *crawl) flush(info *site.CrawlInfo) {
	batch := c.frontier.takeChanges()
	if batch.Info = info; info != nil || len(batch.Entries) > 0 {
		c.batches <- batch
	}
}

func (c *crawl) flushIfFull() {
	if len(c.frontier.results) >= batchResults || c.frontier.resultBytes >= batchBytes {
		c.flush(nil)
	}
}
