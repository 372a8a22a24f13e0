package question

import (
	"cmp"
	"context"
	"fmt"

	"sitegraph/internal/analysis/whatif"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// maxChanges bounds the work of one request to a server, since each change may read every link.
const maxChanges = 1000

// WhatifParams are the parameters of Whatif. The command reads the changes from a file.
type WhatifParams struct {
	Changes []whatif.Change `help:"a change to the site, with the keys action, from, to, region and replaces"`
}

// Whatif predicts rank, depth and orphans after changes to the site.
var Whatif = register(&Question[WhatifParams, *whatif.Prediction]{
	Entry: Entry{
		Name: "whatif", Usage: "FILE",
		Summary: "Predict rank, depth and orphans after changes to the site",
		Description: `Predict what a crawl would find after the changes in FILE (- for standard
input). Nothing stored changes. FILE is a table with the columns action, from,
to and, if you like, region. In from and to, * stands for any text.

  add       from gets a link to to (the default)
  remove    from loses its links to to
  delete    from answers 404
  redirect  from redirects to to

The CSV of suggest, plan, links --mend and tasks is such a table. Rejected tasks
are left out, and a row with replaces changes a link instead of adding one.

The table shows winners, losers and new orphans. With --sort, or in another
format, there is a row for every page.`,
		ForAssistants: `Predict each page's rank, depth and orphan state after some changes. Nothing stored changes. A change's action is
add (from gets a link to to), remove (from loses its links to to), delete (from answers 404) or redirect (from redirects to to).
In from and to, * stands for any text.`,
		Example: `  sitegraph whatif changes.csv
  sitegraph whatif changes.csv --region footer
  sitegraph plan --format csv | sitegraph whatif -`,
		Fields: FieldsOf(whatif.Fields), Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.whatif"}, Cost: PerRow(2 * TextCost),
	},
	Run: func(ctx context.Context, r *Request, p WhatifParams) (*whatif.Prediction, error) {
		if !r.Local && len(p.Changes) > maxChanges {
			return nil, site.Errorf(site.Invalid, "`changes` holds %d, over the limit of %d; "+
				"use patterns, or a file with: sitegraph whatif", len(p.Changes), maxChanges)
		}
		for i, change := range p.Changes {
			p.Changes[i].Row = cmp.Or(change.Row, fmt.Sprint("change ", i+1))
		}
		prediction, err := whatif.Predict(ctx, r.Crawl, p.Changes)
		if err != nil {
			return nil, err
		}
		prediction.Rows = query.KeepRows(r.Chosen, prediction.Rows, func(row *whatif.Row) *site.Page { return row.Page })
		return prediction, nil
	},
	Table: func(r *Request, _ WhatifParams, prediction *whatif.Prediction) (Table, error) {
		rows, err := prediction.Sorted(r.Sort)
		return Table{
			Rows: InOrder(whatif.Fields, rows), Notes: prediction.Warnings,
			Columns: []string{"url", "pageRank", "pageRankAfter", "depth", "depthAfter", "orphanAfter"},
		}, err
	},
})
