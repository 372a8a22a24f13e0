package engine

import (
	"cmp"
	"context"
	"time"

	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// resume rebuilds the frontier from the stored pages and links, and reconnects to the site if work is left.
func (c *crawl) resume(ctx context.Context, writer site.Writer, retry bool) error {
	stored := writer.Crawl()
	c.frontier.holds = func(n *node) bool { return c.plan.FromFile && n.State == site.Skipped }
	if err := c.restore(ctx, writer, retry); err != nil {
		return err
	}
	c.countIdle(stored)
	if c.plan.FromFile {
		c.frontier.wantImported()
	}
	if c.lacksSitemap(retry) {
		c.plan.SitemapsRead = false
	}
	if c.frontier.queued == 0 && c.plan.SitemapsRead && !c.plan.Recall {
		return nil
	}
	return c.reenter(ctx)
}

// reenter prepares a stored crawl to make requests again.
func (c *crawl) reenter(ctx context.Context) error {
	if err := c.attach(ctx); err != nil {
		return err
	}
	return c.checkEntry(ctx)
}

func (c *crawl) restore(ctx context.Context, writer site.Writer, retry bool) error {
	stored := writer.Crawl()
	c.scope.home, c.writer, c.info = cmp.Or(stored.HomeURL, stored.StartURL), writer, stored.CrawlInfo
	c.claimed = stored
	c.info.State, c.info.EndedAt, c.info.Totals = site.CrawlRunning, time.Time{}, nil
	c.report(Loading)
	if err := c.frontier.restore(ctx, c.runner.Library.Store(), stored.ID, retry); err != nil {
		return err
	}
	for _, seed := range stored.Plan.Seeds {
		c.frontier.addSource(seed.URL, seed.Sources)
	}
	return nil
}

// countIdle adds the time since the last run to the plan's idle time, which does not count as elapsed. A run that was
// killed is taken to have ended with its last response.
func (c *crawl) countIdle(stored site.Crawl) {
	if !stored.EndedAt.IsZero() {
		c.plan.Idle += time.Since(stored.EndedAt)
	} else if c.frontier.lastAnswer > 0 {
		c.plan.Idle += max(0, time.Since(time.Unix(c.frontier.lastAnswer+1, 0)))
	}
}

// describeWithSeeds returns the info that a crawl is created with, so that it can be resumed before its first commit.
func (c *crawl) describeWithSeeds() site.CrawlInfo {
	info := c.describe()
	for n := range c.frontier.all() {
		if n.Sources != 0 {
			info.Plan.Seeds = append(info.Plan.Seeds, site.Seed{URL: c.frontier.url(n), Sources: n.Sources})
		}
	}
	return info
}

// renewSession follows the start URL's redirects again, since the cookies that they set were not stored.
func (c *crawl) renewSession(ctx context.Context) {
	if !c.plan.Cookies {
		return
	}
	pages, url := c.parser(), c.plan.Start
	for hops := 0; hops <= maxRedirects && url != "" && c.scope.internal(url); hops++ {
		url = pages.Fetch(ctx, fetch.Request{URL: url}).Page.Response.RedirectTo
	}
}

func (f *frontier) restore(ctx context.Context, store site.Store, id site.CrawlID, retry bool) error {
	var answered []site.Result
	err := store.Scan(ctx, id, func(page site.Record, links []site.Link) error {
		snapshot.UpgradePage(&page)
		n := f.add(page.Entry)
		n.leftAlone = f.holds(n)
		switch {
		case page.State == site.Queued:
			f.queued++
		case page.State == site.Skipped:
		case retry && worthRetrying(&page):
			f.setState(n, site.Queued, verdict{})
			f.results = append(f.results, site.Result{ID: n.ID})
		case page.State == site.Blocked:
			n.begun = true
		default:
			f.answered(page, 0)
			n.fingerprint = fingerprint(&page.Response)
			f.lastAnswer = max(f.lastAnswer, page.FetchedAt)
			// Only what learn reads is kept, since all of a large crawl's titles would be a burden.
			response := site.Response{
				Status: page.Status, HTML: page.HTML, Noindex: page.Noindex, Canonical: page.Canonical, RedirectTo: page.RedirectTo,
				Nofollow: page.Nofollow, NextPage: page.NextPage,
			}
			answered = append(answered, site.Result{ID: n.ID, Response: response, Links: links})
		}
		return nil
	})
	if err == nil {
		f.replay(answered)
	}
	return err
}

// replay processes the stored results again, as if they had arrived in the order of their page numbers.
func (f *frontier) replay(answered []site.Result) {
	for _, result := range answered {
		f.begin(result.ID, fetch.Page)
	}
	for n := range f.all() {
		n.standing = sourced(n.Sources, n.Recalled)
	}
	for i := range answered {
		n := f.at(answered[i].ID)
		f.traps.filters.classify(n, &f.pages)
		f.learn(n, &answered[i].Response, answered[i].Links, f.storedButtons(answered[i].Links))
		answered[i].Links = nil
		f.propagate(n)
	}
	for n := range f.all() {
		f.judge(n)
	}
}

// storedButtons returns the indexes of the links that act as buttons. It goes by their targets' state, since the links'
// text is not loaded.
func (f *frontier) storedButtons(links []site.Link) (buttons []int) {
	for i, link := range links {
		if link.Kind == site.Anchor && f.at(link.To).Cause == site.CauseAction {
			buttons = append(buttons, i)
		}
	}
	return buttons
}

// worthRetrying reports whether a page of the site may give more at another try.
func worthRetrying(page *site.Record) bool {
	return page.Internal && (page.State == site.Failed || page.Cause == site.CauseRobotsUnread || page.TurnedAway())
}
