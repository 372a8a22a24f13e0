// Package trend chooses the crawls of a site that can stand side by side. A crawl that was cut short lacks pages that
// the site still has, so plotting or comparing it would show changes that never happened.
package trend

import (
	"cmp"
	"context"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// LeastReadPercent is how many of every hundred pages a crawl must have read to be comparable.
const LeastReadPercent = 99

// History is a store's crawls, and the means to open them.
type History struct {
	Crawls []site.Crawl // of any site, in any order, each with its Site set
	Load   func(context.Context, site.Crawl) (*snapshot.Snapshot, error)
}

// Comparable reports whether a crawl finished, and read at least LeastReadPercent of its pages. Pages that robots.txt
// or a filter left out don't count. Only a crawl that is not known to be complete is loaded.
func (h History) Comparable(ctx context.Context, crawl site.Crawl) (bool, error) {
	if crawl.State != site.CrawlFinished {
		return false, nil
	}
	if crawl.HasCurrentTotals() && crawl.Totals.Complete {
		return true, nil
	}
	s, err := h.Load(ctx, crawl)
	if err != nil {
		return false, err
	}
	wanted := s.Crawl.Totals.PageCount - s.Completeness.LeftOut
	read := wanted
	for _, gap := range s.Completeness.Gaps {
		read -= gap.Count
	}
	return 100*read >= LeastReadPercent*wanted, nil
}

// UpTo returns the comparable crawls of a crawl's site that had its filters and started no later than it did, oldest
// first. If there are more than most, it returns the latest.
func (h History) UpTo(ctx context.Context, last site.Crawl, most int) ([]site.Crawl, error) {
	return h.latest(ctx, most, func(c site.Crawl) bool {
		return c.Site == last.Site && byStart(c, last) <= 0 && sameFilters(c.Plan.Options, last.Plan.Options)
	})
}

// sameFilters reports whether two crawls were told to leave out the same pages. A comparison sets aside the pages that
// one of its crawls did not request, but a trend has only totals, in which a new filter would look like lost pages.
func sameFilters(a, b site.Options) bool {
	return lo.ElementsMatch(a.Include, b.Include) && lo.ElementsMatch(a.Exclude, b.Exclude) &&
		lo.ElementsMatch(a.Extensions, b.Extensions) && a.NoFollow == b.NoFollow
}

// Previous returns the last comparable crawl of a crawl's site that started before it, or nil.
func (h History) Previous(ctx context.Context, next site.Crawl) (*site.Crawl, error) {
	found, err := h.latest(ctx, 1, func(c site.Crawl) bool { return c.Site == next.Site && byStart(c, next) < 0 })
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

// NoPrevious is the error for a crawl that must be compared, and has no Previous.
func NoPrevious(crawl site.Crawl) error {
	return site.Errorf(site.NotFound, "no crawl of this site before crawl %d finished and read at least %d%% of its pages; "+
		"name the crawl to compare with", crawl.ID, LeastReadPercent)
}

func (h History) latest(ctx context.Context, most int, candidate func(site.Crawl) bool) ([]site.Crawl, error) {
	var found []site.Crawl
	for _, crawl := range slices.Backward(slices.SortedFunc(slices.Values(h.Crawls), byStart)) {
		if len(found) >= most || !candidate(crawl) {
			continue
		}
		if ok, err := h.Comparable(ctx, crawl); err != nil {
			return nil, err
		} else if ok {
			found = append(found, crawl)
		}
	}
	slices.Reverse(found)
	return found, nil
}

// byStart goes by time first, since a crawl that is copied in from another store gets a new and higher ID.
func byStart(a, b site.Crawl) int {
	return cmp.Or(a.StartedAt.Compare(b.StartedAt), cmp.Compare(a.ID, b.ID))
}
