package model

import (
	"cmp"
	"context"
	"slices"

	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Reach is a page, and how many routes end on it.
type Reach struct {
	Page   *Page
	Routes float64
}

func newReach(g *group[*site.Page], reach query.Reach) *Reach {
	return &Reach{newPage(g, reach.Page), reach.Routes}
}

// Routes counts the routes of that many steps between two pages.
func (c *Crawl) Routes(from, to string, steps int) (float64, error) {
	snap, err := c.load()
	if err != nil {
		return 0, err
	}
	first, fromErr := snap.Page(from)
	last, toErr := snap.Page(to)
	if err := cmp.Or(fromErr, toErr); err != nil {
		return 0, err
	}
	return query.Routes(snap, first, last, steps)
}

// Path returns a shortest click path between two pages, or nil.
func (c *Crawl) Path(ctx context.Context) ([]*Page, error) {
	path, snap, err := ask(ctx, c, question.Path.New())
	if err = cmp.Or(err, unlessNotFound(path.None)); err != nil {
		return nil, err
	}
	return newPages(newGroup[*site.Page](snap), path.Pages)
}

// Path returns a shortest click path from a start page, or nil.
func (p *Page) Path(ctx context.Context) ([]*Page, error) {
	steps := newGroup[*site.Page](p.snap)
	return each(ctx, p.member, func(page *site.Page) ([]*Page, error) {
		pages, err := query.Path(p.snap, nil, page)
		if err != nil {
			return nil, unlessNotFound(err)
		}
		return newPages(steps, pages)
	})
}

// Sums lists the nodes by their sums at a power.
func (c *Crawl) Sums(ctx context.Context) (*PageConnection, error) {
	pages, snap, err := ask(ctx, c, question.Sums.New())
	if err != nil {
		return nil, err
	}
	return connectPages(ctx, newGroup[*site.Page](snap), nil, pages)
}

// RouteEnds lists the pages at the other ends of a page's routes.
func (c *Crawl) RouteEnds(ctx context.Context) (*Connection[*Reach], error) {
	return askList(ctx, c, question.Routes.New(), newReach)
}

// ActiveSum counts the routes that start on the page.
func (p *Page) ActiveSum(power *int) (*float64, error) {
	return atPower(p, power, func(sums *snapshot.Sums, node int) float64 { return sums.Active[node] })
}

// PassiveSum counts the routes that end on the page.
func (p *Page) PassiveSum(power *int) (*float64, error) {
	return atPower(p, power, func(sums *snapshot.Sums, node int) float64 { return sums.Passive[node] })
}

// Role says which of the page's sums are above the mean.
func (p *Page) Role(power *int) (*string, error) {
	return atPower(p, power, func(sums *snapshot.Sums, node int) string { return sums.Roles[node].String() })
}

// sumsAt is the question for the sums at one power.
type sumsAt int

// atPower has the group hold on to the sums, since a snapshot keeps fewer powers than one query may ask for.
func atPower[V any](p *Page, power *int, get func(sums *snapshot.Sums, node int) V) (*V, error) {
	if !p.page().InGraph() {
		return nil, nil
	}
	n := valueOr(power, snapshot.DefaultPower)
	sums, err := shared(p.member, sumsAt(n), func() ([]*snapshot.Sums, error) {
		sums, err := p.snap.Sums(n)
		return slices.Repeat([]*snapshot.Sums{sums}, len(p.members)), err
	})
	if err != nil {
		return nil, err
	}
	return new(get(sums, p.page().Node())), nil
}

// Reachable lists the pages on which the page's routes of that many steps end.
func (p *Page) Reachable(ctx context.Context, steps int) (*Connection[*Reach], error) {
	reached := newGroup[*site.Page](p.snap)
	return each(ctx, p.member, func(page *site.Page) (*Connection[*Reach], error) {
		rows, err := query.Reachable(p.snap, page, steps)
		if err != nil {
			return nil, unlessNotFound(err)
		}
		return connect(ctx, reached, page, rows, newReach)
	})
}
