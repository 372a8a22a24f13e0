package export

import (
	"bufio"
	"context"
	"iter"
	"strings"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
	"sitegraph/internal/table"
)

const (
	labelWidth = 60
	maxText    = 1 << 20 // bytes of one attribute; libxml2 refuses a file with one of 10 MB
)

// edge is an edge of the link graph.
type edge struct {
	from, to *site.Page
	weight   int
}

// nodes yields the graph's nodes in URL order, until ctx ends.
func nodes(ctx context.Context, s *analysis.Snapshot) iter.Seq[*site.Page] {
	return func(yield func(*site.Page) bool) {
		for _, page := range s.Nodes() {
			if ctx.Err() != nil || !yield(page) {
				return
			}
		}
	}
}

// edges yields the graph's edges in the order of their ends' URLs, until ctx ends.
func edges(ctx context.Context, s *analysis.Snapshot) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for from := range nodes(ctx, s) {
			for out := range s.Graph().Out(from.Measures.Node) {
				if !yield(edge{from, s.Nodes()[out.To], out.Weight}) {
					return
				}
			}
		}
	}
}

// eachLink visits every link of every kind, with its text.
func eachLink(ctx context.Context, s *analysis.Snapshot, visit func(*site.LinkRow) error) error {
	refs, err := s.Links(ctx, analysis.LinkFilter{Kinds: analysis.AllKinds}, analysis.Order{})
	if err != nil {
		return err
	}
	return s.EachRow(ctx, refs, func(_ int, row *site.LinkRow) error { return visit(row) })
}

func writeRows[T any](out *bufio.Writer, format table.Format, fields site.Fields[T], rows iter.Seq[T]) error {
	list := table.NewWriter(out, fields, table.Options{Format: format})
	for row := range rows {
		if err := list.Write(row); err != nil {
			return err
		}
	}
	return list.Close()
}

// attributes yields the names and values of a page's fields. Graph formats have no null, so those are left out.
func attributes(page *site.Page) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, field := range site.PageFields {
			if value := field.Get(page); value != nil && !yield(field.Name, clip(table.Plain(value))) {
				return
			}
		}
	}
}

func clip(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxText)], "") }

// label is what a drawing shows for a page.
func label(s *analysis.Snapshot, page *site.Page) string {
	return table.Shorten(table.Relative(page.URL, s.Home()), labelWidth)
}

// description says what a file holds, and how far its orphans can be trusted.
func description(s *analysis.Snapshot) string {
	return strings.Join(append([]string{"The link graph of " + s.Home()}, s.Completeness.Warnings()...), " | ")
}
