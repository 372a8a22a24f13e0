package model

import (
	"context"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/copytext"
	"sitegraph/internal/site"
)

// Paragraph is a block of a page's copy.
type Paragraph struct {
	Heading *string
	Runs    []TextRun
}

// TextRun is a stretch of a paragraph.
type TextRun struct{ Text, Kind string }

// Paragraph returns the paragraph that holds a text, or without one the page's first. It is nil if there is none.
func (p *Page) Paragraph(ctx context.Context, holding *string) (*Paragraph, error) {
	reader, err := copytext.Open(ctx, p.snap)
	if err != nil || !p.members[p.index].Live() {
		return nil, err
	}
	var found *copytext.Paragraph
	err = p.snap.EachDocument(ctx, p.members[p.index:p.index+1], func(page *site.Page, document *site.Document) {
		found = reader.Paragraph(page, document, orZero(holding))
	})
	if found == nil {
		return nil, err
	}
	runs := lo.Map(found.Runs, func(run copytext.Run, _ int) TextRun { return TextRun{run.Text, string(run.Kind)} })
	return &Paragraph{unlessZero(found.Heading), runs}, err
}
