package query

import (
	"context"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// IsLinkText reports whether a field of a link, named in any letter case, must be read from the store.
func IsLinkText(field string) bool { return slices.Contains(textFields, strings.ToLower(field)) }

// InlinksOfEach gives what Links gives for each of those distinct pages as the filter's To, but shares the
// reads from the store among them.
func InlinksOfEach(ctx context.Context, s *snapshot.Snapshot, pages []*site.Page, filter LinkFilter, order Order) (
	map[site.PageID][]snapshot.LinkRef, error,
) {
	refs := lo.FlatMap(pages, func(page *site.Page, _ int) []snapshot.LinkRef { return s.Inlinks(page) })
	return groupLinks(ctx, s, refs, filter, order, func(ref snapshot.LinkRef) site.PageID { return s.Link(ref).To })
}

// OutlinksOfEach is like InlinksOfEach, for each page as the filter's From.
func OutlinksOfEach(ctx context.Context, s *snapshot.Snapshot, pages []*site.Page, filter LinkFilter, order Order) (
	map[site.PageID][]snapshot.LinkRef, error,
) {
	refs := slices.Collect(linksFrom(pages))
	return groupLinks(ctx, s, refs, filter, order, func(ref snapshot.LinkRef) site.PageID { return ref.From })
}

// groupLinks takes over refs.
func groupLinks(ctx context.Context, s *snapshot.Snapshot, refs []snapshot.LinkRef, filter LinkFilter, order Order,
	groupOf func(snapshot.LinkRef) site.PageID,
) (map[site.PageID][]snapshot.LinkRef, error) {
	if filter.ReadsText() || IsLinkText(order.Field) {
		slices.SortFunc(refs, s.CompareRefs)
	}
	refs, err := pickLinks(ctx, s, slices.Values(refs), filter, order)
	return lo.GroupBy(refs, groupOf), err
}

// BareRows returns those links without their text, and so reads nothing from the store.
func BareRows(ctx context.Context, s *snapshot.Snapshot, refs []snapshot.LinkRef) ([]*site.LinkRow, error) {
	rows := make([]*site.LinkRow, len(refs))
	err := eachRow(ctx, s, refs, false, func(i int, row *site.LinkRow) error {
		rows[i] = new(*row)
		return nil
	})
	return rows, err
}
