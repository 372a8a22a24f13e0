package export

import (
	"context"
	"iter"
	"slices"
	"strings"

	"sitegraph/internal/export/picture"
	"sitegraph/internal/export/spelling"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

const (
	labelWidth = 60
	linkBatch  = 1 << 16
	maxText    = 1 << 20 // bytes of one attribute; libxml2 refuses a file with one of 10 MB
)

// edge is an edge of the link graph.
type edge struct {
	from, to *site.Page
	weight   int
}

// graph is the link graph, or the part of it that the filters leave.
type graph struct {
	*snapshot.Snapshot
	part     *picture.Selection
	filtered bool
	spell    spelling.Speller
}

// PageFields returns the snapshot's, with each page's reason as the file's reader should see it.
func (g *graph) PageFields() site.Fields[*site.Page] {
	return spelling.Fields(g.Snapshot.PageFields(), g.spell)
}

// withGraph plans files that hold the link graph.
func withGraph(plan func(*Export, *graph)) func(*Export) error {
	return func(e *Export) error {
		options := e.options.Picture
		part, err := picture.Select(e.snap, options)
		if err == nil {
			plan(e, &graph{e.snap, part, options.HideTemplate || options.Around != "" || options.Chosen != nil, e.options.Spell})
		}
		return err
	}
}

// nodes yields the graph's nodes in URL order, until ctx ends.
func (g *graph) nodes(ctx context.Context) iter.Seq[*site.Page] {
	return func(yield func(*site.Page) bool) {
		for _, page := range g.part.Nodes {
			if ctx.Err() != nil || !yield(page) {
				return
			}
		}
	}
}

// edges yields the graph's edges in the order of their ends' URLs, until ctx ends.
func (g *graph) edges(ctx context.Context) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for e := range g.part.Edges() {
			if ctx.Err() != nil || !yield(edge{g.part.Nodes[e.From], g.part.Nodes[e.To], e.Weight}) {
				return
			}
		}
	}
}

func (g *graph) edgeCount() int {
	if g.filtered {
		return count(g.part.Edges())
	}
	return g.Graph().EdgeCount()
}

func count[T any](items iter.Seq[T]) (n int) {
	for range items {
		n++
	}
	return n
}

// links yields the links of every kind, ordered by their page's URL. With a filter, it yields only the links that make
// up the remaining edges.
func (g *graph) links() iter.Seq[snapshot.LinkRef] {
	pages := g.part.Nodes
	if !g.filtered {
		pages = g.ByURL() // The redirects of external pages and assets are links too.
	}
	return func(yield func(snapshot.LinkRef) bool) {
		for _, page := range pages {
			for i, link := range page.Links() {
				kept := !g.filtered || g.part.Keeps(page, link)
				if kept && !yield(snapshot.LinkRef{From: page.ID, Index: int32(i)}) {
					return
				}
			}
		}
	}
}

// rowWriter writes a table in some format.
type rowWriter[T any] interface {
	Write(row T) error
	Close() error
}

// writeLinks writes the links with their text, which it reads a batch at a time, and closes the table.
func (g *graph) writeLinks(ctx context.Context, table rowWriter[*site.LinkRow]) error {
	var batch []snapshot.LinkRef
	flush := func() error {
		return query.EachRow(ctx, g.Snapshot, batch, func(_ int, row *site.LinkRow) error { return table.Write(row) })
	}
	for ref := range g.links() {
		if batch = append(batch, ref); len(batch) == linkBatch {
			if err := flush(); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if err := flush(); err != nil {
		return err
	}
	return table.Close()
}

// writeRows writes the rows, and closes the table.
func writeRows[T any](table rowWriter[T], rows iter.Seq[T]) error {
	for row := range rows {
		if err := table.Write(row); err != nil {
			return err
		}
	}
	return table.Close()
}

// attributes yields the names and values of a page's fields. Graph formats have no null, so those are left out.
func attributes(fields site.Fields[*site.Page], page *site.Page) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for _, field := range fields {
			if value := field.Get(page); value != nil && !yield(field.Name, clip(tablewrite.Plain(value))) {
				return
			}
		}
	}
}

func clip(text string) string { return strings.ToValidUTF8(text[:min(len(text), maxText)], "") }

// label is what a drawing shows for a page.
func (g *graph) label(page *site.Page) string {
	return tablewrite.Shorten(tablewrite.Relative(page.URL(), g.Home()), labelWidth)
}

// description says what the file holds, with any warnings that the crawl is incomplete.
func (g *graph) description() string {
	what := "The link graph of "
	if g.filtered {
		what = "A filtered part of the link graph of "
	}
	return strings.Join(slices.Concat([]string{what + g.Home()}, g.Completeness.Warnings()), " | ")
}
