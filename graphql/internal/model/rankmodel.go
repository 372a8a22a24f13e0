package model

import (
	"sync"

	"sitegraph/internal/analysis"
)

// WithModel returns the crawl under the rank model of that name, or itself without one. A nil crawl gives nil.
func (c *Crawl) WithModel(name *string) *Crawl {
	if c == nil || name == nil {
		return c
	}
	ranked := *c
	ranked.source, ranked.model = &ranked, *name
	ranked.load = sync.OnceValues(func() (*analysis.Snapshot, error) {
		snapshot, err := c.load()
		if err != nil {
			return nil, err
		}
		return snapshot.WithModel(enum[analysis.Model](analysis.ModelNames, *name))
	})
	return &ranked
}
