package picture

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/base/english"
	"sitegraph/internal/export/layout"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// An arrangement is a Scene under construction. Its nodes are still in URL order.
type arrangement struct {
	Scene
	s      *snapshot.Snapshot
	sel    *Selection
	nodeOf []int // by place in the selection
}

// arrange makes a scene without colours.
func arrange(ctx context.Context, s *snapshot.Snapshot, options Options) (*Scene, error) {
	sel, err := Select(s, options)
	if err != nil {
		return nil, err
	}
	sections, err := collapseSections(s, sel, options)
	if err != nil {
		return nil, err
	}
	a := arrangement{s: s, sel: sel, Scene: Scene{pages: sel.Nodes, center: sel.center, Notes: sel.notes(options)}}
	if options.refusesAll(sel) {
		a.Notes = append(a.Notes, fmt.Sprintf("With over %s, sections open only one by one; an export can open them all.",
			english.Count(options.MostOpen, "page")))
	}
	a.group(sections, options.Kind)
	a.size(options)
	place := a.placeMap
	if options.Kind == Tree {
		place = a.placeTree
	}
	places, err := place(ctx)
	if err != nil {
		return nil, err
	}
	for i, p := range places {
		a.Nodes[i].X, a.Nodes[i].Y = rounded(p.X), rounded(p.Y)
	}
	a.sortBySize()
	return new(a.Scene), nil // a copy, since what is kept must not refer to the snapshot
}

func rounded(v float64) float64 { return math.Round(v*100) / 100 }

// A bundle identifies the pages of a collapsed section that are drawn as one node. Orphans and broken pages get
// separate nodes so that they stay visible. In a tree, each depth gets its own node too.
type bundle struct {
	section, trouble string
	depth            int
}

func bundleOf(section string, page *site.Page, kind Kind) bundle {
	b := bundle{section: section}
	if kind == Tree {
		b.depth = page.Distance()
	}
	if isOrphan(page) {
		b.trouble = " (orphans)"
	} else if isBroken(page) {
		b.trouble = " (broken)"
	}
	return b
}

func (a *arrangement) group(sections []string, kind Kind) {
	nodes, closed := map[bundle]int{}, map[string]bool{}
	if allOpen := !slices.ContainsFunc(sections, func(name string) bool { return name != "" }); allOpen {
		a.Nodes = make([]Node, 0, len(sections))
	}
	for place, page := range a.sel.Nodes {
		node := len(a.Nodes)
		if b := bundleOf(sections[place], page, kind); b.section == "" {
			a.Nodes = append(a.Nodes, Node{Page: page})
		} else if known, ok := nodes[b]; ok {
			node = known
		} else {
			nodes[b], closed[b.section] = node, true
			a.Nodes = append(a.Nodes, Node{Section: b.section, Label: b.trouble})
		}
		a.nodeOf = append(a.nodeOf, node)
		a.Nodes[node].pages = append(a.Nodes[node].pages, page)
		a.Nodes[node].PageCount++
	}
	a.label(slices.Sorted(maps.Keys(closed)))
	if len(closed) > 0 {
		a.Notes = append(a.Notes, fmt.Sprintf(
			"Pages are gathered in %s: the circles with a rim, coloured like most of their pages.",
			english.Count(len(closed), "closed section")))
	}
}

// label names the pages and the closed sections. A section's name goes before the trouble that its node has as a label.
func (a *arrangement) label(sections []string) {
	var urls []string
	for _, node := range a.Nodes {
		if node.Page != nil {
			urls = append(urls, node.Page.URL())
		}
	}
	pageLabels := newNamer(a.s).labels(urls)
	sectionLabels := lo.Map(sections, func(section string, _ int) string { return sectionLabel(section) })
	tellApart(sectionLabels, sections)
	for i, node := range a.Nodes {
		if node.Page != nil {
			a.Nodes[i].Label, pageLabels = pageLabels[0], pageLabels[1:]
		} else {
			place, _ := slices.BinarySearch(sections, node.Section)
			a.Nodes[i].Label = sectionLabels[place] + node.Label
		}
	}
}

// size sets the nodes' radii by dividing a fixed area among them. Part of the area is divided evenly, so that the
// smallest nodes stay visible.
func (a *arrangement) size(options Options) {
	const evenPart, largestPage, largestSection, smallestFocus = 0.2, 30.0, 64.0, 7.0
	area := 0.11 * layout.Radius * layout.Radius // over π
	if options.Kind == Tree {
		area /= 2
	}
	values, total := make([]float64, len(a.Nodes)), 0.0
	for place, page := range a.sel.Nodes {
		values[a.nodeOf[place]] += options.SizeBy.of(page)
		total += options.SizeBy.of(page)
	}
	shrink := 1.0
	for i, node := range a.Nodes {
		values[i] = math.Sqrt(area * (evenPart/float64(len(a.Nodes)) + (1-evenPart)*values[i]/cmp.Or(total, 1)))
		if node.Page != nil {
			shrink = min(shrink, largestPage/values[i])
		}
		shrink = min(shrink, largestSection/values[i])
	}
	for i, radius := range values {
		least := 0.2
		if page := a.Nodes[i].Page; page != nil && (page.URL() == a.s.Home() || page == a.center) {
			least = smallestFocus // Readers look for this page first, even if it has little rank.
		}
		a.Nodes[i].Radius = max(rounded(radius*shrink), least)
	}
}

func (a *arrangement) placeMap(ctx context.Context) ([]r2.Vec, error) {
	bridges := slices.DeleteFunc(a.sel.bridges(), func(e Edge) bool { return a.nodeOf[e.From] == a.nodeOf[e.To] })
	a.connect(bridges, maxEdges)
	if len(bridges) > 0 {
		a.Notes = append(a.Notes, fmt.Sprintf(
			"Template links are hidden, except for %s needed to hold the map together.", english.Number(len(bridges))))
	} else if a.sel.hidesEdges() {
		a.Notes = append(a.Notes, "Template links are hidden.")
	}
	radii := lo.Map(a.Nodes, func(node Node, _ int) float64 { return node.Radius })
	springs := lo.Map(a.strengths(), func(strength float64, i int) layout.Spring {
		return layout.Spring{A: a.Edges[i].From, B: a.Edges[i].To, Weight: strength}
	})
	return layout.Force(ctx, radii, springs)
}

// strengths returns how strongly each edge should pull its ends together. An edge is weak if its ends have many other
// edges.
func (scene *Scene) strengths() []float64 {
	load, strengths := make([]float64, len(scene.Nodes)), make([]float64, len(scene.Edges))
	for i, e := range scene.Edges {
		strengths[i] = math.Sqrt(float64(e.Weight))
		load[e.From] += strengths[i]
		load[e.To] += strengths[i]
	}
	for i, e := range scene.Edges {
		strengths[i] /= math.Sqrt(load[e.From] * load[e.To])
	}
	return strengths
}

func (a *arrangement) placeTree(ctx context.Context) (places []r2.Vec, err error) {
	branches := make([]layout.Branch, len(a.Nodes))
	for i, node := range a.Nodes {
		branches[i] = layout.Branch{Parent: layout.None, Ring: layout.None, Radius: node.Radius}
		if depth, ok := node.pages[0].Depth(); ok {
			branches[i].Ring = depth
		}
		if parent := a.parentOf(node.pages[0]); parent != nil {
			branches[i].Parent = a.nodeOf[a.sel.indexOf(parent)]
			a.Edges = append(a.Edges, Edge{branches[i].Parent, i, 1})
		}
	}
	note := "Each ring is one more click from the start, and each line a step of a shortest click path."
	if slices.ContainsFunc(branches, func(b layout.Branch) bool { return b.Ring == layout.None }) {
		note += " No path leads to the pages outside the rings."
	}
	a.Notes = append(a.Notes, note)
	places, a.Rings, err = layout.Radial(ctx, branches)
	for i, ring := range a.Rings {
		a.Rings[i] = rounded(ring)
	}
	return places, err
}

// parentOf returns a selected page that is one click closer to the start and links to this one, or nil. It prefers the
// page that shares the most folders, which keeps folders together. It then prefers the page with the fewest links,
// which is unlikely to be an index of the whole site.
func (a *arrangement) parentOf(page *site.Page) (parent *site.Page) {
	depth := page.Distance()
	if depth < 1 {
		return nil
	}
	isCandidate := func(p *site.Page) bool { return p.Distance() == depth-1 && a.sel.indexOf(p) >= 0 }
	for node := range a.s.Graph().In(page.Node()) {
		if from := a.s.Nodes()[node]; isCandidate(from) && (parent == nil || isNearer(page, from, parent)) {
			parent = from
		}
	}
	if parent == nil { // it is reached through a redirect, which costs no click
		path, _ := query.Path(a.s, nil, page) // a page with a depth has one
		if i := slices.IndexFunc(path, isCandidate); i >= 0 {
			return path[i]
		}
	}
	return parent
}

func isNearer(page, a, b *site.Page) bool {
	moreFolders := sharedFolders(a.URL(), page.URL()) - sharedFolders(b.URL(), page.URL())
	return cmp.Or(moreFolders, b.OutDegree()-a.OutDegree()) > 0
}

func sharedFolders(a, b string) (count int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}

func (a *arrangement) sortBySize() {
	order := lo.Range(len(a.Nodes))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(a.Nodes[j].Radius, a.Nodes[i].Radius) })
	sorted, moved := make([]Node, len(order)), make([]int, len(order))
	for to, from := range order {
		sorted[to], moved[from] = a.Nodes[from], to
	}
	a.Nodes = sorted
	for i, e := range a.Edges {
		a.Edges[i] = Edge{moved[e.From], moved[e.To], e.Weight}
	}
}
