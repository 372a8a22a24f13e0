package question

import (
	"context"
	"strings"

	"sitegraph/internal/site"
)

// TextParams are the parameters of Text.
type TextParams struct {
	URL string `arg:"a URL or path" help:"the page"`
	All bool   `flag:"all" help:"add the menus, teasers and other text of the template"`
}

// TextBlock is a paragraph, heading, list item or cell of a page.
type TextBlock struct {
	site.Block
	Number int
	Text   string
}

// TextBlockFields are the fields of a TextBlock.
var TextBlockFields = site.Fields[TextBlock]{
	{Name: "number", Type: site.Int, Doc: "Its place among the rows, from 1.", Get: func(p TextBlock) any { return p.Number }},
	{Name: "heading", Type: site.Int, Doc: "Its level, if it is a heading.", Get: func(p TextBlock) any { return site.OrNull(int(p.Heading)) }},
	{Name: "copy", Type: site.Bool, Doc: "Whether the page's author wrote it.", Get: func(p TextBlock) any { return p.IsCopy() }},
	{Name: "text", Type: site.Text, Doc: "Its words.", Get: func(p TextBlock) any { return p.Text }},
}

// Text gives a page's text, so that a link can be judged or written without opening the site.
var Text = register(&Question[TextParams, []TextBlock]{
	Entry: Entry{
		Name: "text", Usage: "URL",
		Summary: "Show a page's copy, a paragraph to a row",
		Example: `  sitegraph text /teas/sencha
  sitegraph text /teas/sencha --all --format csv`,
		Fields: FieldsOf(TextBlockFields), GraphQL: []string{"Crawl.textBlocks"}, Cost: PerRow(StepCost),
	},
	Run: func(ctx context.Context, r *Request, p TextParams) (blocks []TextBlock, err error) {
		page, err := r.Crawl.Page(p.URL)
		if err != nil {
			return nil, err
		}
		documents, err := r.Crawl.Documents(ctx, []*site.Page{r.Crawl.RedirectEnd(page)})
		if err != nil {
			return nil, err
		}
		for i, block := range documents[0].Blocks {
			if text := strings.TrimSpace(documents[0].BlockText(i)); text != "" && (p.All || block.IsCopy()) {
				blocks = append(blocks, TextBlock{block, len(blocks) + 1, text})
			}
		}
		return blocks, nil
	},
	Table: func(r *Request, p TextParams, blocks []TextBlock) (Table, error) {
		t := Table{
			Rows: Sorted(TextBlockFields, blocks, r.Sort), Columns: []string{"heading", "text"}, Uncut: true,
			Empty: "The crawl holds no copy of this page; --all adds its template.", Notes: OldCrawlNotes(r.Crawl),
		}
		if p.All {
			t.Empty = "The crawl holds no text of this page."
		}
		t.Show(p.All, "copy")
		return t, nil
	},
})
