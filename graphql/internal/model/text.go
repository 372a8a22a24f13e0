package model

import (
	"context"

	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
)

var textBlockTable = declare("TextBlock", question.TextBlockFields)

// TextBlock is a paragraph of a page.
type TextBlock struct{ Row }

// TextBlocks lists a page's paragraphs.
func (c *Crawl) TextBlocks(ctx context.Context) (*Connection[*TextBlock], error) {
	return askList(ctx, c, question.Text.New(), func(_ *group[*site.Page], block question.TextBlock) *TextBlock {
		return &TextBlock{textBlockTable.row(block)}
	})
}
