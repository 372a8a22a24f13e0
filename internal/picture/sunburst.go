package picture

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/analysis"
	"sitegraph/internal/layout"
	"sitegraph/internal/outline"
	"sitegraph/internal/site"
	"sitegraph/internal/words"
)

const (
	sunLevels = 4
	sunRadius = plotHeight/2 - 10
	thinnest  = 2 * math.Pi / 400 // thinner slices are merged
)

// folder is an entry of the outline, with the selected pages in and under it.
type folder struct {
	url      string
	pages    []*site.Page
	value    float64
	children []*folder
}

// slice is a part of a sunburst.
type slice struct {
	label    string
	level    int // from 1
	from, to float64
	color    Color
}

type sunburst struct {
	names  namer
	colors *coloring
	theme  *theme
	slices []slice
	levels int
	hub    string
}

func drawSunburst(_ context.Context, s *analysis.Snapshot, options Options) (*Picture, error) {
	options.HideTemplate = options.HideTemplate && options.Around != "" // it shows no links
	sel, err := Select(s, options)
	if err != nil {
		return nil, err
	}
	root := folders(s, sel, options.SizeBy)
	colors, err := newColoring(s, root.pages, options)
	if err != nil {
		return nil, err
	}
	sun := &sunburst{names: newNamer(s), colors: colors, theme: themeOf(options), hub: words.Count(len(root.pages), "page")}
	sun.divide(root, 1, 0, 2*math.Pi)
	p := &Picture{title: "Folders", subtitle: caption(len(root.pages), options), legend: colors.legend()}
	p.notes = append(sel.notes(options), fmt.Sprintf("Each ring is one folder deeper, and a slice's angle is its share "+
		"of the %s. Only live pages count. A folder is coloured like most of its pages.", options.SizeBy.words()))
	if len(sun.slices) > 0 {
		p.plot = sun.paint
	} else if len(root.pages) > 0 {
		p.notes = append(p.notes, fmt.Sprintf("No page has any %s; size them by page count.", options.SizeBy.words()))
	}
	return p, nil
}

// folders returns the outline as a tree. The page of its root is a child, since the middle has no angle to show it by.
func folders(s *analysis.Snapshot, sel *Selection, size SizeBy) *folder {
	selected, path := sel.placesByNode(s), []*folder{{}}
	entries := outline.Entries(s, outline.Options{Folders: true})
	for _, entry := range entries {
		f := &folder{url: entry.URL}
		path = append(path[:entry.Level], f)
		path[entry.Level-1].children = append(path[entry.Level-1].children, f)
		if page := entry.Page; page != nil && selected[page.Measures.Node] >= 0 {
			for _, above := range path {
				above.pages, above.value = append(above.pages, page), above.value+size.of(page)
			}
		}
	}
	root := path[0]
	if len(root.children) != 1 {
		return root
	}
	root = root.children[0]
	if page := entries[0].Page; page != nil && selected[page.Measures.Node] >= 0 {
		root.children = append(root.children, &folder{url: page.URL, pages: []*site.Page{page}, value: size.of(page)})
	}
	return root
}

// divide shares an angle among a folder's children, largest first. What is left belongs to the folder's own page.
func (sun *sunburst) divide(f *folder, level int, from, to float64) {
	if level > sunLevels || f.value == 0 {
		return
	}
	slices.SortStableFunc(f.children, func(a, b *folder) int { return cmp.Compare(b.value, a.value) })
	perValue := (to - from) / f.value
	small := make([]folder, len(sun.colors.classes)) // the thin ones, by colour
	for _, child := range f.children {
		class, angle := sun.colors.commonest(child.pages), child.value*perValue
		if angle < thinnest {
			small[class].value += child.value
			small[class].pages = append(small[class].pages, child.pages...)
			continue
		}
		sun.add(slice{sun.names.label(child.url), level, from, from + angle, sun.colors.use(class)})
		sun.divide(child, level+1, from, from+angle)
		from += angle
	}
	for class, rest := range small {
		if angle := rest.value * perValue; angle > thinnest/8 {
			sun.add(slice{words.Number(len(rest.pages)) + " more", level, from, from + angle, sun.colors.use(class)})
			from += angle
		}
	}
}

func (sun *sunburst) add(s slice) {
	sun.slices, sun.levels = append(sun.slices, s), max(sun.levels, s.level)
}

func (sun *sunburst) paint(c canvas, frame r2.Box) {
	center, hub := frame.Center(), sunRadius/(float64(sun.levels)+1.2)
	thickness := (sunRadius - hub) / float64(sun.levels)
	var labels []text
	for _, s := range sun.slices {
		inner := hub + thickness*float64(s.level-1)
		gap := min(0.6/(inner+thickness/2), (s.to-s.from)/4)
		w := wedge{center, inner + 0.75, inner + thickness - 0.75, s.from + gap, s.to - gap}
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

// label fits a text in the wedge: level if there is room, else along the ring, else along the radius.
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

// upright turns an angle by half a circle where text would stand on its head.
func upright(angle float64) float64 { return math.Remainder(angle, math.Pi) }
