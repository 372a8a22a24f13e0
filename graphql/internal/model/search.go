package model

import (
	"context"
	"sync"

	"sitegraph/internal/analysis/search"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// SearchHit is a page that a search found.
type SearchHit struct {
	*search.Hit // answers relevance, explanation and factors
	Page        *Page

	place int                          // among the rows that are shown
	rows  func() ([]search.Row, error) // makes the snippets of all those, once one is asked for
}

// Search lists the live pages that have all the words.
func (c *Crawl) Search(ctx context.Context) (*SearchHitConnection, error) {
	return askWarned(ctx, c, question.Search.New(), func(result *search.Result, snap *snapshot.Snapshot) (*Connection[*SearchHit], error) {
		return connectHits(ctx, snap, result)
	})
}

func connectHits(ctx context.Context, snap *snapshot.Snapshot, result *search.Result) (*Connection[*SearchHit], error) {
	var shown []*search.Hit
	rows := sync.OnceValues(func() ([]search.Row, error) { return result.Rows(ctx, shown) })
	return connect(ctx, newGroup[*site.Page](snap), nil, result.Hits,
		func(g *group[*site.Page], hit *search.Hit) *SearchHit {
			shown = append(shown, hit)
			return &SearchHit{hit, newPage(g, hit.Page), len(shown) - 1, rows}
		})
}

// URL returns the page's URL.
func (h *SearchHit) URL() string { return h.Hit.Page.URL() }

// Title returns the page's title.
func (h *SearchHit) Title() *string { return h.Hit.Page.Title() }

// Snippet returns a passage of the page.
func (h *SearchHit) Snippet() (string, error) {
	snippet, err := h.passage()
	return snippet.Text, err
}

// Highlights lists where the words stand in the snippet.
func (h *SearchHit) Highlights() ([]search.Highlight, error) {
	snippet, err := h.passage()
	return snippet.Highlights(), err
}

func (h *SearchHit) passage() (search.Snippet, error) {
	rows, err := h.rows()
	if err != nil {
		return search.Snippet{}, err
	}
	return rows[h.place].Snippet, nil
}
