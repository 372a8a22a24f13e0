package model

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/internal/snapshot/query"
)

var (
	crawlTable  = declare("Crawl", site.CrawlFields)
	totalFields = []string{"complete", "pageCount", "linkCount"}
)

// Crawl is a stored crawl, which is loaded only if a field needs its pages.
type Crawl struct {
	Row
	stored site.Crawl
	model  string // the name of its rank model, if the query gave one
	load   func() (*snapshot.Snapshot, error)
}

func (c *Catalog) newCrawl(ctx context.Context, stored site.Crawl) *Crawl {
	crawl := &Crawl{stored: stored}
	crawl.value = crawl.field
	crawl.load = sync.OnceValues(func() (*snapshot.Snapshot, error) {
		snap, err := c.library.Load(ctx, stored)
		if err != nil {
			return nil, err
		}
		return snap, c.reserve(snap)
	})
	return crawl
}

func (c *Crawl) field(_ context.Context, field string) (any, error) {
	if c.stored.HasCurrentTotals() || !slices.Contains(totalFields, field) {
		return crawlTable[field](c.stored), nil
	}
	snap, err := c.load()
	if err != nil {
		return nil, err
	}
	return crawlTable[field](snap.Crawl), nil
}

// ID returns the crawl's number in its store.
func (c *Crawl) ID() string { return strconv.FormatInt(int64(c.stored.ID), 10) }

// HomeURL returns where the start URL's redirects end.
func (c *Crawl) HomeURL() string { return cmp.Or(c.stored.HomeURL, c.stored.StartURL) }

// Notes returns what the crawler had to tell.
func (c *Crawl) Notes() []string { return c.stored.Notes }

// Warnings says why the crawl's results may be wrong.
func (c *Crawl) Warnings() ([]string, error) {
	snap, err := c.load()
	if err != nil {
		return nil, err
	}
	return question.OrphanWarnings(snap), nil
}

// Builds lists the crawl's artifacts that are being built.
func (c *Crawl) Builds(ctx context.Context) []artifact.Build {
	return CatalogOf(ctx).library.Artifacts().Builds(c.stored)
}

// Gap is one reason why a crawl is incomplete.
type Gap struct {
	Reason    string
	Count     int
	Example   *Page
	Retryable bool
}

// Gaps lists what makes the crawl incomplete.
func (c *Crawl) Gaps() ([]Gap, error) {
	snap, err := c.load()
	if err != nil {
		return nil, err
	}
	examples := newGroup[*site.Page](snap)
	return lo.Map(snap.Completeness.Gaps, func(gap snapshot.Gap, _ int) Gap {
		return Gap{gap.Reason, gap.Count, newPage(examples, gap.Example), gap.Passing}
	}), nil
}

// Summary is a crawl in figures.
type Summary struct {
	LiveCount, IndexableCount, RedirectCount int
	ExternalCount, AssetCount, EdgeCount     int
	OrphanCount, DeepCount                   int
	BrokenPageCount, BrokenLinkCount         int
	ComponentCount, LargestComponent         int
	NotIndexable                             bool

	ByState  []StateCount
	ByStatus []StatusCount
	ByDepth  []DepthCount
}

// StateCount is how many pages are in a state.
type StateCount struct {
	State string
	Count int
}

// StatusCount is how many pages have a status.
type StatusCount struct{ Status, Count int }

// DepthCount is how many live pages have a depth.
type DepthCount struct{ Depth, Count int }

// summarised returns the pages that the arguments where and segment choose.
func summarised(ctx context.Context, snap *snapshot.Snapshot) (query.Pattern, error) {
	var selection query.Selection
	if err := decode(ctx, &selection); err != nil || selection.IsZero() {
		return nil, err
	}
	rules, err := selection.Rules(ctx, snap)
	if err != nil {
		return nil, err
	}
	return rules.Choose(ctx, snap)
}

// Summary returns the crawl's figures.
func (c *Crawl) Summary(ctx context.Context) (*Summary, error) {
	snap, err := c.load()
	if err != nil {
		return nil, err
	}
	chosen, err := summarised(ctx, snap)
	if err != nil {
		return nil, err
	}
	orphans, orphansErr := query.Orphans(snap, false, query.Order{})
	deep, deepErr := query.Deep(snap, query.DefaultMinDepth, false, query.Order{})
	s := query.SummariseAmong(snap, chosen)
	return &Summary{
		LiveCount: s.Live, IndexableCount: s.Indexable, RedirectCount: s.Redirects,
		ExternalCount: s.External, AssetCount: s.Assets, EdgeCount: s.Edges,
		OrphanCount: len(chosen.Keep(orphans.Pages)), DeepCount: len(chosen.Keep(deep.Pages)),
		BrokenPageCount: len(s.Broken), BrokenLinkCount: s.BrokenLinks,
		ComponentCount: s.Components, LargestComponent: s.LargestComponent, NotIndexable: s.NotIndexable,

		ByState:  lo.Map(s.ByState, func(t query.Tally[site.PageState], _ int) StateCount { return StateCount{t.Value.String(), t.Count} }),
		ByStatus: lo.Map(s.ByStatus, func(t query.Tally[int], _ int) StatusCount { return StatusCount{t.Value, t.Count} }),
		ByDepth:  lo.Map(s.ByDepth, func(t query.Tally[int], _ int) DepthCount { return DepthCount{t.Value, t.Count} }),
	}, cmp.Or(orphansErr, deepErr)
}
