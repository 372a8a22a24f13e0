package question

import (
	"context"
	"fmt"
	"slices"

	"sitegraph/internal/analysis/search"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot/query"
)

// snippetBatch is how many pages' text is in memory at once while snippets are made.
const snippetBatch = 1024

// SearchParams are the parameters of Search.
type SearchParams struct {
	Query        string  `arg:"some words" help:"the words to find; those in double quotes are a phrase"`
	NotLinkingTo *string `flag:"not-linking-to" help:"leave out this {URL} and the pages whose copy links to it"`
}

// Search finds the live pages that have some words.
var Search = register(&Question[SearchParams, *search.Result]{
	Entry: Entry{
		Name: "search", Usage: "WORDS",
		Summary: "Find the pages that have some words, the best first",
		Description: `Lists the live pages that have all the words, case and accents aside.
Words in double quotes are a phrase; keep the quotes from your shell.`,
		Example: `  sitegraph search green tea
  sitegraph search '"green tea"' --explain
  sitegraph search sencha --not-linking-to /teas/sencha`,
		Fields: FieldsOf(search.Fields), Chooses: "pages", GraphQL: []string{"Crawl.search"}, Cost: PerRow(SortCost),
	},
	Run: func(ctx context.Context, r *Request, p SearchParams) (_ *search.Result, err error) {
		var target *site.Page
		if p.NotLinkingTo != nil {
			if target, err = r.Crawl.Page(*p.NotLinkingTo); err != nil {
				return nil, err
			}
		}
		result, err := search.Find(ctx, r.Crawl, p.Query, target)
		if err != nil {
			return nil, err
		}
		result.Hits = query.KeepRows(r.Chosen, result.Hits, func(hit *search.Hit) *site.Page { return hit.Page })
		return result, result.Sort(ctx, r.Sort)
	},
	Table: func(r *Request, _ SearchParams, result *search.Result) (Table, error) {
		t := Table{
			Rows: hitRows(result, r.Aligned), Columns: []string{"url", "relevance"},
			Empty: "No page has all of these words.", Notes: textGapNotes(r.Crawl),
		}
		t.Show(r.Wide, "title")
		t.Show(true, "snippet")
		t.Notes = append(t.Notes, OldCrawlNotes(r.Crawl)...)
		switch {
		case !result.HasWords:
			t.Empty = "There is no word to search for: punctuation is left out."
		case result.LeftOut > 0:
			t.Empty = "No other page has all of these words."
			t.Notes = append(t.Notes, fmt.Sprintf("%s left out %s.", option.NotLinkingTo, english.Count(result.LeftOut, "page")))
		}
		return t, nil
	},
})

func hitRows(result *search.Result, brief bool) Rows {
	return Rows{FieldsOf(search.Fields), len(result.Hits), func(ctx context.Context, n int, write func(any) error) error {
		for hits := range slices.Chunk(result.Hits[:n], snippetBatch) {
			rows, err := result.Rows(ctx, hits)
			if err != nil {
				return err
			}
			for _, row := range rows {
				if brief {
					row.Snippet = search.Snippet{Text: row.Snippet.Brief()}
				}
				if err := write(row); err != nil {
					return err
				}
			}
		}
		return nil
	}}
}
