package picture

import (
	"context"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/snapshot"
)

// The frame, in the units of the SVG.
const (
	width      = 1000.0
	plotHeight = 800.0
	margin     = 32.0
	lineHeight = 20.0
	labelSize  = 12.0
	noteSize   = 13.0
)

// canvas is what a picture is drawn on, so that SVG and PNG show the same.
type canvas interface {
	boxes(boxes []r2.Box, fill Color)
	disc(center r2.Vec, radius float64, fill Color)
	ring(center r2.Vec, radius, thickness float64, stroke Color)
	wedge(w wedge, fill Color)
	lines(lines []line, thickness float64, stroke Color, alpha float64)
	text(t text)
}

type line struct{ from, to r2.Vec }

// wedge is a part of a ring. Its angles go clockwise from the top.
type wedge struct {
	center                 r2.Vec
	inner, outer, from, to float64
}

// text is one line. Its anchor is halfway up its small letters.
type text struct {
	content    string
	at         r2.Vec
	size       float64
	align      float64 // 0 to start at the anchor, 0.5 to be centred on it, 1 to end there
	angle      float64 // clockwise, around the anchor
	color      Color
	bold, halo bool
}

func (t text) baseline() float64 { return 0.35 * t.size }

// Picture is a drawing with its title, legend and notes.
type Picture struct {
	PageCount int // how many it shows

	title, subtitle string
	untitled        bool
	legend          []LegendEntry
	arrows          []LegendEntry // the legend of planned links
	notes           []string
	theme           *theme
	plot            func(c canvas, frame r2.Box) // nil if there is nothing to show
	divide          func(frame r2.Box) division  // of a sunburst or a matrix that has a plot
}

// Draw makes the picture that the options ask for.
func Draw(ctx context.Context, s *snapshot.Snapshot, options Options) (*Picture, error) {
	draw := []func(context.Context, *snapshot.Snapshot, Options) (*Picture, error){
		Map: drawScene, Tree: drawScene, Sunburst: drawSunburst, Matrix: drawMatrix,
	}[options.Kind]
	p, err := draw(ctx, s, options)
	if err != nil {
		return nil, err
	}
	p.title += " of " + shorten(weburl.Split(s.Home()).Host, 50)
	p.theme = themeOf(options)
	return p, nil
}

// DropTitle leaves the title out, for a page that gives the picture a heading of its own.
func (p *Picture) DropTitle() { p.untitled = true }

func (p *Picture) subtitleY() float64 {
	if p.untitled {
		return margin / 2
	}
	return margin + 36
}

// legendPlaces lays out the legend in rows under the title. It returns each entry's position, and the bottom of the
// legend.
func (p *Picture) legendPlaces() (places []r2.Vec, bottom float64) {
	at := r2.Vec{X: margin, Y: p.subtitleY() + 30}
	for _, entry := range slices.Concat(p.legend, p.arrows) {
		length := 18 + textWidth(entry.Label, noteSize)
		if at.X+length > width-margin {
			at = r2.Vec{X: margin, Y: at.Y + lineHeight}
		}
		places = append(places, at)
		at.X += length + 16
	}
	return places, at.Y + lineHeight
}

// noteLines wraps the notes to the frame.
func (p *Picture) noteLines() (lines []string) {
	for _, note := range p.notes {
		current := ""
		for word := range strings.FieldsSeq(note) {
			if current != "" && textWidth(current+" "+word, noteSize) > width-2*margin {
				lines, current = append(lines, current), ""
			}
			current = strings.TrimSpace(current + " " + word)
		}
		lines = append(lines, current)
	}
	return lines
}

func (p *Picture) height() float64 {
	_, top := p.legendPlaces()
	return top + plotHeight + lineHeight*float64(len(p.noteLines())) + margin
}

func (p *Picture) paint(c canvas) {
	t := p.theme
	c.boxes([]r2.Box{r2.NewBox(0, 0, width, p.height())}, t.paper)
	if !p.untitled {
		c.text(text{content: p.title, at: r2.Vec{X: margin, Y: margin + 8}, size: 22, color: t.ink, bold: true})
	}
	c.text(text{content: p.subtitle, at: r2.Vec{X: margin, Y: p.subtitleY()}, size: 14, color: t.muted})
	places, top := p.legendPlaces()
	for i, entry := range slices.Concat(p.legend, p.arrows) {
		at := places[i]
		if i < len(p.legend) {
			c.disc(r2.Add(at, r2.Vec{X: 6}), 6, entry.Color)
		} else {
			c.lines(arrow(at, r2.Add(at, r2.Vec{X: 14}), r2.Vec{X: 1}), arrowWidth, entry.Color, 1)
		}
		c.text(text{content: entry.Label, at: r2.Add(at, r2.Vec{X: 18}), size: noteSize, color: t.ink})
	}
	frame := r2.NewBox(margin, top, width-margin, top+plotHeight)
	p.paintPlot(c, frame)
	for i, note := range p.noteLines() {
		at := r2.Vec{X: margin, Y: frame.Max.Y + lineHeight*float64(i+1)}
		c.text(text{content: note, at: at, size: noteSize, color: t.muted})
	}
}

func (p *Picture) paintPlot(c canvas, frame r2.Box) {
	if p.plot == nil {
		c.text(text{content: "There are no pages to show.", at: frame.Center(), size: 16, align: 0.5, color: p.theme.muted})
	} else {
		p.plot(c, frame)
	}
}
