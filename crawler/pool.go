package crawler

import (
	"context"

	"sitegraph/internal/fetch"
	"sitegraph/internal/site"
)

// job is a request for a page.
type job struct {
	id      site.PageID
	request fetch.Request
}

// answer is what came of a job.
type answer struct {
	id     site.PageID
	result *fetch.Result
}

// pool runs jobs on goroutines that it keeps, since growing a new one's stack costs a twentieth of a small page.
type pool struct {
	fetch   func(fetch.Request) *fetch.Result
	idle    chan job
	answers chan answer
}

func newPool(ctx context.Context, pages fetch.Fetcher) *pool {
	return &pool{
		fetch: func(request fetch.Request) *fetch.Result { return pages.Fetch(ctx, request) },
		idle:  make(chan job), answers: make(chan answer, spareJobs),
	}
}

// start never waits: the queue decides how many jobs run.
func (p *pool) start(id site.PageID, request fetch.Request) {
	select {
	case p.idle <- job{id, request}:
	default:
		go p.work(job{id, request})
	}
}

func (p *pool) work(next job) {
	for open := true; open; next, open = <-p.idle {
		p.answers <- answer{next.id, p.fetch(next.request)}
	}
}

func (p *pool) close() { close(p.idle) }
