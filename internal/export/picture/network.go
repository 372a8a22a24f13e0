package picture

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/base/english"
	"sitegraph/internal/export/layout"
	"sitegraph/internal/snapshot"
)

const (
	maxLines     = 12_000 // more lines only make the file larger and the picture greyer
	linesPerNode = 6      // likewise, on a small map
	lineLayers   = 6      // lines in one layer don't darken each other
	maxRings     = 24
)

// drawScene draws a Map or a Tree.
func drawScene(ctx context.Context, s *snapshot.Snapshot, options Options) (*Picture, error) {
	scene, err := Layout(ctx, s, options)
	if err != nil {
		return nil, err
	}
	p := &Picture{PageCount: len(scene.pages), title: "Link map", subtitle: caption(len(scene.pages), options)}
	p.legend, p.notes = scene.Legend, scene.Notes
	for _, planned := range scene.Planned {
		p.arrows = append(p.arrows, planned.LegendEntry)
	}
	if options.Kind == Tree {
		p.title = "Click depth"
	}
	edges, all := scene.strongestEdges()
	if len(edges) < all {
		p.notes = append(slices.Clip(p.notes), fmt.Sprintf("The %s strongest of %s connections are drawn.",
			english.Number(len(edges)), english.Number(all)))
	}
	if len(scene.Nodes) > 0 {
		p.plot = func(c canvas, frame r2.Box) {
			v := newView(scene, frame, c, themeOf(options))
			v.paintRings()
			v.paintEdges(edges)
			v.paintNodes()
			v.paintPlanned()
			v.paintLabels(s.Home())
		}
	}
	return p, nil
}

func caption(pages int, options Options) string {
	return fmt.Sprintf("%s, sized by %s and coloured by %s",
		english.Count(pages, "page"), options.SizeBy.words(), strings.ToLower(options.ColorBy.String()))
}

// strongestEdges returns one edge for each pair of linked nodes, strongest first, and the number of such pairs. If
// there are too many, it keeps each node's strongest edge and the strongest of the rest.
func (scene *Scene) strongestEdges() (edges []Edge, all int) {
	strengths, order := scene.strengths(), lo.Range(len(scene.Edges))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(strengths[b], strengths[a]), a-b) })
	most := min(maxLines, max(linesPerNode*len(scene.Nodes), 1500))
	seen, joined := map[[2]int]bool{}, make([]bool, len(scene.Nodes))
	for _, i := range order {
		e := scene.Edges[i]
		if ends := [2]int{min(e.From, e.To), max(e.From, e.To)}; !seen[ends] {
			seen[ends] = true
			if len(edges) < most || !joined[e.From] || !joined[e.To] {
				edges, joined[e.From], joined[e.To] = append(edges, e), true, true
			}
		}
	}
	return edges, len(seen)
}

// view is a scene that has been fitted to a frame.
type view struct {
	*Scene
	canvas canvas
	theme  *theme
	frame  r2.Box
	origin r2.Vec
	scale  float64
	labels []r2.Box // the areas already covered by text
}

func newView(scene *Scene, frame r2.Box, c canvas, t *theme) *view {
	const padding, largestScale = 24, 1.3
	reach := 1.0
	if len(scene.Rings) > 0 {
		reach = scene.Rings[len(scene.Rings)-1]
	}
	bounds := square(r2.Vec{}, reach)
	for _, node := range scene.Nodes {
		bounds = bounds.Union(square(r2.Vec{X: node.X, Y: node.Y}, node.Radius))
	}
	space, size := frame.Size(), bounds.Size()
	scale := min((space.X-2*padding)/size.X, (space.Y-2*padding)/size.Y, largestScale)
	origin := r2.Sub(frame.Center(), r2.Scale(scale, bounds.Center()))
	return &view{Scene: scene, canvas: c, theme: t, frame: frame, origin: origin, scale: scale}
}

func square(center r2.Vec, half float64) r2.Box {
	return r2.NewBox(center.X-half, center.Y-half, center.X+half, center.Y+half)
}

func (v *view) at(node Node) r2.Vec {
	return r2.Add(v.origin, r2.Scale(v.scale, r2.Vec{X: node.X, Y: node.Y}))
}

func (v *view) radius(node Node) float64 { return max(node.Radius*v.scale, 0.7) }

// shownRings returns the depths whose rings are drawn: on a very deep site, only every few.
func (v *view) shownRings() (depths []int) {
	stride := len(v.Rings)/maxRings + 1
	for depth := stride; depth <= len(v.Rings); depth += stride {
		depths = append(depths, depth)
	}
	return depths
}

func (v *view) paintRings() {
	for _, depth := range v.shownRings() {
		v.canvas.ring(v.origin, v.Rings[depth-1]*v.scale, 1, v.theme.rule)
	}
}

func (v *view) paintEdges(edges []Edge) {
	layers, ink := make([][]line, min(lineLayers, len(edges))), 1.0
	for i, e := range edges {
		l := line{v.at(v.Nodes[e.From]), v.at(v.Nodes[e.To])}
		layers[i%lineLayers] = append(layers[i%lineLayers], l)
		ink += r2.Norm(r2.Sub(l.to, l.from))
	}
	thickness := min(max(250/math.Sqrt(ink), 0.4), 1)
	for _, layer := range layers {
		v.canvas.lines(layer, thickness, v.theme.muted, min(max(70/math.Sqrt(ink), 0.07), 0.4))
	}
}

// paintNodes draws the nodes. Collapsed sections and orphans get a ring, so that they do not differ by colour alone.
func (v *view) paintNodes() {
	for _, node := range v.Nodes {
		at, radius := v.at(node), v.radius(node)
		v.canvas.disc(at, radius, node.Color)
		if node.Page == nil && radius > 4 {
			v.canvas.ring(at, radius-2.2, 1, v.theme.paper)
		}
		if isOrphan(node.pages[0]) {
			v.canvas.ring(at, radius+min(radius, 2.5), min(radius/2, 1.2), node.Color)
		}
	}
}

// paintLabels labels the home page, the centre of a neighbourhood, some orphans and the largest nodes, as far as the
// labels fit.
func (v *view) paintLabels(home string) {
	const mostOrphans, mostOthers, mostTries = 10, 60, 200
	var first, orphans, others []Node
	for _, node := range v.Nodes {
		switch page := node.Page; {
		case page != nil && (page.URL() == home || page == v.center):
			first = append(first, node)
		case isOrphan(node.pages[0]) && len(orphans) < mostOrphans:
			orphans = append(orphans, node)
		case len(others) < mostTries:
			others = append(others, node)
		}
	}
	for _, node := range first {
		v.label(node, true)
	}
	v.numberRings()
	most := mostOthers
	if len(v.Nodes) > 300 { // labels would cover the nodes
		most /= 2
	}
	named := map[string]bool{} // a tree has a section on several rings, and names it once
	for _, node := range slices.Concat(orphans, others) {
		if len(v.labels) < most+len(orphans) && (node.Page != nil || !named[node.Label]) {
			named[node.Label] = v.label(node, false)
		}
	}
}

// numberRings writes each ring's depth on it, at the first free spot from the top.
func (v *view) numberRings() {
	for _, depth := range v.shownRings() {
		t := text{content: strconv.Itoa(depth), size: labelSize, align: 0.5, color: v.theme.muted, bold: true, halo: true}
		for turn := 0.0; turn < 2*math.Pi; turn += 0.05 {
			t.at = r2.Add(v.origin, layout.Polar(v.Rings[depth-1]*v.scale, turn))
			if v.write(t, 0) {
				break
			}
		}
	}
}

// label draws a node's name inside it, or else on a free side. It reports whether the label fitted.
func (v *view) label(node Node, bold bool) bool {
	const smallNode = 5 // which a label may cover if there is no other way
	at, radius := v.at(node), v.radius(node)
	t := text{content: node.Label, at: at, size: labelSize, align: 0.5, color: inkOn(node.Color), bold: bold}
	half := t.box().Size().X / 2
	if half+4 < radius && v.write(t, math.Inf(1)) {
		return true
	}
	t.color, t.halo = v.theme.ink, true
	x, y := radius+half+3, radius+labelSize/2+4
	x = math.Copysign(x, at.X-v.origin.X) // outward
	sides := []r2.Vec{{Y: y}, {X: x}, {Y: -y}, {X: -x}}
	covers := []float64{0, min(smallNode, radius*0.8)}
	if bold {
		covers = append(covers, math.Inf(1))
	}
	for _, cover := range covers {
		for _, side := range sides {
			if t.at = r2.Add(at, side); v.write(t, cover) {
				return true
			}
		}
	}
	return false
}

func inkOn(background Color) Color {
	return lo.Ternary(background.isLight(), light.ink, light.paper)
}

// write draws a text and reports true, unless the text would leave the frame, overlap another text, or overlap a node
// whose radius is greater than cover.
func (v *view) write(t text, cover float64) bool {
	box := t.box()
	if !v.frame.Contains(box.Min) || !v.frame.Contains(box.Max) || slices.ContainsFunc(v.labels, overlaps(box)) {
		return false
	}
	for _, node := range v.Nodes {
		at, radius := v.at(node), v.radius(node)
		if radius <= cover {
			break
		}
		nearest := r2.Vec{X: min(max(at.X, box.Min.X), box.Max.X), Y: min(max(at.Y, box.Min.Y), box.Max.Y)}
		if r2.Norm2(r2.Sub(nearest, at)) < radius*radius {
			return false
		}
	}
	v.labels = append(v.labels, box)
	v.canvas.text(t)
	return true
}

// box returns the bounding box of a horizontal text.
func (t text) box() r2.Box {
	length := textWidth(t.content, t.size) + 2
	if t.bold {
		length *= 1.08
	}
	left := t.at.X - t.align*length
	return r2.NewBox(left, t.at.Y-t.size/2-1, left+length, t.at.Y+t.size/2+1)
}

func overlaps(a r2.Box) func(r2.Box) bool {
	return func(b r2.Box) bool {
		return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
	}
}
