package export

import (
	"bufio"
	"context"
	"io"
	"strings"

	"sitegraph/internal/picture"
	"sitegraph/internal/report"
	"sitegraph/internal/words"
)

func pictureFile(encode func(*picture.Picture, io.Writer) error) func(*Export) error {
	return func(e *Export) error {
		options := e.options.Picture
		g, err := newGraph(e.snapshot, options)
		if err != nil {
			return err
		}
		holds := "a " + strings.ToLower(options.Kind.String()) + " of " + words.Count(len(g.pages), "page")
		e.add("", holds, func(ctx context.Context, out *bufio.Writer) error {
			drawn, err := picture.Draw(ctx, e.snapshot, options)
			if err != nil {
				return err
			}
			return encode(drawn, out)
		})
		return nil
	}
}

func planReport(e *Export) error {
	e.add("", "a summary, top fixes, pictures, orphans and suggested links", func(ctx context.Context, out *bufio.Writer) error {
		return report.Write(ctx, out, e.snapshot, report.Options{Audit: e.options.Audit, Picture: e.options.Picture})
	})
	return nil
}
