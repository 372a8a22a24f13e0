package snapshot

import (
	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/artifact"
)

// Artifacts returns the set of what is derived from the snapshot. Its rank models share the set, so an artifact that
// depends on ranks, or that points to pages, has the model among its parameters.
func (s *Snapshot) Artifacts() *artifact.Set { return s.artifacts }

// Bytes returns an estimate for an artifact that takes that many bytes for each of the snapshot's pages.
func (s *Snapshot) Bytes(perPage int64) int64 { return perPage * int64(s.Len()) }

// IsLarge reports whether an answer that takes a few passes over the crawl is slow enough to be worth a file.
func (s *Snapshot) IsLarge() bool { return s.nodeIDs.Len() >= 20_000 }

// IDsOf returns the IDs of some pages, which is how a file names them.
func IDsOf(pages []*site.Page) []site.PageID {
	return lo.Map(pages, func(page *site.Page, _ int) site.PageID { return page.ID })
}

// PagesAt returns the pages with those IDs.
func (s *Snapshot) PagesAt(ids []site.PageID) []*site.Page {
	return lo.Map(ids, func(id site.PageID, _ int) *site.Page { return s.At(id) })
}

// Memo keeps a quick result under the snapshot's model.
func Memo[V any](s *Snapshot, name string, params any, perPage int64, compute func() V) V {
	return artifact.Memo(s.artifacts, name, []any{s.model, params}, s.Bytes(perPage), compute)
}
