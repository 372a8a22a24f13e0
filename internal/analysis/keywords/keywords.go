// Package keywords lists a site's keywords, from its sheet and from Search Console, and edits the sheet.
package keywords

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sitegraph/internal/base/textmatch"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/internal/snapshot/query"
)

// A query is within striking distance at these positions: the page is already found relevant, and a few places more
// would bring it many more clicks.
const (
	BestStriking  = 4
	WorstStriking = 20
)

// Row is a keyword of one page.
type Row = snapshot.Keyword

// Fields are the fields of a Row.
var Fields = site.Fields[*Row]{
	{Name: "url", Type: site.Text, Doc: "Its page, after redirects and canonicals.", Get: func(r *Row) any { return r.URL }},
	{
		Name: "keyword", Type: site.Text, Doc: "The words; empty where the sheet gives the page only a priority.",
		Get: func(r *Row) any { return r.Keyword.Keyword },
	},
	{
		Name: "priority", Type: site.Int, Doc: "From 0 to 10; null unless it is in the keyword sheet.",
		Get: func(r *Row) any { return valueOf(r.Priority) },
	},
	{
		Name: "clicks", Type: site.Int, Doc: "The page's clicks for this query, if those were imported.",
		Get: func(r *Row) any { return valueOf(r.Clicks) },
	},
	{
		Name: "impressions", Type: site.Int, Doc: "How often search results showed the page for it, if that was imported.",
		Get: func(r *Row) any { return valueOf(r.Impressions) },
	},
	{
		Name: "position", Type: site.Float, Doc: "The page's mean position for it, weighted by impressions; 1 is the top.",
		Get: func(r *Row) any { return valueOf(r.Position) },
	},
}

func valueOf[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}

// Filter holds conditions on a keyword, all of which must hold.
type Filter struct {
	Pages    query.Pattern // nil for any page, even one that the crawl doesn't know
	Striking bool
	InSheet  bool
	Contains string // in any letter case
}

// List returns the keywords that pass a filter: by priority, then impressions and clicks, each descending.
func List(ctx context.Context, s *snapshot.Snapshot, filter Filter) ([]*Row, error) {
	all, err := artifact.Get(ctx, s.Artifacts(), artifact.Spec[[]*Row]{
		Name: "keyword order", Size: func(rows []*Row) int64 { return 8 * int64(len(rows)) },
		Build: func(ctx context.Context) ([]*Row, error) { return inOrder(ctx, s) },
	})
	var rows []*Row
	needle := textmatch.New(filter.Contains)
	for _, r := range all {
		switch {
		case filter.Striking && !isStriking(r), filter.InSheet && r.Priority == nil:
		case !needle.In(r.Keyword.Keyword):
		case filter.Pages == nil, r.Page != snapshot.NoPage && filter.Pages(s.At(r.Page)):
			rows = append(rows, r)
		}
	}
	return rows, err
}

func isStriking(r *Row) bool {
	return r.Position != nil && *r.Position >= BestStriking && *r.Position <= WorstStriking
}

func inOrder(ctx context.Context, s *snapshot.Snapshot) ([]*Row, error) {
	keywords, err := s.Keywords(ctx)
	if err != nil {
		return nil, err
	}
	rows := make([]*Row, len(keywords.All()))
	for i := range rows {
		rows[i] = &keywords.All()[i]
	}
	slices.SortFunc(rows, func(a, b *Row) int {
		if order := cmp.Or(descending(a.Priority, b.Priority), descending(a.Impressions, b.Impressions),
			descending(a.Clicks, b.Clicks)); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.URL, b.URL), strings.Compare(a.Keyword.Keyword, b.Keyword.Keyword))
	})
	return rows, nil
}

// descending puts the higher of two figures first, and a missing one last.
func descending(a, b *int) int {
	missing := -1
	return *cmp.Or(b, &missing) - *cmp.Or(a, &missing)
}

// OutOfReach lists the URLs of the rows that the owner wants to rank, and that can't: the crawl has no indexable page
// for them.
func OutOfReach(s *snapshot.Snapshot, rows []*Row) (urls []string) {
	for _, r := range rows {
		if r.Priority != nil && *r.Priority > 0 && (r.Page == snapshot.NoPage || !s.At(r.Page).Indexable()) {
			urls = append(urls, r.URL)
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}
