// Package search finds the live pages that have some words, the best first.
package search

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Hit is a page that was found.
type Hit struct {
	Page      *site.Page
	Relevance float64 // the sum of its Factors

	number int // in the index
	points points
}

// Factor is one cause of a hit's relevance.
type Factor struct {
	Name   string
	Points float64
}

// Factors lists what earned points, the most first.
func (h *Hit) Factors() []Factor {
	var factors []Factor
	for f, earned := range h.points {
		if earned > 0 {
			factors = append(factors, Factor{factorNames[f], float64(earned)})
		}
	}
	slices.SortStableFunc(factors, func(a, b Factor) int { return cmp.Compare(b.Points, a.Points) })
	return factors
}

// Explanation gives the Factors in a line, such as "title 2.75 + body 0.40".
func (h *Hit) Explanation() string {
	parts := lo.FilterMap(h.Factors(), func(f Factor, _ int) (string, bool) {
		return fmt.Sprintf("%s %.2f", f.Name, f.Points), math.Round(100*f.Points) > 0
	})
	return strings.Join(parts, " + ")
}

// Row is a hit with its snippet.
type Row struct {
	*Hit
	Snippet Snippet
}

// Fields declares the output of a search.
var Fields = site.Fields[Row]{
	{Name: "url", Type: site.Text, Doc: "The page's URL.", Get: func(r Row) any { return r.Page.URL() }},
	{Name: "title", Type: site.Text, Doc: "Its title.", Get: func(r Row) any { return site.Deref(r.Page.Title()) }},
	{Name: "snippet", Type: site.Text, Doc: "A passage of it.", Get: func(r Row) any { return r.Snippet.Text }},
	{Name: "relevance", Type: site.Float, Doc: "How well it matches.", Get: func(r Row) any { return r.Relevance }},
	{Name: "explanation", Type: site.Text, Doc: "What earned that.", Get: func(r Row) any { return r.Explanation() }},
	{Name: "pageRank", Type: site.Float, Doc: "Its PageRank.", Get: func(r Row) any { return r.Page.PageRank() }},
	{Name: "indexable", Type: site.Bool, Doc: "Whether it is indexable.", Get: func(r Row) any { return r.Page.Indexable() }},
}

// Result is the answer to a search.
type Result struct {
	Hits     []*Hit // the best first, and ties in URL order
	HasWords bool   // the query was more than punctuation
	LeftOut  int    // the pages that match, but are or link to the page that was named

	snap  *snapshot.Snapshot
	query *parsedQuery
}

// Find searches for any text. With notLinkingTo, it leaves out that page and those whose copy links to it.
func Find(ctx context.Context, s *snapshot.Snapshot, text string, notLinkingTo *site.Page) (*Result, error) {
	r := &Result{snap: s, query: parse(text)}
	if r.HasWords = len(r.query.words) > 0; !r.HasWords {
		return r, nil
	}
	index, err := open(ctx, s)
	if err != nil {
		return nil, err
	}
	x := &session{index: index}
	scorer := newScorer(x, r.query)
	if scorer == nil {
		return r, x.err
	}
	leadsThere := linking(s, notLinkingTo)
	err = x.eachMatch(ctx, r.query, func(m *match) {
		if page := s.At(x.ids[m.page]); leadsThere(page) {
			r.LeftOut++
		} else {
			r.Hits = append(r.Hits, &Hit{Page: page, number: m.page, points: scorer.score(m, page.PageRank())})
		}
	})
	if err != nil {
		return nil, err
	}
	if len(r.Hits) > 0 {
		scorer.addAnchors(r.Hits)
		rank(r.Hits)
	}
	return r, x.err
}

func rank(hits []*Hit) {
	for _, hit := range hits {
		hit.Relevance = hit.points.sum()
	}
	slices.SortFunc(hits, func(a, b *Hit) int { return cmp.Or(cmp.Compare(b.Relevance, a.Relevance), a.number-b.number) })
}

// linking returns a test of whether a page is the target or links to it. All the URLs whose redirects and
// canonicals end on one page stand for that page.
func linking(s *snapshot.Snapshot, target *site.Page) func(*site.Page) bool {
	if target == nil {
		return func(*site.Page) bool { return false }
	}
	isTarget, end := make([]bool, s.Len()), destination(s, target).ID
	for page := range s.All() {
		isTarget[page.ID] = destination(s, page).ID == end
	}
	return func(page *site.Page) bool {
		return isTarget[page.ID] || slices.ContainsFunc(page.LinkList(), func(link site.Link) bool {
			return isTarget[link.To] && (link.Editorial || link.Kind.Free())
		})
	}
}

// Rows gives those hits their snippets. It reads their documents in batches, on all cores.
func (r *Result) Rows(ctx context.Context, hits []*Hit) ([]Row, error) {
	rows, pages, places := make([]Row, len(hits)), make([]*site.Page, len(hits)), make(map[*site.Page]int, len(hits))
	for i, hit := range hits {
		rows[i].Hit, pages[i], places[hit.Page] = hit, hit.Page, i
	}
	err := r.snap.EachDocument(ctx, pages, func(page *site.Page, document *site.Document) {
		rows[places[page]].Snippet = r.query.snippet(texts([fieldCount][]string{}, page, document, page.LinkList()))
	})
	return rows, err
}

// Sort puts the hits in the order of one of the Fields, with ties in URL order.
func (r *Result) Sort(ctx context.Context, order query.Order) (err error) {
	if order.Field == "" {
		return nil
	}
	slices.SortFunc(r.Hits, func(a, b *Hit) int { return a.number - b.number })
	rows := lo.Map(r.Hits, func(hit *Hit, _ int) Row { return Row{Hit: hit} })
	if order.Field == "snippet" {
		if rows, err = r.Rows(ctx, r.Hits); err != nil {
			return err
		}
	}
	rows, err = query.Sort(rows, Fields, order)
	for i, row := range rows {
		r.Hits[i] = row.Hit
	}
	return err
}
