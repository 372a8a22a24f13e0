package picture

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/base/english"
	"sitegraph/internal/export/layout"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

const (
	sunLevels = 4
	hubSize   = 1.1               // as a multiple of a ring's thickness
	thinnest  = 2 * math.Pi / 400 // thinner slices are merged
)

// slice is a part of a sunburst.
type slice struct {
	label    string
	name     string // says which pages it has, away from the picture
	pages    []*site.Page
	level    int // from 1
	from, to float64
	color    Color
}

type sunburst struct {
	names   namer
	colors  *coloring
	size    SizeBy
	theme   *theme
	slices  []slice
	grouped bool // some slices are groups of pages
	hub     string
	sel     *Selection
}

func drawSunburst(ctx context.Context, s *snapshot.Snapshot, options Options) (*Picture, error) {
	options.HideTemplate = options.HideTemplate && options.Around != "" // it shows no links
	sel, err := Select(s, options)
	if err != nil {
		return nil, err
	}
	root := folders(s, sel, options.SizeBy)
	colors, err := newColoring(ctx, s, root.pages, options)
	if err != nil {
		return nil, err
	}
	// A slice lies on its folder, so its label need not name that.
	sun := &sunburst{names: namer{home: s.Home()}, colors: colors, size: options.SizeBy, theme: themeOf(options), sel: sel}
	sun.hub = english.Count(len(root.pages), "page")
	sun.divide(root, 1, 0, 2*math.Pi)
	p := &Picture{title: "Folders", subtitle: caption(len(root.pages), options), legend: colors.legend()}
	p.PageCount = len(root.pages)
	p.notes = append(sel.notes(options), fmt.Sprintf("Each ring is one folder deeper. A slice's angle is its share "+
		"of the %s, and its colour that of its largest part. Only live pages count.", options.SizeBy.words()))
	if sun.grouped {
		p.notes = append(p.notes, "A slice that ends in * holds the pages whose names begin with that word.")
	}
	if len(sun.slices) > 0 {
		p.plot, p.divide = sun.paint, sun.parts
	} else if len(root.pages) > 0 {
		p.notes = append(p.notes, fmt.Sprintf("No page has any %s; size them by page count.", options.SizeBy.words()))
	}
	return p, nil
}

// divide shares an angle among a folder's children, largest first. What is left belongs to the folder's own page.
func (sun *sunburst) divide(f *folder, level int, from, to float64) {
	if level > sunLevels || f.value == 0 {
		return
	}
	entries := f.entries()
	slices.SortStableFunc(entries, func(a, b *folder) int { return cmp.Compare(b.value, a.value) })
	perValue, start := (to-from)/f.value, from
	small := make([]folder, len(sun.colors.classes)) // the thin ones, by colour
	for _, child := range entries {
		class, angle := sun.colors.largest(child.pages, sun.size), child.value*perValue
		if angle < thinnest {
			small[class].value += child.value
			small[class].pages = append(small[class].pages, child.pages...)
			continue
		}
		sun.slices = append(sun.slices, slice{sun.label(child), sun.name(child), child.pages, level, from, from + angle, sun.colors.use(class)})
		sun.divide(child, level+1, from, from+angle)
		from += angle
	}
	anyNamed := from > start
	for class, rest := range small {
		label := english.Count(len(rest.pages), "page")
		if anyNamed {
			label = english.Number(len(rest.pages)) + " more"
		}
		if angle := rest.value * perValue; angle > thinnest/8 {
			name := "Smaller parts of " + sun.name(f)
			sun.slices = append(sun.slices, slice{label, name, rest.pages, level, from, from + angle, sun.colors.use(class)})
			from += angle
		}
	}
}

func (sun *sunburst) label(f *folder) string {
	if f.word == "" {
		return sun.names.label(f.url)
	}
	sun.grouped = true
	return shorten(f.word, maxLabel) + "*"
}

// name returns a folder's path, or the pattern of a group's names.
func (sun *sunburst) name(f *folder) string {
	switch {
	case f.word != "":
		return f.word + "*"
	case f.url == "":
		return "the site"
	}
	return sun.names.path(f.url)
}

// fit returns the centre and the thickness of rings at which the slices fill the frame. The outer rings are seldom
// whole, so that centre may not be the frame's.
func (sun *sunburst) fit(frame r2.Box) (center r2.Vec, thickness float64) {
	const padding = 16
	bounds := square(r2.Vec{}, hubSize+1)
	for _, s := range sun.slices {
		for _, p := range arc(r2.Vec{}, hubSize+float64(s.level), s.from, s.to) {
			bounds = bounds.Union(square(p, 0.01))
		}
	}
	space, size := frame.Size(), bounds.Size()
	thickness = min((space.X-2*padding)/size.X, (space.Y-2*padding)/size.Y)
	return r2.Sub(frame.Center(), r2.Scale(thickness, bounds.Center())), thickness
}

// wedge returns the slice's shape, with a gap to its neighbours.
func (s slice) wedge(center r2.Vec, thickness float64) wedge {
	inner := thickness * (hubSize + float64(s.level-1))
	gap := min(0.6/(inner+thickness/2), (s.to-s.from)/4)
	if s.to-s.from > 2*math.Pi-1e-9 {
		gap = 0 // a whole ring has no seam
	}
	return wedge{center, inner + 0.75, inner + thickness - 0.75, s.from + gap, s.to - gap}
}

func (sun *sunburst) parts(frame r2.Box) division {
	center, thickness := sun.fit(frame)
	d := division{sel: sun.sel}
	for _, s := range sun.slices {
		d.Parts = append(d.Parts, Part{
			Label: s.name, Pages: s.pages, Level: s.level, Share: (s.to - s.from) / (2 * math.Pi),
			Outline: s.wedge(center, thickness).path(),
		})
	}
	return d
}

func (sun *sunburst) paint(c canvas, frame r2.Box) {
	center, thickness := sun.fit(frame)
	var labels []text
	for _, s := range sun.slices {
		w := s.wedge(center, thickness)
		c.wedge(w, s.color)
		if t := w.label(s.label); t.content != "" {
			t.color = inkOn(s.color)
			labels = append(labels, t)
		}
	}
	for _, t := range labels {
		c.text(t)
	}
	c.text(text{content: sun.hub, at: center, size: 15, align: 0.5, color: sun.theme.ink, bold: true})
}

// label fits a text into the wedge: horizontally if possible, else along the ring, else along the radius.
func (w wedge) label(content string) text {
	middle, angle := (w.inner+w.outer)/2, (w.from+w.to)/2
	t := text{content: content, at: r2.Add(w.center, layout.Polar(middle, angle)), size: labelSize, align: 0.5}
	if !slices.ContainsFunc(t.box().Vertices(), w.lacks) {
		return t
	}
	low, high := middle-labelSize, middle+labelSize
	across := 2*min(low*math.Tan(min(w.to-w.from, 2)/2), math.Sqrt(w.outer*w.outer-high*high)) - 10
	along := w.outer - w.inner - 10
	if across > along {
		t.content, t.angle = fitted(content, across), upright(angle)
		return t
	}
	t.content, t.angle = fitted(content, along), upright(angle-math.Pi/2)
	if (middle-textWidth(t.content, labelSize)/2)*(w.to-w.from) < labelSize {
		t.content = ""
	}
	return t
}

// lacks reports whether a point is outside the wedge, or close to its edge.
func (w wedge) lacks(p r2.Vec) bool {
	const inset = 4
	p = r2.Sub(p, w.center)
	distance, angle := r2.Norm(p), math.Mod(math.Atan2(p.X, -p.Y)+2*math.Pi, 2*math.Pi)
	return min(distance-w.inner, w.outer-distance, (angle-w.from)*distance, (w.to-angle)*distance) < inset
}

// upright rotates an angle by 180 degrees if text at that angle would be upside down.
func upright(angle float64) float64 { return math.Remainder(angle, math.Pi) }
