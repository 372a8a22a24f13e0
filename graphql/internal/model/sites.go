package model

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/service/access"
	"sitegraph/internal/site"
)

// Site is what outlasts crawls.
type Site struct {
	ID, Name   string
	Project    *Project
	CrawlCount int

	listed *access.Site
}

// SiteImport is a site's latest import of one kind.
type SiteImport struct {
	Kind, ImportedAt string
	PageCount        int
}

func newSite(view *access.View, listed *access.Site) *Site {
	return &Site{
		ID: string(listed.ID), Name: listed.Name(), Project: newProject(view, listed.Project), CrawlCount: len(listed.Crawls),
		listed: listed,
	}
}

// Sites lists the sites, by name.
func (c *Catalog) Sites() ([]*Site, error) {
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	listed, err := view.Sites()
	sites := make([]*Site, len(listed))
	for i := range listed {
		sites[i] = newSite(view, listed[i])
	}
	return sites, err
}

// Site returns the site that the crawl is of.
func (c *Crawl) Site(ctx context.Context) (*Site, error) {
	sites, err := CatalogOf(ctx).Sites()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(sites, func(s *Site) bool { return s.has(c) }); i >= 0 {
		return sites[i], nil
	}
	return nil, site.Errorf(site.NotFound, "crawl %s has been deleted", c.ID())
}

func (s *Site) has(crawl *Crawl) bool {
	return slices.ContainsFunc(s.listed.Crawls, func(own site.Crawl) bool { return own.Key == crawl.stored.Key })
}

// Crawls lists the site's crawls, newest first.
func (s *Site) Crawls(ctx context.Context) ([]*Crawl, error) {
	crawls, err := CatalogOf(ctx).Crawls()
	return slices.DeleteFunc(slices.Clone(crawls), func(c *Crawl) bool { return !s.has(c) }), err
}

// SegmentNames lists the names of the site's segments.
func (s *Site) SegmentNames(ctx context.Context) ([]string, error) {
	segments, err := s.data(ctx).Segments(ctx)
	return lo.Map(segments, func(segment site.Segment, _ int) string { return segment.Name }), err
}

// Imports lists the site's latest import of each kind.
func (s *Site) Imports(ctx context.Context) ([]*SiteImport, error) {
	stored, err := s.data(ctx).Imports(ctx)
	imports := make([]*SiteImport, len(stored))
	for i, one := range stored {
		imports[i] = &SiteImport{Kind: string(one.Kind), ImportedAt: site.Timestamp(one.At), PageCount: one.PageCount}
	}
	return imports, err
}

// DeleteSite removes a site with its crawls and data, and returns its ID.
func (c *Catalog) DeleteSite(ctx context.Context, id string) (string, error) {
	if c.service.Jobs == nil {
		return "", errCrawlsNeedServer
	}
	view, err := c.View()
	if err != nil {
		return "", err
	}
	deleted, err := view.Site(id)
	if err != nil {
		return "", err
	}
	return id, c.service.DeleteSite(ctx, c.library, deleted)
}
