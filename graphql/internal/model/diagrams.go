package model

import (
	"context"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/export/picture"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Diagram is a sunburst or a matrix, with the places of its parts.
type Diagram struct {
	Width, Height float64
	Caption       string
	Legend        []*LegendEntry
	Notes         []string
	Parts         []*DiagramPart
	Grid          *DiagramGrid

	snap  *snapshot.Snapshot
	drawn *picture.Diagram
}

// DiagramPart is a slice, or a row and its column.
type DiagramPart struct {
	Label, Outline   string
	PageCount, Level int
	Share            float64
}

// DiagramGrid is the square of a matrix.
type DiagramGrid struct {
	X, Y, Side float64
	Cells      []float64
}

// Diagram draws a sunburst or a matrix.
func (c *Crawl) Diagram(ctx context.Context) (*Diagram, error) {
	snap, chosen, err := c.pictureOf(ctx)
	if err != nil {
		return nil, err
	}
	drawn, err := picture.DrawDiagram(ctx, snap, chosen)
	if err != nil {
		return nil, err
	}
	return &Diagram{
		Width: picture.DiagramWidth, Height: picture.DiagramHeight, Caption: drawn.Caption,
		Legend: lo.Map(drawn.Legend, newLegendEntry), Notes: drawn.Notes,
		Parts: lo.Map(drawn.Parts, newDiagramPart), Grid: (*DiagramGrid)(drawn.Grid), snap: snap, drawn: drawn,
	}, nil
}

func newDiagramPart(part picture.Part, _ int) *DiagramPart {
	return &DiagramPart{Label: part.Label, Outline: part.Outline, PageCount: len(part.Pages), Level: part.Level, Share: part.Share}
}

// SVG returns the drawing.
func (d *Diagram) SVG() (string, error) {
	var svg strings.Builder
	err := d.drawn.SVG(&svg)
	return svg.String(), err
}

// Pages lists the pages of one part.
func (d *Diagram) Pages(ctx context.Context, part int) (*PageConnection, error) {
	pages, err := d.drawn.Pages(part)
	if err != nil {
		return nil, err
	}
	return connectPages(ctx, newGroup[*site.Page](d.snap), nil, pages)
}

// Links lists the links from one part to another.
func (d *Diagram) Links(ctx context.Context, from, to int) (*Connection[*Link], error) {
	refs, err := d.drawn.Links(from, to)
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[snapshot.LinkRef](d.snap), nil, refs, newLink)
}
