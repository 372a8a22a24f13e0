package export

import (
	"context"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// figure is a line of a workbook's summary.
type figure struct {
	label string
	value any
}

func (r *workbook) addSummary(ctx context.Context, b *book) {
	s := b.begin("Summary", []int{36, 26, 14, 15, 14}, 0)
	s.add(cell{r.Home(), s.styleID(style{font: titleFont})})
	notes := append(r.warnings(), b.cuts...)
	if len(r.rules) > 0 {
		notes = append(notes, "Apart from the counts of links and external URLs, this covers only the pages that meet the rule "+r.rules.String())
	}
	s.addNotes(s.noteLines(notes))
	s.addFigures("Crawl", fmt.Sprint(r.Crawl.ID), []figure{
		{"Started", site.Timestamp(r.Crawl.StartedAt)},
		{"State", r.Crawl.State.String()},
		{"Model of pageRank", r.Model().String()},
	})
	s.addFigures("Site", "count", r.counts())
	r.addOverview(ctx, s)
	s.addFigures("Status", "pages", tallies("HTTP %d", r.summary.ByStatus))
	s.addFigures("Depth", "live pages", tallies("Depth %d", r.summary.ByDepth))
	s.end()
}

// addOverview adds a line for each check with findings, and names those that could not run.
func (r *workbook) addOverview(ctx context.Context, s *sheet) {
	s.rows++
	addTable(ctx, s, issueColumns.Pick("check", "severity", "count", "pageCount", "weight"), r.Audit.Issues)
	var notes []string
	for _, h := range r.Audit.Limitations {
		notes = append(notes, fmt.Sprintf("Not checked in full, since %s: %s.", h.Reason, strings.Join(h.Checks, ", ")))
	}
	s.addNotes(s.noteLines(notes))
}

func (r *workbook) counts() []figure {
	summary := r.summary
	return []figure{
		{"Pages", len(r.pages)},
		{"Live pages", summary.Live},
		{"Indexable pages", summary.Indexable},
		{"Redirects", summary.Redirects},
		{"Orphans", len(r.Orphans.Pages)},
		{fmt.Sprintf("Deep pages (%d clicks or more)", query.DefaultMinDepth), len(r.Deep.Pages)},
		{"Links", r.Crawl.Totals.LinkCount},
		{"Broken links", summary.BrokenLinks},
		{"Broken URLs", len(summary.Broken)},
		{"External URLs", summary.External},
		{"Findings", len(r.Audit.Findings)},
		{"Checks passed", len(r.Audit.Passed)},
	}
}

func tallies(label string, counts []query.Tally[int]) []figure {
	return lo.Map(counts, func(t query.Tally[int], _ int) figure { return figure{fmt.Sprintf(label, t.Value), t.Count} })
}

// addFigures adds a table of two columns, after an empty row.
func (s *sheet) addFigures(title, unit string, figures []figure) {
	s.rows++
	s.add(cell{title, s.styleID(style{font: headerFont})}, cell{unit, s.styleID(style{font: headerFont, align: alignRight})})
	for _, f := range figures {
		s.add(cell{value: f.label}, cell{f.value, s.styleID(style{format: typeFormats[site.Int], align: alignRight})})
	}
}
