// Package diff compares two crawls, of one site or of a site and its successor on another host.
package diff

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Comparison holds the nodes of two crawls, paired.
type Comparison struct {
	Old, New *snapshot.Snapshot

	matching *matching
	rows     []*Row // in URL order
	unseen   int    // the nodes without a row, because one of the crawls did not request or reach them

	chosenBefore, chosenAfter query.Pattern // nil for all pages
}

// Compare pairs the nodes of two crawls, and computes how each pair differs.
func Compare(ctx context.Context, old, next *snapshot.Snapshot) (*Comparison, error) {
	c := &Comparison{Old: old, New: next, matching: match(old, next)}
	c.pairNodes()
	c.dropUnseen()
	ends := endings{c.matching.byURL, map[*site.Page]ending{}}
	for _, row := range c.rows {
		if row.After != nil && row.After.RedirectTo() != "" {
			end := ends.of(row.After)
			row.Final, row.Hops, row.temporary = end.page, end.hops, end.temporary
		}
		if row.Before != nil && row.After != nil {
			row.differing = c.matching.differing(row.Before, row.After)
		}
		row.Change = row.change()
		row.Problem = row.deadEnd(old.Home(), next.Home())
	}
	if err := c.readContent(ctx); err != nil {
		return nil, err
	}
	for _, row := range c.rows {
		if row.Problem == NoProblem {
			row.Change, row.Problem = row.change(), row.arrivalProblem()
		}
	}
	c.inherit()
	slices.SortStableFunc(c.rows, func(a, b *Row) int { return strings.Compare(a.URL(), b.URL()) })
	return c, nil
}

func (c *Comparison) pairNodes() {
	paired := make([]bool, len(c.New.Nodes()))
	for _, page := range c.Old.Nodes() {
		row := &Row{Before: page}
		if counterpart := c.matching.after[page.ID]; counterpart != nil && counterpart.InGraph() {
			row.After, paired[counterpart.Node()] = counterpart, true
		}
		c.rows = append(c.rows, row)
	}
	for node, page := range c.New.Nodes() {
		if !paired[node] {
			c.rows = append(c.rows, &Row{After: page})
		}
	}
}

// A Filter selects rows. The zero value selects the pages that differ in something other than their rank.
type Filter struct {
	Changes       []Change
	Problems      bool     // only those that have one
	MinRankChange *float64 // also the Reranked pages whose rank moved by this many percent
}

// rankNoise is the change that rounding alone can make to a rank.
const rankNoise = 2e-9

func (r *Row) rankMoved(percent float64) bool {
	return math.Abs(r.RankChange()) > rankNoise && math.Abs(r.RankPercent()) >= percent
}

func (f Filter) matches(r *Row) bool {
	if f.Problems && r.Problem == NoProblem || len(f.Changes) > 0 && !slices.Contains(f.Changes, r.Change) {
		return false
	}
	if r.Change != Reranked {
		return true
	}
	if f.MinRankChange != nil {
		return r.rankMoved(*f.MinRankChange)
	}
	return len(f.Changes) > 0 && r.rankMoved(0)
}

// Rows lists the rows that match: by traffic and then rank, unless an order is given.
func (c *Comparison) Rows(filter Filter, order query.Order) ([]*Row, error) {
	if least := filter.MinRankChange; least != nil && (*least < 0 || math.IsNaN(*least)) {
		return nil, site.Errorf(site.Invalid, "the least change of rank must be 0 percent or more, not %v", *least)
	}
	rows := c.where(filter.matches)
	if order.Field == "" {
		slices.SortStableFunc(rows, byWeight)
	}
	return query.Sort(rows, Fields, order)
}

func (c *Comparison) where(keep func(*Row) bool) (rows []*Row) {
	for _, row := range c.rows {
		if c.isChosen(row) && keep(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

func byWeight(a, b *Row) int {
	trafficA, rankA := a.weight()
	trafficB, rankB := b.weight()
	return cmp.Or(cmp.Compare(trafficB, trafficA), cmp.Compare(rankB, rankA))
}

// Warnings says why the comparison may mislead.
func (c *Comparison) Warnings() (warnings []string) {
	for _, s := range slices.Compact([]*snapshot.Snapshot{c.Old, c.New}) {
		for _, warning := range s.Completeness.Warnings() {
			warnings = append(warnings, fmt.Sprintf("Crawl %d: %s", s.Crawl.ID, warning))
		}
	}
	if c.unseen > 0 {
		warnings = append(warnings,
			fmt.Sprintf("Not compared: %s that one of the crawls did not request or reach.", english.Count(c.unseen, "page")))
	}
	if query.NotIndexable(c.New) && !query.NotIndexable(c.Old) {
		warnings = append(warnings, fmt.Sprintf(
			"The site in crawl %d is not indexable; if it is a staging site, crawl it with %s.", c.New.Crawl.ID, option.IgnoreNoindex))
	}
	if c.Old.Crawl.Imported() != c.New.Crawl.Imported() {
		warnings = append(warnings, "One crawl was imported from a file of links, and so knows no titles.")
	}
	return warnings
}
