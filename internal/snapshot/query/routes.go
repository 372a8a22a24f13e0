package query

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// PagesAtPower lists the graph's nodes with the sums and roles of that power, by active sum unless an order is given.
func PagesAtPower(s *snapshot.Snapshot, power int, order Order) ([]*site.Page, error) {
	pages, err := s.NodesAtPower(power)
	if err != nil {
		return nil, err
	}
	return Sort(pages, s.PageFields(), order.Or(Order{"activeSum", true}))
}

// Path returns the pages along one shortest click path, first page first. With a nil from, it begins on a start page.
func Path(s *snapshot.Snapshot, from, to *site.Page) ([]*site.Page, error) {
	if err := inGraph(to); err != nil {
		return nil, err
	}
	if from == nil {
		return pathFromStart(s, to)
	}
	if err := inGraph(from); err != nil {
		return nil, err
	}
	nodes := s.Graph().Paths(from.Node()).To(to.Node())
	if nodes == nil {
		return nil, noPath(from.URL(), to)
	}
	return lo.Map(nodes, func(node, _ int) *site.Page { return s.Nodes()[node] }), nil
}

func pathFromStart(s *snapshot.Snapshot, to *site.Page) (pages []*site.Page, err error) {
	if _, reached := to.Depth(); !reached {
		return nil, noPath("the start page", to)
	}
	for page := to; page != nil; page = s.Parent(page) {
		pages = append(pages, page)
	}
	slices.Reverse(pages)
	return pages, nil
}

func noPath(origin string, to *site.Page) error {
	return site.Errorf(site.NotFound, "no click path leads from %s to %s", origin, to.URL())
}

func inGraph(page *site.Page) error {
	if page.InGraph() {
		return nil
	}
	what := "an external page"
	if page.Internal() {
		what = "an asset"
	}
	return site.Errorf(site.NotFound, "%s is %s, and so not in the link graph", page.URL(), what)
}

// Routes counts the routes of exactly that many steps from one page to another.
func Routes(s *snapshot.Snapshot, from, to *site.Page, steps int) (float64, error) {
	if err := cmp.Or(snapshot.CheckPower("steps", steps), inGraph(from), inGraph(to)); err != nil {
		return 0, err
	}
	return s.Graph().Routes(from.Node(), to.Node(), steps), nil
}

// Reach is a page, and how many routes join it to another.
type Reach struct {
	Page   *site.Page
	Routes float64
}

// ReachFields are the fields of a Reach.
var ReachFields = append(site.Through(site.PageFields.Pick("url", "title"), func(r Reach) *site.Page { return r.Page }),
	site.Field[Reach]{Name: "routes", Type: site.Float, Doc: "How many routes join the two pages.", Get: func(r Reach) any { return r.Routes }})

// Reachable lists the pages on which routes of exactly that many steps end, most routes first.
func Reachable(s *snapshot.Snapshot, from *site.Page, steps int) ([]Reach, error) {
	if err := cmp.Or(snapshot.CheckPower("steps", steps), inGraph(from)); err != nil {
		return nil, err
	}
	return byRoutes(s, s.Graph().RoutesFrom(from.Node(), steps)), nil
}

// Reaching lists the pages from which routes of exactly that many steps lead to a page, most routes first.
func Reaching(s *snapshot.Snapshot, to *site.Page, steps int) ([]Reach, error) {
	if err := cmp.Or(snapshot.CheckPower("steps", steps), inGraph(to)); err != nil {
		return nil, err
	}
	return byRoutes(s, s.Graph().RoutesTo(to.Node(), steps)), nil
}

func byRoutes(s *snapshot.Snapshot, ofNode []float64) (reached []Reach) {
	for node, routes := range ofNode {
		if routes > 0 {
			reached = append(reached, Reach{s.Nodes()[node], routes})
		}
	}
	slices.SortStableFunc(reached, func(a, b Reach) int { return cmp.Compare(b.Routes, a.Routes) })
	return reached
}
