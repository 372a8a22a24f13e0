package analysis

import (
	"context"
	"slices"

	"sitegraph/internal/site"
)

// BrokenLinks lists those of the links that Summary counts as broken which match the filter.
func (s *Snapshot) BrokenLinks(ctx context.Context, filter LinkFilter, order Order) ([]LinkRef, error) {
	filter.Broken, filter.Kinds = new(true), []site.LinkKind{site.Anchor, site.Redirect}
	refs, err := s.Links(ctx, filter, order)
	return slices.DeleteFunc(refs, func(ref LinkRef) bool { return s.pages[ref.From].Measures == nil }), err
}
