// Package model holds the schema's types. Their methods answer the fields of the same names, by asking
// package analysis; the schema describes what each means.
package model

import (
	"context"
	"strings"
	"sync"

	"sitegraph/internal/analysis"
)

// Catalog is one request's view of a store. It lists the crawls once, and loads each at most once, so all
// parts of a response agree even while a crawl is being written.
type Catalog struct {
	library *analysis.Library
	crawls  func() ([]*Crawl, error)
}

type catalogKey struct{}

// WithCatalog returns a context for one request.
func WithCatalog(ctx context.Context, library *analysis.Library) context.Context {
	list := func() ([]*Crawl, error) {
		stored, err := library.Store().Crawls(ctx)
		crawls := make([]*Crawl, len(stored))
		for i, crawl := range stored {
			crawls[i] = newCrawl(ctx, library, crawl)
		}
		return crawls, err
	}
	return context.WithValue(ctx, catalogKey{}, &Catalog{library, sync.OnceValues(list)})
}

// CatalogOf returns the request's Catalog.
func CatalogOf(ctx context.Context) *Catalog { return ctx.Value(catalogKey{}).(*Catalog) }

// Crawls lists the crawls, newest first.
func (c *Catalog) Crawls() ([]*Crawl, error) { return c.crawls() }

// Crawl returns the crawl with that ID, the newest without one, or nil.
func (c *Catalog) Crawl(id *string) (*Crawl, error) {
	crawls, err := c.crawls()
	if err != nil {
		return nil, err
	}
	for _, crawl := range crawls {
		if id == nil || crawl.ID() == strings.TrimSpace(*id) {
			return crawl, nil
		}
	}
	return nil, nil
}
