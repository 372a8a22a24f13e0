package picture

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/spatial/r2"

	"sitegraph/internal/analysis/plan"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Planned is a set of links that the site does not have yet. They move no node, so a map looks the same with and
// without them.
type Planned struct {
	LegendEntry
	Edges []Edge // between places in the scene's Nodes
}

// ShowsPlanned reports whether the options ask for planned links.
func (o Options) ShowsPlanned() bool { return o.ShowTasks || o.ShowPlan != 0 }

// planOptions are those of the command plan, for the pages that the picture shows.
func (o Options) planOptions() plan.Options {
	return plan.Options{MaxDepth: o.ShowPlan, PerPage: plan.DefaultPerPage, Chosen: o.Chosen}
}

// addPlanned adds the links that the options ask for. They are read anew each time, since tasks change while a
// crawl's layout does not.
func (scene *Scene) addPlanned(ctx context.Context, s *snapshot.Snapshot, options Options) error {
	if options.ShowTasks {
		decided, err := tasks.ReadDecided(ctx, s)
		if err != nil {
			return err
		}
		if len(decided.Open) == 0 {
			scene.note("The site has no open tasks.")
		}
		scene.addLinks(decided.Open, "open task", themeOf(options).task)
	}
	if options.ShowPlan == 0 {
		return nil
	}
	made, err := plan.Make(ctx, s, options.planOptions())
	if err != nil {
		return err
	}
	links, clicks := made.Links(), english.Count(options.ShowPlan, "click")
	switch {
	case len(made.Remaining) > 0:
		scene.note("No plan was found: the best try leaves %s beyond %s.", english.Count(len(made.Remaining), "page"), clicks)
	case len(links) == 0:
		scene.note("The plan for %s needs no further link.", clicks)
	default:
		pairs := lo.Map(links, func(link *plan.Link, _ int) tasks.Pair { return tasks.Pair{From: link.From.ID, To: link.To.ID} })
		scene.addLinks(pairs, "planned link", themeOf(options).plan)
	}
	return nil
}

// note adds to the notes without changing those of the kept scene.
func (scene *Scene) note(format string, args ...any) {
	scene.Notes = append(slices.Clip(scene.Notes), fmt.Sprintf(format, args...))
}

func (scene *Scene) addLinks(pairs []tasks.Pair, noun string, color Color) {
	if len(pairs) == 0 {
		return
	}
	nodeOf := map[site.PageID]int{}
	for i, node := range scene.Nodes {
		for _, page := range node.pages {
			nodeOf[page.ID] = i
		}
	}
	var edges []Edge
	for _, pair := range pairs {
		from, hasFrom := nodeOf[pair.From]
		to, hasTo := nodeOf[pair.To]
		if hasFrom && hasTo && from != to {
			edges = append(edges, Edge{from, to, 1})
		}
	}
	label := english.Count(len(pairs), noun)
	if unseen := len(pairs) - len(edges); unseen > 0 {
		scene.note("Not drawn, being within a closed section or outside the picture: %s of %s.", english.Number(unseen), label)
	}
	scene.Planned = append(scene.Planned, Planned{LegendEntry{label, color}, lo.Uniq(edges)})
}

// paintPlanned draws each planned link as an arrow from rim to rim.
func (v *view) paintPlanned() {
	for _, planned := range v.Planned {
		var lines []line
		for _, e := range planned.Edges {
			from, to := v.Nodes[e.From], v.Nodes[e.To]
			along := r2.Unit(r2.Sub(v.at(to), v.at(from)))
			start, end := r2.Add(v.at(from), r2.Scale(v.radius(from), along)), r2.Sub(v.at(to), r2.Scale(v.radius(to), along))
			lines = append(lines, arrow(start, end, along)...)
		}
		if len(lines) > 0 {
			v.canvas.lines(lines, min(max(16/math.Sqrt(float64(len(planned.Edges))), 0.6), arrowWidth), planned.Color, 0.9)
		}
	}
}

const arrowWidth = 1.6

// arrow returns a shaft and the two strokes of its head. along is its direction, of length 1.
func arrow(start, end, along r2.Vec) []line {
	const headLength, headAngle = 7, 0.45
	back := r2.Sub(end, r2.Scale(headLength, along))
	return []line{{start, end}, {r2.Rotate(back, headAngle, end), end}, {r2.Rotate(back, -headAngle, end), end}}
}
