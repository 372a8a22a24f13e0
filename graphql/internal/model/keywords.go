package model

import (
	"context"

	"sitegraph/internal/analysis/keywords"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

var keywordTable = declare("Keyword", keywords.Fields)

// Keyword is a row of the keyword sheet, or a query for which Search Console showed a page.
type Keyword struct {
	Row
	Page *Page
}

// Keywords lists the keywords of the crawl's site.
func (c *Crawl) Keywords(ctx context.Context) (*KeywordConnection, error) {
	return askWarned(ctx, c, question.Keywords.New(), func(rows []*keywords.Row, snap *snapshot.Snapshot) (*Connection[*Keyword], error) {
		return connect(ctx, newGroup[*site.Page](snap), nil, rows, newKeyword)
	})
}

func newKeyword(g *group[*site.Page], row *keywords.Row) *Keyword {
	keyword := &Keyword{Row: keywordTable.row(row)}
	if row.Page != snapshot.NoPage {
		keyword.Page = newPage(g, g.snap.At(row.Page))
	}
	return keyword
}

// SetKeywords adds rows to the keyword sheet of a crawl's site.
func (c *Catalog) SetKeywords(ctx context.Context, rows []map[string]any, id *string) (*Crawl, error) {
	return c.editKeywords(ctx, rows, id, keywords.Set)
}

// RemoveKeywords takes rows out of the keyword sheet of a crawl's site.
func (c *Catalog) RemoveKeywords(ctx context.Context, rows []map[string]any, id *string) (*Crawl, error) {
	return c.editKeywords(ctx, rows, id, keywords.Remove)
}

// editKeywords returns the crawl as it is after the edit.
func (c *Catalog) editKeywords(ctx context.Context, rows []map[string]any, id *string,
	edit func(context.Context, *snapshot.Snapshot, []keywords.Edit) error,
) (*Crawl, error) {
	edits := make([]keywords.Edit, len(rows))
	for i, row := range rows {
		edits[i].URL, _ = row["url"].(string)
		edits[i].Keyword, _ = row["keyword"].(*string)
		edits[i].Priority, _ = row["priority"].(*int)
	}
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	stored, err := view.Crawl(id)
	if err != nil {
		return nil, err
	}
	snap, err := c.newCrawl(ctx, stored).load()
	if err != nil {
		return nil, err
	}
	if err := edit(ctx, snap, edits); err != nil {
		return nil, err
	}
	return c.newCrawl(ctx, stored), nil
}
