package flow

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Sink is a kind of page on which rank is wasted. It is empty for any other page.
type Sink string

// The sinks.
const (
	Error    Sink = "ERROR"
	Redirect Sink = "REDIRECT"
	Noindex  Sink = "NOINDEX"
	Blocked  Sink = "BLOCKED"
)

var sinks = []Sink{Error, Redirect, Noindex, Blocked}

func sinkOf(page *site.Page) Sink {
	switch {
	case page.Broken() || page.State() == site.Failed:
		return Error
	case page.RedirectTo() != "":
		return Redirect
	case page.Noindex():
		return Noindex
	case page.State() == site.Blocked:
		return Blocked
	}
	return ""
}

// SinkPages lists the pages that Totals counts for a kind of sink, or for all kinds if it is empty, by rank.
func SinkPages(s *snapshot.Snapshot, kind Sink) []*site.Page {
	pages := lo.Filter(s.Nodes(), func(page *site.Page, _ int) bool {
		sink := sinkOf(page)
		return sink != "" && (kind == "" || sink == kind)
	})
	slices.SortStableFunc(pages, func(a, b *site.Page) int { return cmp.Compare(b.PageRank(), a.PageRank()) })
	return pages
}

// Total is the rank in one kind of sink.
type Total struct {
	Sink      Sink
	PageCount int
	PageRank  float64
	RankFlow  float64 // the part that links bring, rather than the jump
}

// TotalFields are the fields of a Total.
var TotalFields = site.Fields[Total]{
	{Name: "sink", Type: site.Text, Doc: "The kind of page.", Get: func(t Total) any { return string(t.Sink) }},
	{Name: "pageCount", Type: site.Int, Doc: "How many there are.", Get: func(t Total) any { return t.PageCount }},
	{Name: "pageRank", Type: site.Float, Doc: "The sum of their ranks.", Get: func(t Total) any { return t.PageRank }},
	{Name: "rankFlow", Type: site.Float, Doc: "How much of it links bring.", Get: func(t Total) any { return t.RankFlow }},
}

// Totals says how much of the site's rank lies in each kind of sink.
func Totals(s *snapshot.Snapshot) []Total {
	totals := lo.Map(sinks, func(sink Sink, _ int) Total { return Total{Sink: sink} })
	for node, page := range s.Nodes() {
		i := slices.Index(sinks, sinkOf(page))
		if i < 0 {
			continue
		}
		totals[i].PageCount++
		totals[i].PageRank += page.PageRank()
		if page.InDegree() > 0 { // else the difference is only rounding
			totals[i].RankFlow += max(0, page.PageRank()-s.Jumped(node))
		}
	}
	return totals
}
