package model

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site/rule"
	"sitegraph/internal/site/sitedata"
	"sitegraph/internal/snapshot/query"
)

// SiteCheck is a check as one site has it.
type SiteCheck struct {
	Current, Standard *Check
	Ignore            []string
	Changed           bool
}

func (s *Site) data(ctx context.Context) sitedata.Site {
	return sitedata.Of(CatalogOf(ctx).library.Store(), s.listed.ID)
}

// siteOf returns the site of the crawl with that ID, or of the newest without one. It does not load the crawl.
func (c *Catalog) siteOf(ctx context.Context, id *string) (*Site, error) {
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	stored, err := view.Crawl(id)
	if err != nil {
		return nil, err
	}
	return c.newCrawl(ctx, stored).Site(ctx)
}

// Checks returns the catalogue with the site's settings.
func (s *Site) Checks(ctx context.Context) ([]*SiteCheck, error) {
	saved, err := audit.Saved(ctx, s.data(ctx))
	if err != nil {
		return nil, err
	}
	catalogue, err := saved.Catalogue()
	return lo.Map(catalogue, func(check *audit.Check, i int) *SiteCheck {
		own, changed := lo.Find(saved.Checks, func(c audit.CheckSettings) bool { return c.Check == check.Name })
		return &SiteCheck{&Check{checkTable.row(check)}, &Check{checkTable.row(audit.Checks[i])}, own.Ignore, changed}
	}), err
}

// Ignore returns the patterns that all of the site's checks ignore.
func (s *Site) Ignore(ctx context.Context) ([]string, error) {
	saved, err := audit.Saved(ctx, s.data(ctx))
	return saved.Ignore, err
}

// SaveCheck saves the settings of one check for the site of a crawl.
func (c *Catalog) SaveCheck(ctx context.Context) (*Site, error) {
	var args struct {
		Settings audit.CheckSettings
		Crawl    *string
	}
	if err := decode(ctx, &args); err != nil {
		return nil, err
	}
	own, err := c.siteOf(ctx, args.Crawl)
	if err != nil {
		return nil, err
	}
	return own, audit.SaveCheck(ctx, own.data(ctx), args.Settings)
}

// SaveIgnored saves the patterns that every check ignores for the site of a crawl.
func (c *Catalog) SaveIgnored(ctx context.Context, patterns []string, crawl *string) (*Site, error) {
	own, err := c.siteOf(ctx, crawl)
	if err != nil {
		return nil, err
	}
	return own, audit.SaveIgnored(ctx, own.data(ctx), patterns)
}

// TrySegment applies a rule to the crawl, and saves nothing.
func (c *Crawl) TrySegment(ctx context.Context, rule string) (*Segment, error) {
	snap, err := c.load()
	if err != nil {
		return nil, err
	}
	tried, err := query.TrySegment(ctx, snap, rule)
	if err != nil {
		return nil, err
	}
	return newSegment(tried), nil
}

// RuleFields lists what a rule may name.
func (c *Crawl) RuleFields() []rule.Field {
	return slices.Concat(rule.Fields(), rule.CustomFields(c.CustomNames()))
}
