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

// Passage is a paragraph, heading, list item or cell of a page.
type Passage struct {
	site.Block
	Number int
	Text   string
}

var passageFields = site.Fields[Passage]{
	{Name: "number", Type: site.Int, Doc: "Its place on the page, from 1.", Get: func(p Passage) any { return p.Number }},
	{Name: "heading", Type: site.Int, Doc: "Its level, if it is a heading.", Get: func(p Passage) any { return site.OrNull(int(p.Heading)) }},
	{Name: "copy", Type: site.Bool, Doc: "Whether the page's author wrote it.", Get: func(p Passage) any { return p.IsCopy() }},
	{Name: "text", Type: site.Text, Doc: "Its words.", Get: func(p Passage) any { return p.Text }},
}

// Text gives a page's text, so that a link can be judged or written without opening the site.
var Text = register(&Question[TextParams, []Passage]{
	Entry: Entry{
		Name: "text", Usage: "URL",
		Summary: "Show a page's copy, a paragraph to a row",
		Example: `  sitegraph text /teas/sencha
  sitegraph text /teas/sencha --all --format csv`,
		Fields: FieldsOf(passageFields),
	},
	Run: func(ctx context.Context, r *Request, p TextParams) (passages []Passage, err error) {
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
				passages = append(passages, Passage{block, len(passages) + 1, text})
			}
		}
		return passages, nil
	},
	Table: func(r *Request, p TextParams, passages []Passage) (Table, error) {
		t := Table{
			Rows: Sorted(passageFields, passages, r.Sort), Columns: []string{"heading", "text"}, Uncut: true,
			Empty: "The crawl holds no copy of this page; --all adds its template.", Notes: OldCrawlNotes(r.Crawl),
		}
		if p.All {
			t.Empty = "The crawl holds no text of this page."
		}
		t.Show(p.All, "copy")
		return t, nil
	},
})
