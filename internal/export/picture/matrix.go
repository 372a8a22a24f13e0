package picture

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/analysis/outline"
	"sitegraph/internal/analysis/structure"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

const (
	maxBins    = 160
	matrixSide = 640.0
	axisMargin = 150.0 // for the labels
	axisStep   = labelSize + 2
)

// heatMap is a power of the adjacency matrix, summed over bins of pages that follow each other in the outline.
type heatMap struct {
	pages  []*site.Page
	perBin int
	cells  [][]float64
	floors []float64 // the least value of each shade
	marks  []mark
	theme  *theme
	sel    *Selection
}

// mark names some pages on both axes.
type mark struct {
	label    string
	from, to int
}

func drawMatrix(ctx context.Context, s *snapshot.Snapshot, options Options) (*Picture, error) {
	sel, err := Select(s, options)
	if err != nil {
		return nil, err
	}
	m, err := newHeatMap(ctx, s, sel, options.power())
	if err != nil {
		return nil, err
	}
	if m.marks, err = axisMarks(s, m.pages); err != nil {
		return nil, err
	}
	m.theme = themeOf(options)
	p := &Picture{PageCount: len(m.pages), title: "Link matrix", notes: sel.notes(options)}
	counted, unit := "Links", "link"
	if options.power() > 1 {
		counted, unit = fmt.Sprintf("Routes of %d links", options.power()), "route"
	}
	if p.legend = m.shade(unit); p.legend == nil {
		p.notes = append(p.notes, fmt.Sprintf("No %s leads from one of these pages to another.", unit))
	}
	p.subtitle = fmt.Sprintf("%s from each row to each column, among %s in table-of-contents order",
		counted, english.Count(len(m.pages), "live page"))
	if m.perBin > 1 {
		p.notes = append(p.notes, fmt.Sprintf("Each row and column sums %s pages.", english.Number(m.perBin)))
	}
	if sel.hidesEdges() {
		p.notes = append(p.notes, "Template links are hidden.")
	}
	if len(m.pages) > 0 {
		p.plot, p.divide = m.paint, m.parts
	}
	return p, nil
}

// newHeatMap computes the heat map without building the matrix power. Each row of cells takes power vector-matrix
// products.
func newHeatMap(ctx context.Context, s *snapshot.Snapshot, sel *Selection, power int) (*heatMap, error) {
	m := &heatMap{sel: sel}
	var places []int
	for _, entry := range outline.Entries(s, outline.Options{}) {
		if place := sel.indexOf(entry.Page); place >= 0 {
			m.pages, places = append(m.pages, entry.Page), append(places, place)
		}
	}
	m.perBin = max((len(places)+maxBins-1)/maxBins, 1)
	bins := slices.Collect(slices.Chunk(places, m.perBin))
	routes, spare := make([]counts, len(sel.Nodes)), make([]counts, len(sel.Nodes))
	for some := range slices.Chunk(bins, lanes) {
		clear(routes)
		for lane, bin := range some {
			for _, place := range bin {
				routes[place][lane] = 1
			}
		}
		for range power {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			sel.extend(routes, spare)
			routes, spare = spare, routes
		}
		for lane := range some {
			row := make([]float64, len(bins))
			for i, place := range places {
				row[i/m.perBin] += routes[place][lane]
			}
			m.cells = append(m.cells, row)
		}
	}
	return m, nil
}

// lanes is the number of rows that are computed in one pass over the edges. Their counts for one page fill one CPU
// cache line.
const lanes = 8

// counts holds how many routes end on a page, from each of some bins.
type counts [lanes]float64

// extend multiplies routes by the adjacency matrix, and stores the result in next.
func (sel *Selection) extend(routes, next []counts) {
	clear(next)
	for from, arrived := range routes {
		if arrived == (counts{}) {
			continue
		}
		for e := range sel.out(from, false) {
			for lane := range lanes {
				next[e.To][lane] += arrived[lane] * float64(e.Weight)
			}
		}
	}
}

// shade spreads the shades over the values on a logarithmic scale, and returns their legend.
func (m *heatMap) shade(unit string) (legend []LegendEntry) {
	values := slices.DeleteFunc(slices.Concat(m.cells...), func(v float64) bool { return v == 0 })
	if len(values) == 0 {
		return nil
	}
	least, most, shades := slices.Min(values), slices.Max(values), float64(len(m.theme.heat))
	for i := range m.theme.heat {
		floor := roundDown(least * math.Pow((most+1)/least, float64(i)/shades))
		m.floors = append(m.floors, floor)
	}
	m.floors = lo.Uniq(m.floors)
	for i, floor := range m.floors {
		label := amount(floor)
		if exact := floor == most || i+1 < len(m.floors) && m.floors[i+1] == floor+1; !exact {
			label += "+"
		}
		if label == "1" {
			label += " " + unit
		} else if i == 0 || i == len(m.floors)-1 {
			label += " " + unit + "s"
		}
		legend = append(legend, LegendEntry{label, m.color(i)})
	}
	return legend
}

// roundDown keeps a number's first digit.
func roundDown(v float64) float64 {
	unit := math.Pow10(int(math.Log10(v)))
	return math.Floor(v/unit) * unit
}

func amount(v float64) string {
	if v < 1e9 {
		return english.Number(int(v))
	}
	exponent := int(math.Log10(v) + 1e-9)
	return strconv.Itoa(int(math.Round(v/math.Pow10(exponent)))) + "e" + strconv.Itoa(exponent)
}

// color picks the shades from the whole ramp, however few there are.
func (m *heatMap) color(shade int) Color {
	ramp := m.theme.heat
	return ramp[(2*shade+1)*len(ramp)/(2*len(m.floors))]
}

// axisMarks names every page of a small site, and the sections of a larger one. Without sections, it names a page
// every so often.
func axisMarks(s *snapshot.Snapshot, pages []*site.Page) (marks []mark, err error) {
	perLabel := int(math.Ceil(float64(len(pages)) * axisStep / matrixSide))
	if perLabel > 1 {
		sections, err := structure.Sections(s, nil)
		if err != nil {
			return nil, err
		}
		if marks = sectionMarks(sections, pages, perLabel); len(marks) > 1 {
			return marks, nil
		}
		marks, perLabel = nil, 2*perLabel
	}
	var urls []string
	for i := 0; i < len(pages); i += perLabel {
		urls = append(urls, pages[i].URL())
	}
	for i, label := range newNamer(s).labels(urls) {
		marks = append(marks, mark{label, i * perLabel, i*perLabel + 1})
	}
	return marks, nil
}

// sectionMarks returns the runs of pages of one section that are long enough to be named.
func sectionMarks(sections *structure.Grouping, pages []*site.Page, perLabel int) (marks []mark) {
	of := func(i int) int { return sections.Of[pages[i].Node()] }
	for from, to := 0, 0; from < len(pages); from = to {
		for to < len(pages) && of(to) == of(from) {
			to++
		}
		crowded := len(marks) > 0 && from+to-marks[len(marks)-1].from-marks[len(marks)-1].to < 2*perLabel
		if 2*(to-from) >= perLabel && !crowded {
			marks = append(marks, mark{folderLabel(sections.Groups[of(from)].Name), from, to})
		}
	}
	return marks
}

// matrixCorner returns the top left of the cells.
func matrixCorner(frame r2.Box) r2.Vec {
	return r2.Vec{X: frame.Center().X - matrixSide/2 + axisMargin/4, Y: frame.Min.Y + axisMargin + 4}
}

func (m *heatMap) parts(frame r2.Box) division {
	corner, names := matrixCorner(frame), namer{home: m.sel.s.Home()}
	d := division{sel: m.sel, Grid: &Grid{corner.X, corner.Y, matrixSide, slices.Concat(m.cells...)}}
	for bin := range slices.Chunk(m.pages, m.perBin) {
		label := names.path(bin[0].URL())
		if len(bin) > 1 {
			label += " (+" + english.Count(len(bin)-1, "page") + ")"
		}
		d.Parts = append(d.Parts, Part{Label: label, Pages: bin})
	}
	return d
}

func (m *heatMap) paint(c canvas, frame r2.Box) {
	corner := matrixCorner(frame)
	cell := matrixSide / float64(len(m.cells))
	for shade, boxes := range m.boxes(corner, cell) {
		c.boxes(boxes, m.color(shade))
	}
	cuts, perPage := []float64{0, matrixSide}, cell/float64(m.perBin)
	for _, mark := range m.marks {
		from, to := float64(mark.from)*perPage, float64(mark.to)*perPage
		if cuts = append(cuts, from); mark.to-mark.from > 1 {
			cuts = append(cuts, to)
		}
		t := text{content: fitted(mark.label, axisMargin), size: labelSize, color: m.theme.ink, align: 1}
		t.at = r2.Add(corner, r2.Vec{X: -8, Y: (from + to) / 2})
		c.text(t)
		t.at, t.align, t.angle = r2.Add(corner, r2.Vec{X: (from + to) / 2, Y: -8}), 0, -math.Pi/2
		c.text(t)
	}
	var rules []line
	for _, cut := range slices.Compact(slices.Sorted(slices.Values(cuts))) {
		rules = append(rules,
			line{r2.Add(corner, r2.Vec{Y: cut}), r2.Add(corner, r2.Vec{X: matrixSide, Y: cut})},
			line{r2.Add(corner, r2.Vec{X: cut}), r2.Add(corner, r2.Vec{X: cut, Y: matrixSide})})
	}
	c.lines(rules, 0.6, m.theme.muted, 0.3)
}

// boxes returns the cells of each shade, with neighbours in a row joined.
func (m *heatMap) boxes(corner r2.Vec, cell float64) [][]r2.Box {
	shadeOf := func(value float64) int {
		return sort.Search(len(m.floors), func(i int) bool { return m.floors[i] > value }) - 1
	}
	boxes := make([][]r2.Box, len(m.floors))
	for y, row := range m.cells {
		for from, to := 0, 0; from < len(row); from = to {
			shade := shadeOf(row[from])
			for to < len(row) && shadeOf(row[to]) == shade {
				to++
			}
			if shade >= 0 {
				box := r2.NewBox(float64(from)*cell, float64(y)*cell, float64(to)*cell, float64(y+1)*cell)
				boxes[shade] = append(boxes[shade], box.Add(corner))
			}
		}
	}
	return boxes
}
