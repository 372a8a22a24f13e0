package report

import (
	"context"
	"time"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/trend"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

const trendCrawls = 8

// The edges of a trend's plot, within the viewBox that the template gives it.
const (
	trendLeft, trendRight = 18, 322
	trendTop, trendBottom = 20, 78
)

// Loader opens another crawl of the same store.
type Loader func(context.Context, site.Crawl) (*snapshot.Snapshot, error)

// history is the key figures of the site's latest comparable crawls.
type history struct {
	Count       int
	First, Last time.Time
	Series      []series
}

type series struct {
	Title  string
	Points []point
}

type point struct {
	spot
	Value int
}

// newHistory returns nil unless there are two crawls to plot.
func newHistory(ctx context.Context, s *snapshot.Snapshot, load Loader, rules query.Rules, withOrphans bool) (*history, error) {
	if load == nil {
		return nil, nil
	}
	stored, err := s.SiteCrawls(ctx)
	if err != nil {
		return nil, err
	}
	crawls, err := trend.History{Crawls: stored, Load: load}.UpTo(ctx, s.Crawl, trendCrawls)
	if err != nil || len(crawls) < 2 {
		return nil, err
	}
	all := make([]*site.KeyFigures, len(crawls))
	for i, crawl := range crawls {
		if all[i], err = figuresOf(ctx, load, crawl, s.Model(), rules); err != nil {
			return nil, err
		}
	}
	h := &history{Count: len(crawls), First: crawls[0].StartedAt, Last: crawls[len(crawls)-1].StartedAt}
	h.add("Working pages", all, func(f *site.KeyFigures) int { return f.Live })
	if withOrphans {
		h.add("Orphans", all, func(f *site.KeyFigures) int { return f.Orphans })
	}
	h.add("Deep pages", all, func(f *site.KeyFigures) int { return f.Deep })
	h.add("Broken links", all, func(f *site.KeyFigures) int { return f.BrokenLinks })
	return h, nil
}

func figuresOf(ctx context.Context, load Loader, crawl site.Crawl, model snapshot.Model, rules query.Rules) (*site.KeyFigures, error) {
	s, err := load(ctx, crawl)
	if err == nil {
		s, err = s.WithModel(model) // A rule may name the rank.
	}
	if err != nil {
		return nil, err
	}
	return keyFigures(ctx, s, rules)
}

// add plots one figure from zero up, so that a small change looks small.
func (h *history) add(title string, all []*site.KeyFigures, figure func(*site.KeyFigures) int) {
	values := lo.Map(all, func(f *site.KeyFigures, _ int) int { return figure(f) })
	x := scale(0, float64(len(values)-1), trendLeft, trendRight)
	y := scale(0, float64(max(1, lo.Max(values))), trendBottom, trendTop)
	points := lo.Map(values, func(value, i int) point { return point{spot{x(float64(i)), y(float64(value))}, value} })
	h.Series = append(h.Series, series{title, points})
}
