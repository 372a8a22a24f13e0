package engine

import (
	"context"
	"sync"

	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
)

// headStartPages and the first sitemap fill a host's congestion window as it is after the start page.
const headStartPages = 2

// headStart holds the requests that were made while the sitemaps were read, so that slow start doesn't wait for those.
// They keep the pace like any other. The frontier knows nothing of them: it decides on every page once the sitemaps
// are read, and a request that it then makes finds its answer waiting.
type headStart struct {
	answers sync.Map // URL -> chan *fetch.Result
	running sync.WaitGroup
}

// takeHeadStart requests the first pages that a new crawl is sure to want. A sitemap may change which pages a page limit
// allows, and a repeat crawl asks conditionally, so those crawls wait.
func (c *crawl) takeHeadStart(ctx context.Context) {
	p, f := c.plan, c.frontier
	if len(c.hops) == 0 || p.NoSitemaps || p.NoFollow || p.MaxPages > 0 || p.SinceKey != "" || p.Render || p.Folder != "" {
		return
	}
	for id, left := 0, headStartPages; id < f.known && left > 0; id++ {
		n := f.at(site.PageID(id))
		if n.State == site.Queued && n.lane == linkedLane && f.modeOf(n) == fetch.Page && !f.lastVerdict(n).skips() {
			c.headStart.request(ctx, c.requests, f.url(n))
			left--
		}
	}
}

func (h *headStart) request(ctx context.Context, requests fetch.Fetcher, url string) {
	answer := make(chan *fetch.Result, 1)
	h.answers.Store(url, answer)
	h.running.Go(func() { answer <- requests.Fetch(ctx, fetch.Request{URL: url}) })
}

// wrap returns a Fetcher that gives each early answer once, and passes all other requests on.
func (h *headStart) wrap(requests fetch.Fetcher) fetch.Fetcher {
	return fetch.Func(func(ctx context.Context, req fetch.Request) *fetch.Result {
		if req.Mode != fetch.Page || req.Probe {
			return requests.Fetch(ctx, req)
		}
		answer, early := h.answers.LoadAndDelete(req.URL)
		if !early {
			return requests.Fetch(ctx, req)
		}
		select {
		case result := <-answer.(chan *fetch.Result):
			return result
		case <-ctx.Done():
			return &fetch.Result{Err: ctx.Err()}
		}
	})
}
