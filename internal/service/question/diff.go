package question

import (
	"context"
	"slices"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/diff"
	"sitegraph/internal/site"
)

// DiffParams are the parameters of Diff. The request's crawl is the new one.
type DiffParams struct {
	Old           string        `arg:"the old crawl's ID" help:"the crawl to compare with"`
	Changes       []diff.Change `flag:"change" help:"only the changes in {LIST}"`
	Problems      bool          `flag:"problems" help:"only pages with a problem, such as a missing or wrong redirect"`
	MinRankChange *float64      `flag:"min-rank-change" help:"add the pages whose rank alone moved by {PERCENT} or more"`
	Links         bool          `flag:"links" help:"list the links that were added or removed, in place of pages"`
	Only          string        `choices:"newOrphans,rankChanges,newFindings" help:"list only this {PART} of the summary"`
}

// Changes is a comparison of two crawls, with its links or its new findings if those were asked for.
type Changes struct {
	*diff.Comparison
	links    []diff.Link
	findings []audit.Finding
}

// Diff compares a crawl with an earlier one.
var Diff = register(&Question[DiffParams, Changes]{
	Entry: Entry{
		Name: "diff", Usage: "[OLD NEW]",
		Summary: "Compare two crawls: pages gained, lost, moved and changed",
		Description: `Compare two crawls, given by their IDs. Without IDs, compare the newest crawl
with the last earlier one of its site that finished and read at least 99% of
its pages. Where their hosts differ, pages are matched by path and query. To
test a migration, make the new crawl with --urls-from OLD, so that it requests
every old URL. The content of each page is then compared with that of the page
where its redirects end.`,
		ForAssistants: `Compare a crawl with an old one: the pages that were gained, lost, moved and changed, and the problems of a
migration. Where their hosts differ, pages are matched by path and query.`,
		Example: `  sitegraph diff
  sitegraph diff 1 2
  sitegraph diff 1 2 --problems --format csv > redirects-to-mend.csv
  sitegraph diff 1 2 --redirect-map nginx > redirects.conf
  sitegraph diff 1 2 --min-rank-change 10 --sort pageRankChange
  sitegraph diff 1 2 --links --change removed
  sitegraph diff 1 2 --fail-on error,orphan-page`,
		Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.diff"}, Cost: PerRow(SortCost),
	},
	Check: func(r *Request, p DiffParams) error {
		switch {
		case p.Only == "newFindings" && !p.Links:
			return CheckOrder(audit.FindingFields, &r.Sort)
		case !p.Links:
			return CheckOrder(diff.Fields, &r.Sort)
		case p.Problems || p.MinRankChange != nil:
			return site.Errorf(site.Invalid, "%s and %s choose pages, so they can't go with %s",
				r.spell("problems", "problems"), r.spell("minRankChange", "min-rank-change"), r.spell("links", "links"))
		}
		return CheckOrder(diff.LinkFields, &r.Sort)
	},
	ExtraCost: func(_ *Request, p DiffParams) float64 {
		if p.Only == "newFindings" { // It audits both crawls.
			return 2 * AuditCost(audit.Settings{})
		}
		return 0
	},
	Other: func(p DiffParams) string { return p.Old },
	Run: func(ctx context.Context, r *Request, p DiffParams) (Changes, error) {
		old, err := r.Open(ctx, p.Old)
		if err != nil {
			return Changes{}, err
		}
		var c Changes
		if c.Comparison, err = diff.Compare(ctx, old, r.Crawl); err != nil {
			return Changes{}, err
		}
		if err := c.Choose(ctx, r.Rules); err != nil {
			return Changes{}, err
		}
		if p.Links {
			c.links, err = c.Links(ctx, p.Changes)
		} else if p.Only == "newFindings" {
			c.findings, err = newFindings(ctx, c.Comparison)
		}
		return c, err
	},
	Table: diffTable,
})

// newFindings lists what the checks find only in the new crawl, worst first.
func newFindings(ctx context.Context, c *diff.Comparison) ([]audit.Finding, error) {
	checks, err := audit.Settings{}.CatalogueOf(ctx, c.New.Site())
	if err != nil {
		return nil, err
	}
	results, err := c.NewFindings(ctx, slices.DeleteFunc(checks, func(check *audit.Check) bool { return check.Off }))
	if err != nil {
		return nil, err
	}
	return audit.NewReport(c.New, results).Findings, nil
}

func diffTable(r *Request, p DiffParams, c Changes) (Table, error) {
	if p.Links {
		t := Table{Rows: Sorted(diff.LinkFields, c.links, r.Sort), Empty: "No link matches.", Notes: c.Warnings()}
		if len(p.Changes) == 0 {
			t.Empty = "No link was added or removed."
		}
		return t, nil
	}
	if p.Only == "newFindings" {
		return Table{Rows: Sorted(audit.FindingFields, c.findings, r.Sort), Empty: "No finding is new.", Notes: c.Warnings()}, nil
	}
	t := Table{Columns: []string{"url", "change"}, Empty: "No page matches.", Notes: c.Warnings(), Home: c.Old.Home()}
	if p.Only != "" {
		summary := c.Summary()
		parts := map[string][]*diff.Row{"newOrphans": summary.NewOrphans, "rankChanges": summary.Reranked}
		t.Rows = Sorted(diff.Fields, parts[p.Only], r.Sort)
		return t, nil
	}
	rows, err := c.Rows(diff.Filter{Changes: p.Changes, Problems: p.Problems, MinRankChange: p.MinRankChange}, r.Sort)
	t.Rows = InOrder(diff.Fields, rows)
	for _, field := range diff.Fields.Pick("problem", "traffic", "bestMatch") {
		t.Show(slices.ContainsFunc(rows, func(row *diff.Row) bool { return field.Get(row) != nil }), field.Name)
	}
	t.Show(true, "detail")
	return t, err
}
