package picture

import (
	"fmt"
	"slices"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
	"sitegraph/internal/words"
)

// minTemplateSite is the number of linking pages below which it means nothing that most of them link one target.
const minTemplateSite = 8

// Edge leads from one place in a list of nodes to another.
type Edge struct {
	From, To int
	Weight   int // how many links it stands for
}

// Selection is the part of the link graph that the filters leave.
type Selection struct {
	Nodes []*site.Page // in URL order
	Edges []Edge       // by From, then To

	center *site.Page // of a neighbourhood
	hidden []Edge     // those of the template
}

// Select applies the options' filters: HideTemplate, and then Around and Steps.
func Select(s *analysis.Snapshot, options Options) (*Selection, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	all := everything(s, options.HideTemplate)
	if options.Around == "" {
		return all, nil
	}
	center, err := s.Page(options.Around)
	if err != nil {
		return nil, err
	}
	if center.Measures == nil {
		return nil, site.Errorf(site.Invalid, "%s is not in the link graph; name a page of the site", center.URL)
	}
	return all.around(center, options.steps()), nil
}

func everything(s *analysis.Snapshot, hideTemplate bool) *Selection {
	all := &Selection{Nodes: s.Nodes()}
	common := commonTargets(s)
	own := make([]int, len(all.Nodes)) // one page's links to each node, without the template's
	for from, page := range all.Nodes {
		if hideTemplate {
			countOwnLinks(s, page, common, own)
		}
		for edge := range s.Graph().Out(from) {
			switch {
			case !hideTemplate:
				all.Edges = append(all.Edges, Edge{from, edge.To, edge.Weight})
			case own[edge.To] > 0:
				all.Edges = append(all.Edges, Edge{from, edge.To, own[edge.To]})
			default:
				all.hidden = append(all.hidden, Edge{from, edge.To, edge.Weight})
			}
			own[edge.To] = 0
		}
	}
	return all
}

// commonTargets marks the nodes that most pages link, which finds the menus of a site that doesn't mark them up.
func commonTargets(s *analysis.Snapshot) []bool {
	linking := 0
	for _, page := range s.Nodes() {
		if page.Live() && page.Measures.OutDegree > 0 {
			linking++
		}
	}
	common := make([]bool, len(s.Nodes()))
	for node, page := range s.Nodes() {
		common[node] = linking >= minTemplateSite && 2*page.Measures.InDegree > linking
	}
	return common
}

func countOwnLinks(s *analysis.Snapshot, page *site.Page, common []bool, counts []int) {
	for _, link := range s.LinksOf(page) {
		to := s.ByID()[link.To].Measures
		if to == nil || link.To == page.ID || !link.IsEdge() {
			continue
		}
		if link.Kind.Free() || link.Region == site.Content && !common[to.Node] {
			counts[to.Node]++
		}
	}
}

// around narrows a selection of all nodes to those within some steps of one.
func (sel *Selection) around(center *site.Page, steps int) *Selection {
	near := make([]bool, len(sel.Nodes))
	near[center.Measures.Node] = true
	for range steps {
		before := slices.Clone(near)
		for _, e := range sel.Edges {
			if before[e.From] || before[e.To] {
				near[e.From], near[e.To] = true, true
			}
		}
	}
	part, places := &Selection{center: center}, make([]int, len(sel.Nodes))
	for node, page := range sel.Nodes {
		if near[node] {
			places[node], part.Nodes = len(part.Nodes), append(part.Nodes, page)
		}
	}
	keep := func(edges []Edge) (kept []Edge) {
		for _, e := range edges {
			if near[e.From] && near[e.To] {
				kept = append(kept, Edge{places[e.From], places[e.To], e.Weight})
			}
		}
		return kept
	}
	part.Edges, part.hidden = keep(sel.Edges), keep(sel.hidden)
	return part
}

// bridges returns as few hidden edges as join what hiding them has parted. Those on click paths come first.
func (sel *Selection) bridges() (bridges []Edge) {
	parts := newPartition(len(sel.Nodes))
	for _, e := range sel.Edges {
		parts.join(e.From, e.To)
	}
	for _, onPathOnly := range []bool{true, false} {
		for _, e := range sel.hidden {
			from, to := sel.Nodes[e.From].Measures.Depth, sel.Nodes[e.To].Measures.Depth
			// An orphan's menu leads to the site, but drawing that would make it look linked.
			if from == site.NoDepth && to != site.NoDepth || onPathOnly && to != from+1 {
				continue
			}
			if parts.join(e.From, e.To) {
				bridges = append(bridges, e)
			}
		}
	}
	return bridges
}

// partition is a union-find structure.
type partition []int

func newPartition(size int) partition {
	p := make(partition, size)
	for i := range p {
		p[i] = i
	}
	return p
}

func (p partition) root(i int) int {
	for p[i] != i {
		p[i] = p[p[i]]
		i = p[i]
	}
	return i
}

// join reports whether the two were apart.
func (p partition) join(a, b int) bool {
	a, b = p.root(a), p.root(b)
	p[b] = a
	return a != b
}

// placesByNode maps the graph's node numbers to places in Nodes, or to -1.
func (sel *Selection) placesByNode(s *analysis.Snapshot) []int {
	places := slices.Repeat([]int{-1}, len(s.Nodes()))
	for place, page := range sel.Nodes {
		places[page.Measures.Node] = place
	}
	return places
}

func (sel *Selection) notes(options Options) []string {
	if sel.center == nil {
		return nil
	}
	return []string{fmt.Sprintf("Only the pages within %s of %s are shown.",
		words.Count(options.steps(), "link"), shorten(pathOf(sel.center.URL), 70))}
}
