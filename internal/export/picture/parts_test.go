package picture

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/plan"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testsite"
)

func legendOf(t *testing.T, scene *Scene, path string) string {
	t.Helper()
	entry, _ := lo.Find(scene.Legend, func(e LegendEntry) bool { return e.Color == nodeAt(t, scene, path).Color })
	return entry.Label
}

func TestColoursByTypeAndSegment(t *testing.T) {
	s := shop(t, 3)
	if _, err := Layout(t.Context(), s, Options{ColorBy: BySegment}); site.CodeOf(err) != site.Conflict {
		t.Errorf("without segments: got %v", err)
	}
	for name, rule := range map[string]string{"Shop": `url contains "/teas/" || url contains "/pots/"`, "Teas": `url contains "/teas/"`} {
		if _, _, err := query.SaveSegment(t.Context(), s, name, rule); err != nil {
			t.Fatal(err)
		}
	}
	for colorBy, want := range map[ColorBy]map[string]string{
		ByType:    {"/": "Home page", "/new": "Other page", "/gone": "Rarer types, or not live", "/lonely": "Orphan"},
		BySegment: {"/teas/": "Teas", "/pots/": "Shop", "/blog/": "Other pages", "/lonely": "Orphan"},
	} {
		scene := must(Layout(t.Context(), s, Options{ColorBy: colorBy}))
		for path, label := range want {
			if got := legendOf(t, scene, path); got != label {
				t.Errorf("%s: %s is coloured as %q, not %q", colorBy, path, got, label)
			}
		}
	}
}

func pathsOf(scene *Scene, planned Planned) []string {
	return lo.Map(planned.Edges, func(e Edge, _ int) string {
		return pathOf(scene.Nodes[e.From].Page.URL()) + " " + pathOf(scene.Nodes[e.To].Page.URL())
	})
}

func TestOpenTasksAreDrawn(t *testing.T) {
	s := shop(t, 3)
	if scene := must(Layout(t.Context(), s, Options{ShowTasks: true})); scene.Planned != nil || !hasNote(scene, "no open tasks") {
		t.Errorf("without tasks: got %v and %q", scene.Planned, scene.Notes)
	}
	open := func(context.Context, string) (*snapshot.Snapshot, error) { return s, nil }
	must(tasks.Decide(t.Context(), s, open, []tasks.Decision{{From: "/new", To: "/lonely"}, {From: "/teas/", To: "/new", Reject: true}}))

	scene := must(Layout(t.Context(), s, Options{ShowTasks: true}))
	if got := pathsOf(scene, scene.Planned[0]); !slices.Equal(got, []string{"/new /lonely"}) || hasNote(scene, "no open tasks") {
		t.Errorf("got %q and %q", got, scene.Notes)
	}
	if texts := textsOf(t, svgOf(t, s, Options{ShowTasks: true})); !slices.Contains(texts, "1 open task") {
		t.Errorf("the legend lacks the task: %q", texts)
	}
	near := must(Layout(t.Context(), s, Options{ShowTasks: true, Around: "/gone"}))
	if len(near.Planned[0].Edges) > 0 || !hasNote(near, "outside the picture: 1 of 1 open task") {
		t.Errorf("got %v and %q", near.Planned, near.Notes)
	}
}

func TestThePlanIsDrawn(t *testing.T) {
	s := shop(t, 3)
	made := must(plan.Make(t.Context(), s, plan.Options{MaxDepth: 2, PerPage: plan.DefaultPerPage}))
	want := lo.Map(made.Links(), func(l *plan.Link, _ int) string { return pathOf(l.From.URL()) + " " + pathOf(l.To.URL()) })
	scene := must(Layout(t.Context(), s, Options{Kind: Tree, ShowPlan: 2}))
	if len(want) == 0 || !slices.Equal(pathsOf(scene, scene.Planned[0]), want) {
		t.Errorf("got %v, want %q", scene.Planned, want)
	}
	for _, wrong := range []Options{{Kind: Sunburst, ShowPlan: 2}, {Kind: Matrix, ShowTasks: true}, {ShowPlan: -1}} {
		if _, err := Draw(t.Context(), s, wrong); site.CodeOf(err) != site.Invalid {
			t.Errorf("%+v: got %v", wrong, err)
		}
	}
}

func TestPagesOfOneNameGetLabelsThatDiffer(t *testing.T) {
	for _, want := range []map[string]string{
		{"/de/docs/intro": "de/docs/intro", "/fr/docs/intro": "fr/docs/intro"},
		{"/a/about": "about", "/a/about.html": "about.html"},
		{"/a/b/": "b/", "/a/b/index.html": "b/index.html"},
		{
			"/how-to-brew-the-best-green-tea-in-the-morning": "…the-best-green-te…e-morning",
			"/how-to-brew-the-best-black-tea-in-the-morning": "…the-best-black-te…e-morning",
		},
	} {
		paths := lo.Keys(want)
		scene := must(Layout(t.Context(), testcrawl.Site(t, "/", testsite.Routes{"/": testsite.Page(paths...)}), Options{}))
		for path, label := range want {
			if got := nodeAt(t, scene, path).Label; got != label {
				t.Errorf("%s is labelled %q, not %q", path, got, label)
			}
		}
	}
}

func TestNoTwoLabelsAreEqual(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"/", "/a", "/docs", "/index.html", ".html", "?p=1", "%2F", "/%C4%8Daje", "-" + strings.Repeat("long", 9), " (1)"}
	for range 200 {
		urls := lo.Uniq(lo.Times(40, func(int) string {
			return "http://a.test/" + strings.Join(lo.Times(random.IntN(6), func(int) string { return pieces[random.IntN(len(pieces))] }), "")
		}))
		labels := namer{home: "http://a.test/"}.labels(urls)
		if len(lo.Uniq(labels)) != len(urls) || slices.Contains(labels, "") {
			t.Fatalf("%q are labelled %q", urls, labels)
		}
	}
}

func TestSlicesKnowTheirPages(t *testing.T) {
	d := must(DrawDiagram(t.Context(), shop(t, 3), Options{Kind: Sunburst, SizeBy: ByPageCount}))
	var svg bytes.Buffer
	if err := d.SVG(&svg); err != nil {
		t.Fatal(err)
	}
	const livePages = 16
	for _, part := range d.Parts {
		if !strings.Contains(svg.String(), part.Outline) || math.Abs(part.Share*livePages-float64(len(part.Pages))) > 1e-9 {
			t.Errorf("%s has %d pages and the share %v, or is not drawn", part.Label, len(part.Pages), part.Share)
		}
	}
	teas := slices.IndexFunc(d.Parts, func(part Part) bool { return part.Label == "/teas/" })
	if pages := must(d.Pages(teas)); len(pages) != 4 || pathOf(pages[0].URL()) != "/teas/" {
		t.Errorf("/teas/ has %d pages, and first %s", len(pages), pages[0].URL())
	}
	if _, err := d.Pages(len(d.Parts)); site.CodeOf(err) != site.NotFound {
		t.Errorf("beyond the last part: got %v", err)
	}
}

func TestACellCountsItsLinks(t *testing.T) {
	for _, items := range []int{3, 60} { // The larger site has two pages in a row.
		s := shop(t, items)
		for _, hide := range []bool{false, true} {
			t.Run(fmt.Sprint(items, hide), func(t *testing.T) {
				d := must(DrawDiagram(t.Context(), s, Options{Kind: Matrix, HideTemplate: hide}))
				for i, want := range d.Grid.Cells {
					if got := must(d.Links(i/len(d.Parts), i%len(d.Parts))); float64(len(got)) != want {
						t.Fatalf("cell %d counts %v links, and lists %d", i, want, len(got))
					}
				}
			})
		}
	}
}
