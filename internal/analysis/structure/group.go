// Package structure finds the parts of a site: its sections, the clusters that its links form, and the pages that
// are the only way in to others.
package structure

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/base/ties"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Group is some of the link graph's nodes, with their figures.
type Group struct {
	Name                              string
	Pages                             []*site.Page // by rank
	LiveCount, OrphanCount, DeepCount int
	PageRank                          float64
	MeanDepth                         *float64 // of the live pages that have a depth
	MaxDepth                          *int
	LinksWithin, LinksIn, LinksOut    int
}

// GroupFields are the fields of a section.
var GroupFields = site.Fields[*Group]{
	{Name: "name", Type: site.Text, Doc: "What it is called.", Get: func(g *Group) any { return g.Name }},
	{Name: "pageCount", Type: site.Int, Doc: "How many nodes it has.", Get: func(g *Group) any { return len(g.Pages) }},
	{Name: "liveCount", Type: site.Int, Doc: "How many are live.", Get: func(g *Group) any { return g.LiveCount }},
	{Name: "pageRank", Type: site.Float, Doc: "The sum of their ranks.", Get: func(g *Group) any { return g.PageRank }},
	{Name: "meanDepth", Type: site.Float, Doc: "The mean depth of its live pages, or null if none has a depth.",
		Get: func(g *Group) any { return site.Deref(g.MeanDepth) }},
	{Name: "maxDepth", Type: site.Int, Doc: "The depth of its deepest live page.",
		Get: func(g *Group) any { return site.Deref(g.MaxDepth) }},
	{Name: "orphanCount", Type: site.Int, Doc: "How many indexable orphans it has.",
		Get: func(g *Group) any { return g.OrphanCount }},
	{Name: "deepCount", Type: site.Int, Doc: "How many indexable deep pages it has.",
		Get: func(g *Group) any { return g.DeepCount }},
	{Name: "linksWithin", Type: site.Int, Doc: "How many links join its own pages.",
		Get: func(g *Group) any { return g.LinksWithin }},
	{Name: "linksIn", Type: site.Int, Doc: "How many links come from the rest of the site.",
		Get: func(g *Group) any { return g.LinksIn }},
	{Name: "linksOut", Type: site.Int, Doc: "How many links lead to the rest of the site.",
		Get: func(g *Group) any { return g.LinksOut }},
}

// Grouping sorts the nodes of a snapshot into groups.
type Grouping struct {
	Groups []*Group // by rank
	Of     []int    // each node's place in Groups, or NoGroup

	snap *snapshot.Snapshot
}

// NoGroup is the group of a node that is in no cluster. Every node has a section.
const NoGroup = -1

// newGrouping builds the groups. of holds each node's index in names, and is modified and kept by the result.
func newGrouping(s *snapshot.Snapshot, names []string, of []int) *Grouping {
	g := &Grouping{Of: of, snap: s, Groups: lo.Map(names, func(name string, _ int) *Group { return &Group{Name: name} })}
	for node, page := range s.Nodes() {
		if of[node] != NoGroup {
			g.Groups[of[node]].Pages = append(g.Groups[of[node]].Pages, page)
		}
	}
	g.countLinks()
	for _, group := range g.Groups {
		group.measure()
	}
	ties.LevelBy(g.Groups, func(group *Group) *float64 { return &group.PageRank })
	slices.SortStableFunc(g.Groups, func(a, b *Group) int { return cmp.Compare(b.PageRank, a.PageRank) })
	for place, group := range g.Groups {
		for _, page := range group.Pages {
			of[page.Node()] = place
		}
	}
	return g
}

func (g *Grouping) countLinks() {
	for node, from := range g.Of {
		for edge := range g.snap.Graph().Out(node) {
			to := g.Of[edge.To]
			if from != NoGroup && from == to {
				g.Groups[from].LinksWithin += edge.Weight
				continue
			}
			if from != NoGroup {
				g.Groups[from].LinksOut += edge.Weight
			}
			if to != NoGroup {
				g.Groups[to].LinksIn += edge.Weight
			}
		}
	}
}

func (g *Group) measure() {
	g.Pages = site.SortedByNumber(g.Pages, (*site.Page).PageRank, true)
	var reached, clicks, deepest int
	for _, page := range g.Pages {
		g.PageRank += page.PageRank()
		if !page.Live() {
			continue
		}
		g.LiveCount++
		depth, ok := page.Depth()
		if ok {
			reached, clicks, deepest = reached+1, clicks+depth, max(deepest, depth)
		}
		if page.Indexable() && !ok {
			g.OrphanCount++
		} else if page.Indexable() && depth >= query.DefaultMinDepth {
			g.DeepCount++
		}
	}
	if reached > 0 {
		g.MeanDepth, g.MaxDepth = new(float64(clicks)/float64(reached)), &deepest
	}
}
