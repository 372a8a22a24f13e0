package copytext

import (
	"context"
	"slices"
	"sync"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// A Counter finds the blocks that many pages repeat. Any pass over the documents of its Pages can feed it.
type Counter struct {
	Pages []*site.Page // in URL order

	snap  *snapshot.Snapshot
	found *Reader

	mu sync.Mutex
	// keys holds those of each page's distinct blocks, by their last byte, so that growing and sorting them takes little
	// memory at a time.
	keys [256][]terms.Key
}

// NewCounter returns an empty Counter.
func NewCounter(s *snapshot.Snapshot) *Counter {
	// A list's further pages repeat the introduction of its first, which is copy all the same.
	pages := slices.DeleteFunc(s.LivePages(), func(page *site.Page) bool {
		return !snapshot.HasOwnText(page) || page.Type() == site.Pagination
	})
	return &Counter{Pages: pages, snap: s, found: &Reader{openings: make([]terms.Key, len(opening{})*s.Len())}}
}

// Add reads the blocks that a page alone shows to be copy. Different pages may be added at the same time.
func (c *Counter) Add(page *site.Page, document *site.Document) {
	keys := make([]terms.Key, 0, len(document.Blocks))
	isOwn := !page.Type().IsList() && page.Type() != site.Home // those may open with an excerpt of another page
	for i := range new(Reader).Blocks(page, document) {
		if keys = append(keys, blockKey(document, i)); isOwn {
			c.found.openingOf(page.ID).add(document, i)
		}
	}
	terms.Sort(keys)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, k := range slices.Compact(keys) {
		c.keys[byte(k)] = append(c.keys[byte(k)], k)
	}
}

// Keep makes what the Counter has found the snapshot's Reader, so that Open needs no pass of its own. All its Pages must
// have been added.
func (c *Counter) Keep(ctx context.Context) {
	artifact.Put(ctx, c.snap.Artifacts(), spec(c.snap), c.reader())
}

func (c *Counter) reader() *Reader {
	var repeated []terms.Key
	for _, keys := range c.keys {
		repeated = append(repeated, terms.Repeated(keys, c.snap.TemplatePages())...)
	}
	return newReader(repeated, c.found.openings)
}
