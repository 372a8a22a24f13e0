// Package prepare builds the indexes of each site's newest crawl before anyone asks for them.
package prepare

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/duplicates"
	"sitegraph/internal/analysis/mention"
	"sitegraph/internal/analysis/search"
	"sitegraph/internal/analysis/structure"
	"sitegraph/internal/base/wait"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/internal/snapshot/library"
)

// interval is how often the store is asked for its crawls, which other processes make too.
const interval = 5 * time.Second

// steps build the indexes, in the order in which people tend to need them.
var steps = []func(context.Context, *snapshot.Snapshot) error{
	func(ctx context.Context, s *snapshot.Snapshot) error {
		return errorOf(audit.Overview(ctx, s, audit.Settings{}))
	},
	func(ctx context.Context, s *snapshot.Snapshot) error { return errorOf(mention.Open(ctx, s)) },
	search.Prepare,
	func(ctx context.Context, s *snapshot.Snapshot) error { return errorOf(structure.Clusters(ctx, s)) },
	func(ctx context.Context, s *snapshot.Snapshot) error {
		return errorOf(duplicates.Find(ctx, s, duplicates.DefaultThreshold))
	},
}

func errorOf[T any](_ T, err error) error { return err }

// A preparer remembers which commits it has tried. It tries each once, so crawls that don't fit the cache together are
// not built in turn for ever.
type preparer struct {
	library *library.Library
	tried   map[string]bool
}

// Run prepares crawls as they end, until ctx ends.
func Run(ctx context.Context, crawls *library.Library) {
	p := &preparer{library: crawls}
	for wait.Sleep(ctx, interval) {
		for p.prepareNext(ctx) {
		}
	}
}

// prepareNext prepares the newest crawl that is due, and reports whether there was one.
func (p *preparer) prepareNext(ctx context.Context) bool {
	crawls, err := p.newest(ctx)
	if err != nil {
		return false // Requests report a store that is down, and the next round asks again.
	}
	commits := lo.Map(crawls, func(crawl site.Crawl, _ int) string { return artifact.Commit(crawl) })
	p.tried = lo.PickByKeys(p.tried, commits)
	next := slices.IndexFunc(commits, func(commit string) bool { return !p.tried[commit] })
	if next < 0 {
		return false
	}
	p.tried[commits[next]] = true
	if err := p.prepare(ctx, crawls[next]); err != nil && ctx.Err() == nil && site.CodeOf(err) != site.NotFound {
		slog.Warn("can't build a crawl's indexes ahead", "crawl", crawls[next].ID, "error", err)
	}
	return ctx.Err() == nil
}

// newest lists the newest crawl of each site among those that have ended, newest first.
func (p *preparer) newest(ctx context.Context) ([]site.Crawl, error) {
	crawls, err := p.library.Store().Crawls(ctx)
	if err != nil {
		return nil, err
	}
	if err := p.library.Register().Bind(ctx, crawls); err != nil {
		return nil, err
	}
	crawls = slices.DeleteFunc(crawls, func(c site.Crawl) bool { return c.State != site.CrawlFinished && c.State != site.CrawlStopped })
	return lo.UniqBy(crawls, func(c site.Crawl) site.SiteID { return c.Site }), nil
}

// prepare opens the crawl anew for each step, since it may have changed or gone while requests came first.
func (p *preparer) prepare(ctx context.Context, crawl site.Crawl) error {
	for _, step := range steps {
		err := p.library.Artifacts().Ahead(ctx, func(ctx context.Context) error {
			now, err := p.library.Find(ctx, fmt.Sprint(crawl.ID))
			if err != nil || now.Revision != crawl.Revision || now.State != crawl.State {
				return err
			}
			s, err := p.library.Load(ctx, now)
			if err != nil {
				return err
			}
			return step(ctx, s)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
