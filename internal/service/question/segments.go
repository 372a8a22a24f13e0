package question

import (
	"context"
	"fmt"

	"sitegraph/internal/snapshot/query"
)

// Segments lists the saved rules of a crawl's site.
var Segments = register(&Question[struct{}, []*query.Segment]{
	Entry: Entry{
		Name:    "segments",
		Summary: "List, add and remove the site's saved sets of pages",
		Description: `A segment is a rule with a name. It belongs to the site, and so holds for each
of its crawls. --segment NAME does what --where would with its rule.`,
		ForAssistants: "List the site's saved rules for choosing pages, which other tools take by name as --segment.",
		Example: `  sitegraph segments add Products 'pageType == "PRODUCT"'
  sitegraph segments
  sitegraph issues --segment Products
  sitegraph segments remove Products`,
		Fields: FieldsOf(query.SegmentFields), Ranked: true, GraphQL: []string{"Crawl.segments"}, Cost: PerCrawl(TextCost),
	},
	Run: func(ctx context.Context, r *Request, _ struct{}) ([]*query.Segment, error) {
		return query.Segments(ctx, r.Crawl)
	},
	Table: func(r *Request, _ struct{}, segments []*query.Segment) (Table, error) {
		return Table{
			Rows: Sorted(query.SegmentFields, segments, r.Sort), Columns: []string{"name", "pageCount", "rule"}, Uncut: true,
			Empty: "The site has no segments; save one with: " + r.Command("segments add NAME RULE"), Notes: segmentFaults(segments),
		}, nil
	},
})

// segmentFaults says which segments don't fit the crawl, and why.
func segmentFaults(segments []*query.Segment) (notes []string) {
	for _, segment := range segments {
		if segment.Fault != nil {
			notes = append(notes, fmt.Sprintf("The segment %q does not fit this crawl: %v.", segment.Name, segment.Fault))
		}
	}
	return notes
}
