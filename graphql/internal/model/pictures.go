package model

import (
	"cmp"
	"context"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/export/picture"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// mostOpen bounds the pages that "*" opens, since a response is held in memory and a browser must draw it.
const mostOpen = 50_000

// pictureOf reads the arguments of a map or a picture, and loads its crawl.
func (c *Crawl) pictureOf(ctx context.Context) (*snapshot.Snapshot, picture.Options, error) {
	args := struct {
		Kind    picture.Kind
		Options picture.Options
		query.Selection
	}{Options: picture.Options{Power: 1, Steps: 1, MostOpen: mostOpen}}
	err := decode(ctx, &args)
	if args.Options.Power == 0 || args.Options.Steps == 0 {
		err = cmp.Or(err, site.Errorf(site.Invalid, "power and steps must be 1 or more"))
	}
	if err != nil {
		return nil, args.Options, err
	}
	args.Options.Kind = args.Kind
	snap, err := c.load()
	if err == nil {
		err = args.Options.Choose(ctx, snap, args.Selection)
	}
	return snap, args.Options, err
}

// Map is a map or a tree, laid out.
type Map struct {
	Nodes   []*MapNode
	Edges   []int
	Planned []*PlannedEdges
	Rings   []float64
	Legend  []*LegendEntry
	Notes   []string
}

// MapNode is a page or a closed section in a Map.
type MapNode struct {
	URL, Title, Section *string
	Label, Color        string
	PageCount           int
	X, Y, Radius        float64
}

// PlannedEdges are links of one kind that the site does not have yet.
type PlannedEdges struct {
	Label, Color string
	Edges        []int
}

// LegendEntry is a colour and its meaning.
type LegendEntry struct{ Label, Color string }

// Map lays out the link graph.
func (c *Crawl) Map(ctx context.Context) (*Map, error) {
	snap, chosen, err := c.pictureOf(ctx)
	if err != nil {
		return nil, err
	}
	scene, err := picture.Layout(ctx, snap, chosen)
	if err != nil {
		return nil, err
	}
	return &Map{
		Nodes: lo.Map(scene.Nodes, newMapNode), Edges: endsOf(scene.Edges), Planned: lo.Map(scene.Planned, newPlannedEdges),
		Rings: scene.Rings, Legend: lo.Map(scene.Legend, newLegendEntry), Notes: scene.Notes,
	}, nil
}

func endsOf(edges []picture.Edge) (ends []int) {
	for _, edge := range edges {
		ends = append(ends, edge.From, edge.To)
	}
	return ends
}

func newPlannedEdges(planned picture.Planned, _ int) *PlannedEdges {
	return &PlannedEdges{planned.Label, planned.Color.String(), endsOf(planned.Edges)}
}

func newLegendEntry(entry picture.LegendEntry, _ int) *LegendEntry {
	return &LegendEntry{entry.Label, entry.Color.String()}
}

func newMapNode(n picture.Node, _ int) *MapNode {
	node := &MapNode{Label: n.Label, Color: n.Color.String(), PageCount: n.PageCount, X: n.X, Y: n.Y, Radius: n.Radius}
	if n.Page != nil {
		node.URL, node.Title = new(n.Page.URL()), n.Page.Title()
	} else {
		node.Section = &n.Section
	}
	return node
}

// Picture draws the site as SVG.
func (c *Crawl) Picture(ctx context.Context) (string, error) {
	snap, chosen, err := c.pictureOf(ctx)
	if err != nil {
		return "", err
	}
	drawn, err := picture.Draw(ctx, snap, chosen)
	if err != nil {
		return "", err
	}
	var svg strings.Builder
	err = drawn.SVG(&svg)
	return svg.String(), err
}
