package export

import (
	"bufio"
	"context"
	"iter"
	"slices"
	"strings"

	"sitegraph/internal/analysis"
	"sitegraph/internal/picture"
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

// graph is the link graph, or the part of it that the filters leave.
type graph struct {
	*analysis.Snapshot
	pages []*site.Page // in URL order
	// part is nil without a filter, so that a large site's edges are not copied.
	part      *picture.Selection
	partLinks []analysis.LinkRef
}

func newGraph(s *analysis.Snapshot, options picture.Options) (*graph, error) {
	if !options.HideTemplate && options.Around == "" {
		return &graph{Snapshot: s, pages: s.Nodes()}, nil
	}
	part, err := picture.Select(s, options)
	if err != nil {
		return nil, err
	}
	return &graph{s, part.Nodes, part, linksBehind(s, part, options.HideTemplate)}, nil
}

// linksBehind lists the links that make up a selection's edges.
func linksBehind(s *analysis.Snapshot, part *picture.Selection, hideTemplate bool) (refs []analysis.LinkRef) {
	rest := part.Edges
	for place, page := range part.Nodes {
		targets := map[site.PageID]bool{}
		for ; len(rest) > 0 && rest[0].From == place; rest = rest[1:] {
			targets[part.Nodes[rest[0].To].ID] = true
		}
		for i, link := range s.LinksOf(page) {
			if targets[link.To] && link.IsEdge() && (!hideTemplate || link.Kind.Free() || link.Region == site.Content) {
				refs = append(refs, analysis.LinkRef{From: page.ID, Index: int32(i)})
			}
		}
	}
	return refs
}

// nodes yields the graph's nodes in URL order, until ctx ends.
func (g *graph) nodes(ctx context.Context) iter.Seq[*site.Page] {
	return func(yield func(*site.Page) bool) {
		for _, page := range g.pages {
			if ctx.Err() != nil || !yield(page) {
				return
			}
		}
	}
}

// edges yields the graph's edges in the order of their ends' URLs, until ctx ends.
func (g *graph) edges(ctx context.Context) iter.Seq[edge] {
	if g.part != nil {
		return g.partEdges(ctx)
	}
	return func(yield func(edge) bool) {
		for from := range g.nodes(ctx) {
			for out := range g.Graph().Out(from.Measures.Node) {
				if !yield(edge{from, g.pages[out.To], out.Weight}) {
					return
				}
			}
		}
	}
}

func (g *graph) partEdges(ctx context.Context) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for _, e := range g.part.Edges {
			if ctx.Err() != nil || !yield(edge{g.pages[e.From], g.pages[e.To], e.Weight}) {
				return
			}
		}
	}
}

func (g *graph) edgeCount() int {
	if g.part != nil {
		return len(g.part.Edges)
	}
	return g.Graph().EdgeCount()
}

func (g *graph) linkCount() (n int) {
	if g.part != nil {
		return len(g.partLinks)
	}
	for id := range g.ByID() {
		n += len(g.LinksOf(&g.ByID()[id]))
	}
	return n
}

// eachLink visits every link of every kind, with its text. Under a filter, it visits only those of the edges.
func (g *graph) eachLink(ctx context.Context, visit func(*site.LinkRow) error) (err error) {
	refs := g.partLinks
	if g.part == nil {
		if refs, err = g.Links(ctx, analysis.LinkFilter{Kinds: analysis.AllKinds}, analysis.Order{}); err != nil {
			return err
		}
	}
	return g.EachRow(ctx, refs, func(_ int, row *site.LinkRow) error { return visit(row) })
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
func (g *graph) label(page *site.Page) string {
	return table.Shorten(table.Relative(page.URL, g.Home()), labelWidth)
}

// description says what a file holds, and how far its orphans can be trusted.
func (g *graph) description() string {
	what := "The link graph of "
	if g.part != nil {
		what = "A filtered part of the link graph of "
	}
	return strings.Join(slices.Concat([]string{what + g.Home()}, g.Completeness.Warnings()), " | ")
}
