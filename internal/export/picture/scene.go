package picture

import (
	"context"
	"fmt"
	"slices"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// Node is a circle in a Scene: a page, or pages of a closed section.
type Node struct {
	Page         *site.Page // nil for a section
	Section      string     // what Options.Expand takes to open it; empty for a page
	Label        string
	PageCount    int
	X, Y, Radius float64 // Y grows downwards
	Color        Color

	pages []*site.Page
}

// Scene is a map or a tree, laid out around (0, 0). Only its Nodes may be changed; the rest is shared.
type Scene struct {
	Nodes   []Node    // largest first
	Edges   []Edge    // between places in Nodes
	Planned []Planned // the links that the options ask to add
	Rings   []float64 // the radii of a tree's depths 1, 2 and so on
	Legend  []LegendEntry
	Notes   []string

	pages  []*site.Page
	center *site.Page
}

// Layout returns the scene of a Map or a Tree. The places of the last few are kept in memory.
func Layout(ctx context.Context, s *snapshot.Snapshot, options Options) (*Scene, error) {
	if options.Kind != Map && options.Kind != Tree {
		return nil, site.Errorf(site.Invalid, "a %s has no nodes to place; ask for a MAP or a TREE", options.Kind)
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	plain, err := keptScene(ctx, s, options)
	if err != nil {
		return nil, err
	}
	colors, err := newColoring(ctx, s, plain.pages, options)
	if err != nil {
		return nil, err
	}
	scene := *plain
	scene.Nodes = slices.Clone(plain.Nodes)
	for i, node := range scene.Nodes {
		scene.Nodes[i].Color = colors.use(colors.largest(node.pages, ByPageCount))
	}
	scene.Legend = colors.legend()
	if err := scene.addPlanned(ctx, s, options); err != nil {
		return nil, err
	}
	return &scene, nil
}

// keptScene returns the scene without its colours, so its parameters are only the options that move nodes.
func keptScene(ctx context.Context, s *snapshot.Snapshot, o Options) (*Scene, error) {
	expand := slices.Compact(slices.Sorted(slices.Values(o.Expand)))
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[*Scene]{
		Name: "layout",
		Params: fmt.Sprintf("%s %d %d %t %q %d %q %d %q",
			s.Model(), o.Kind, o.SizeBy, o.HideTemplate, o.Around, o.steps(), expand, o.MostOpen, o.Rules),
		Build: func(ctx context.Context) (*Scene, error) { return arrange(ctx, s, o) },
		Size: func(scene *Scene) int64 {
			return int64(128*len(scene.Nodes) + 32*len(scene.Edges) + 16*len(scene.pages))
		},
	})
}
