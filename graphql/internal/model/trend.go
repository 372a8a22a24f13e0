package model

import (
	"cmp"
	"context"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/trend"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

const (
	defaultTrend = 8
	longestTrend = 100
)

// history is the crawls of one site, as a request sees them.
type history struct {
	trend.History
	crawls map[string]*Crawl // by key
	own    site.Crawl        // the one that was asked, with its Site set
}

func (c *Crawl) history(ctx context.Context) (*history, error) {
	own, err := c.Site(ctx)
	if err != nil {
		return nil, err
	}
	crawls, err := own.Crawls(ctx)
	h := &history{own: c.stored, crawls: lo.KeyBy(crawls, func(one *Crawl) string { return one.stored.Key })}
	h.own.Site, h.Crawls = own.listed.ID, own.listed.Crawls
	h.Load = func(_ context.Context, crawl site.Crawl) (*snapshot.Snapshot, error) {
		return h.crawls[crawl.Key].load()
	}
	return h, err
}

// underModelOf returns the crawl under the rank model that the query chose for another.
func (c *Crawl) underModelOf(other *Crawl) *Crawl { return c.WithModel(lo.EmptyableToPtr(other.model)) }

// Comparable reports whether the crawl read enough to stand in a trend.
func (c *Crawl) Comparable(ctx context.Context) (bool, error) {
	h, err := c.history(ctx)
	if err != nil {
		return false, err
	}
	return h.Comparable(ctx, h.own)
}

// Previous returns the crawl that this one is compared with by default, or nil.
func (c *Crawl) Previous(ctx context.Context) (*Crawl, error) {
	h, err := c.history(ctx)
	if err != nil {
		return nil, err
	}
	previous, err := h.Previous(ctx, h.own)
	if previous == nil {
		return nil, err
	}
	return h.crawls[previous.Key].underModelOf(c), nil
}

// Trend lists the site's latest comparable crawls up to this one, oldest first.
func (c *Crawl) Trend(ctx context.Context, last *int) ([]*Crawl, error) {
	most := valueOr(last, defaultTrend)
	if most < 0 || most > longestTrend {
		return nil, site.Errorf(site.Invalid, "`last` must be from 0 to %d, not %d", longestTrend, most)
	}
	h, err := c.history(ctx)
	if err != nil {
		return nil, err
	}
	crawls, err := h.UpTo(ctx, h.own, most)
	return lo.Map(crawls, func(one site.Crawl, _ int) *Crawl { return h.crawls[one.Key].underModelOf(c) }), err
}

// CrawlSetup is how a crawl was started.
type CrawlSetup struct {
	URL      string
	HadLogin bool

	crawl *Crawl
}

// Setup returns how the crawl was started, or nil if no crawler made it.
func (c *Crawl) Setup() *CrawlSetup {
	plan := c.stored.Plan
	if plan.IsZero() || plan.FromFile {
		return nil
	}
	return &CrawlSetup{URL: cmp.Or(plan.Folder, plan.Start), HadLogin: len(plan.Logins) > 0, crawl: c}
}

// Options returns the crawl's options. Its plan lacks the further start pages and the listed URLs, which are stored
// only as pages.
func (c *CrawlSetup) Options() (map[string]any, error) {
	s, err := c.crawl.load()
	if err != nil {
		return nil, err
	}
	plan := c.crawl.stored.Plan
	options := plan.Options
	options.Starts, options.URLs = nil, nil
	for page := range s.All() {
		given := page.Sources() &^ page.Recalled()
		if given.Has(site.FromStart) && page.URL() != plan.Start {
			options.Starts = append(options.Starts, page.URL())
		}
		if given.Has(site.FromList) && page.Figures() == nil {
			options.URLs = append(options.URLs, page.URL())
		}
	}
	return showOptions(options), nil
}
