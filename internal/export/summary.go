package export

import (
	"context"
	"fmt"

	"github.com/xuri/excelize/v2"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
)

// figure is a line of a workbook's summary.
type figure struct {
	label string
	value any
}

func (r *report) addSummary(ctx context.Context, b *book) {
	s := b.stream(summarySheet, []float64{36, 22, 14, 14, 14, 80})
	s.add(b.style(excelize.Style{Font: &excelize.Font{Bold: true, Size: 14}}), r.Home())
	s.addNotes(noteLines(append(r.warnings(), b.cuts...)))
	s.addFigures("Crawl", fmt.Sprint(r.Crawl.ID), []figure{
		{"Started", site.Timestamp(r.Crawl.StartedAt)},
		{"State", r.Crawl.State.String()},
		{"Model of pageRank", r.Model().String()},
	})
	s.addFigures("Site", "count", r.counts())
	s.addFigures("Status", "pages", tallies("HTTP %d", r.Summary().ByStatus))
	s.addFigures("Depth", "live pages", tallies("Depth %d", r.Summary().ByDepth))
	s.end()
}

func (r *report) counts() []figure {
	summary := r.Summary()
	return []figure{
		{"Pages", len(r.pages)},
		{"Live pages", summary.Live},
		{"Indexable pages", summary.Indexable},
		{"Redirects", summary.Redirects},
		{"Orphans", len(r.orphans.Pages)},
		{fmt.Sprintf("Deep pages (%d clicks or more)", analysis.DefaultMinDepth), len(r.deep.Pages)},
		{"Links", r.Crawl.Totals.LinkCount},
		{"Broken links", summary.BrokenLinks},
		{"Broken URLs", len(summary.Broken)},
		{"External URLs", summary.External},
	}
}

func tallies(label string, counts []analysis.Tally[int]) []figure {
	figures := make([]figure, len(counts))
	for i, tally := range counts {
		figures[i] = figure{fmt.Sprintf(label, tally.Value), tally.Count}
	}
	return figures
}

// addFigures adds a table of two columns, after an empty row.
func (s *sheet) addFigures(title, unit string, figures []figure) {
	right := &excelize.Alignment{Horizontal: "right"}
	header := headerStyle
	header.Alignment = right
	s.rows++
	s.addCells([]any{cell(s.style(headerStyle), title), cell(s.style(header), unit)})
	style := s.style(excelize.Style{Alignment: right, CustomNumFmt: new(typeFormats[site.Int])})
	for _, f := range figures {
		s.addCells([]any{f.label, cell(style, f.value)})
	}
}
