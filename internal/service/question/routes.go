package question

import (
	"context"
	"fmt"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// RoutesParams are the parameters of Routes.
type RoutesParams struct {
	URL    string `arg:"a URL or path" help:"the page whose routes to count"`
	Inward bool   `flag:"inward" help:"count the routes that end on it instead"`
	Power  int    `flag:"power" help:"the {N} steps of a route"`
}

// Routes splits one of a page's sums by the pages at the routes' other ends.
var Routes = register(&Question[RoutesParams, []query.Reach]{
	Entry: Entry{
		Name: "routes", Usage: "URL",
		Summary: "List the pages on which a page's routes of n steps end",
		Description: `List the pages on which the routes of n steps from a page end. They add up to
its activeSum. With --inward, list the pages from which routes lead to it,
which add up to its passiveSum.`,
		Example: `  sitegraph routes /teas/
  sitegraph routes /teas/sencha.html --inward --power 2`,
		Help:   map[string]string{"power": fmt.Sprintf("the {N} steps of a route, from 1 to %d", snapshot.MaxPower)},
		Fields: FieldsOf(query.ReachFields), Chooses: "pages", GraphQL: []string{"Crawl.routeEnds"}, Cost: PerCrawl(ScanCost),
	},
	Defaults:  RoutesParams{Power: snapshot.DefaultPower},
	Check:     func(r *Request, p RoutesParams) error { return snapshot.CheckPower(r.spell("power", "power"), p.Power) },
	ExtraCost: func(_ *Request, p RoutesParams) float64 { return StepCost * float64(p.Power) },
	Run: func(_ context.Context, r *Request, p RoutesParams) ([]query.Reach, error) {
		page, err := r.Crawl.Page(p.URL)
		if err != nil {
			return nil, err
		}
		count := query.Reachable
		if p.Inward {
			count = query.Reaching
		}
		ends, err := count(r.Crawl, page, p.Power)
		return query.KeepRows(r.Chosen, ends, func(end query.Reach) *site.Page { return end.Page }), err
	},
	Table: func(r *Request, _ RoutesParams, ends []query.Reach) (Table, error) {
		return Table{
			Rows: Sorted(query.ReachFields, ends, r.Sort), Columns: []string{"url", "routes", "title"},
			Empty: "It has no route of that many steps.",
		}, nil
	},
})
