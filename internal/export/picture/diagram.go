package picture

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// The size of a Diagram, in the units of its SVG.
const (
	DiagramWidth  = width - 2*margin
	DiagramHeight = plotHeight
)

// Diagram is the plot of a sunburst or a matrix, with the pages that each of its parts stands for. A client shows
// the caption, legend and notes itself, and finds the part under a pointer.
type Diagram struct {
	division
	Caption string
	Legend  []LegendEntry
	Notes   []string

	picture *Picture
}

// A division says where a plot's parts lie.
type division struct {
	Parts []Part
	Grid  *Grid // nil unless it is a matrix

	sel *Selection
}

// Part is a slice of a sunburst, or a row of a matrix with the column of the same pages.
type Part struct {
	Label string
	Pages []*site.Page

	// The rest is set only for a slice.
	Level   int     // its ring, from 1
	Share   float64 // of the full circle
	Outline string  // SVG path data
}

// Grid is the square of a matrix.
type Grid struct {
	X, Y, Side float64
	Cells      []float64 // row by row
}

var diagramFrame = r2.NewBox(0, 0, DiagramWidth, DiagramHeight)

// DrawDiagram makes the sunburst or the matrix that the options ask for.
func DrawDiagram(ctx context.Context, s *snapshot.Snapshot, options Options) (*Diagram, error) {
	if options.Kind != Sunburst && options.Kind != Matrix {
		return nil, site.Errorf(site.Invalid, "a %s is no diagram; ask for a SUNBURST or a MATRIX", options.Kind)
	}
	p, err := Draw(ctx, s, options)
	if err != nil {
		return nil, err
	}
	d := &Diagram{Caption: p.subtitle, Legend: p.legend, Notes: p.notes, picture: p}
	if p.divide != nil {
		d.division = p.divide(diagramFrame)
	}
	return d, nil
}

// SVG writes the plot alone, on no background.
func (d *Diagram) SVG(w io.Writer) error {
	return d.picture.writeSVG(w, diagramFrame.Size(), func(c canvas) { d.picture.paintPlot(c, diagramFrame) })
}

// Pages lists the pages of one part, by rank.
func (d *Diagram) Pages(part int) ([]*site.Page, error) {
	if part < 0 || part >= len(d.Parts) {
		return nil, site.Errorf(site.NotFound, "the diagram has no part %d; it has %d, counted from 0", part, len(d.Parts))
	}
	byRank := func(a, b *site.Page) int {
		return cmp.Or(cmp.Compare(b.PageRank(), a.PageRank()), cmp.Compare(a.URL(), b.URL()))
	}
	return slices.SortedFunc(slices.Values(d.Parts[part].Pages), byRank), nil
}

// Links lists the links from the pages of one part to those of another, without those that the options hide.
func (d *Diagram) Links(from, to int) (refs []snapshot.LinkRef, err error) {
	sources, noSources := d.Pages(from)
	targets, noTargets := d.Pages(to)
	if err := cmp.Or(noSources, noTargets); err != nil {
		return nil, err
	}
	isTarget := lo.SliceToMap(targets, func(page *site.Page) (site.PageID, bool) { return page.ID, true })
	for _, page := range sources {
		for i, link := range page.Links() {
			if isTarget[link.To] && d.sel.Keeps(page, link) {
				refs = append(refs, snapshot.LinkRef{From: page.ID, Index: int32(i)})
			}
		}
	}
	return refs, nil
}
