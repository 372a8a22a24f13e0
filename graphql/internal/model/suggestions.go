package model

import (
	"context"

	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

var suggestionTable = declare("Suggestion", suggest.Fields)

// Suggestions is the answer to a search for new links.
type Suggestions struct {
	FoundCount  int
	SomeDecided bool
	Warnings    []string

	snap   *snapshot.Snapshot
	result *suggest.Result
}

// Suggestion is a link to add.
type Suggestion struct {
	Row
	From, To *Page
}

// Suggestions finds the best new links to a page, or those of the whole site.
func (c *Crawl) Suggestions(ctx context.Context) (*Suggestions, error) {
	result, snap, err := ask(ctx, c, question.Suggest.New())
	if err != nil {
		return nil, err
	}
	return &Suggestions{result.Found, result.Decided, result.Notes, snap, result}, nil
}

// Rows lists the links, the best first.
func (s *Suggestions) Rows(ctx context.Context) (*Connection[*Suggestion], error) {
	return connect(ctx, newGroup[*site.Page](s.snap), nil, s.result.Suggestions, newSuggestion)
}

// Related lists the sources that are closest in subject, where none has words for a link.
func (s *Suggestions) Related() ([]*Page, error) {
	return newPages(newGroup[*site.Page](s.snap), s.result.Related)
}

func newSuggestion(g *group[*site.Page], s *suggest.Suggestion) *Suggestion {
	return &Suggestion{suggestionTable.row(s), newPage(g, s.From), newPage(g, s.To)}
}
