package export

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/base/english"
	"sitegraph/internal/export/report"
	"sitegraph/internal/export/spelling"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

const suggestions = 200 // in a workbook

// In the sheets of pages, the most useful columns come first.
var (
	pageColumns   = leading("url", "title", "status", "indexable", "depth", "pageRank", "score", "inDegree", "outDegree")
	orphanColumns = site.PageFields.Pick("url", "title", "orphan", "sources", "pageRank", "inDegree",
		"clicks", "impressions", "visits", "botHits", "referringDomains")
	deepColumns = site.PageFields.Pick("url", "title", "depth", "pageRank", "score", "inDegree",
		"clicks", "impressions", "visits", "botHits", "referringDomains")
)

var issueColumns = audit.IssueFields.Pick("check", "severity", "count", "pageCount", "weight", "why", "advice",
	"url", "detail", "categories", "hindrance")

func leading(names ...string) site.Fields[*site.Page] {
	return site.PageFields.Pick(lo.Union(names, site.PageFields.Names())...)
}

// workbook is what the sheets show.
type workbook struct {
	*snapshot.Snapshot
	*report.Review
	pages   []*site.Page
	rules   query.Rules // that chose its pages
	summary *query.Summary
	spell   spelling.Speller
}

func planWorkbook(e *Export) error {
	holds := "a summary, " + english.Count(len(e.chosen().Keep(e.snap.Nodes())), "page") + ", orphans, deep pages, findings and suggestions"
	e.add("", holds, func(ctx context.Context, out *bufio.Writer) error {
		r, err := newWorkbook(ctx, e.snap, e.options)
		if err != nil {
			return err
		}
		cuts, err := r.write(ctx, out, excelRows)
		e.Warnings = append(e.Warnings, cuts...)
		return err
	})
	return nil
}

func newWorkbook(ctx context.Context, s *snapshot.Snapshot, options Options) (r *workbook, err error) {
	chosen := options.Picture.Chosen
	r = &workbook{Snapshot: s, rules: options.Picture.Rules, summary: query.SummariseAmong(s, chosen), spell: options.Spell}
	if r.pages, err = query.Pages(s, query.PageFilter{}, query.Order{}); err != nil {
		return nil, err
	}
	r.pages = chosen.Keep(r.pages)
	r.Review, err = report.NewReview(ctx, s, options.Audit, chosen, suggestions)
	return r, err
}

// write returns a notice for each sheet that had more than maxRows.
func (r *workbook) write(ctx context.Context, out io.Writer, maxRows int) (cuts []string, err error) {
	b := newBook(out, maxRows, "Summary", "Pages", "Orphans", "Deep pages", "Issues", "Findings", "Suggestions")
	b.spell = r.spell
	custom := site.CustomFields(r.Crawl.Plan.CustomNames()).Flat()
	addList(ctx, b, "Pages", slices.Concat(pageColumns, custom), r.pages)
	addList(ctx, b, "Orphans", slices.Concat(orphanColumns, custom), r.Orphans.Pages, append(r.warnings(), leftOut(r.Orphans, "orphan")...)...)
	addList(ctx, b, "Deep pages", slices.Concat(deepColumns, custom), r.Deep.Pages, leftOut(r.Deep, "deep page")...)
	addList(ctx, b, "Issues", issueColumns, r.Audit.Issues)
	addList(ctx, b, "Findings", audit.FindingFields, r.Audit.Findings)
	addList(ctx, b, "Suggestions", suggest.Fields, r.Suggested.Suggestions, r.Suggested.Notes...)
	r.addSummary(ctx, b) // last, since it repeats what was cut
	return b.cuts, b.close()
}

// warnings returns the warnings to show wherever orphans are listed or counted.
func (r *workbook) warnings() []string {
	warnings := r.Completeness.OrphanListWarnings()
	if query.Summarise(r.Snapshot).NotIndexable {
		warnings = append(warnings, "The site is not indexable, so its orphans and deep pages are not listed.")
	}
	return warnings
}

func leftOut(list query.Shortlist, noun string) []string {
	if list.Others == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Left out as not indexable: %s. See the sheet Pages.", english.Count(list.Others, noun))}
}
