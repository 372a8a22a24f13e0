package question

import (
	"context"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// linkRows returns links as rows, in their own order unless another is given. Their text is read as they are written.
func linkRows(s *snapshot.Snapshot, refs []snapshot.LinkRef, order query.Order) Rows {
	return Rows{FieldsOf(site.LinkFields), len(refs), func(ctx context.Context, n int, write func(any) error) (err error) {
		sorted := refs
		if order.Field != "" {
			if sorted, err = query.SortLinks(ctx, s, refs, order); err != nil {
				return err
			}
		}
		return query.EachRow(ctx, s, sorted[:n], func(_ int, row *site.LinkRow) error { return write(row) })
	}}
}

// countedLinks lists the links that a figure of another table counts.
func countedLinks(r *Request, refs []snapshot.LinkRef, empty string) Table {
	t := Table{Rows: linkRows(r.Crawl, refs, r.Sort), Columns: []string{"from", "to", "anchor"}, Empty: empty}
	t.Show(r.Wide, "region")
	return t
}
