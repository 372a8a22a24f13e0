package export

import (
	"bufio"
	"context"
	"io"
	"strings"

	"sitegraph/internal/base/english"
	"sitegraph/internal/export/picture"
	"sitegraph/internal/export/report"
)

func pictureFile(write func(*Export, *picture.Picture, io.Writer) error) func(*Export) error {
	return func(e *Export) error {
		options := e.options.Picture
		e.add("", "a "+strings.ToLower(options.Kind.String()), func(ctx context.Context, out *bufio.Writer) error {
			drawn, err := picture.Draw(ctx, e.snap, options)
			if err != nil {
				return err
			}
			e.Files[0].Holds += " of " + english.Count(drawn.PageCount, "page")
			return write(e, drawn, out)
		})
		return nil
	}
}

func writeSVG(_ *Export, drawn *picture.Picture, out io.Writer) error { return drawn.SVG(out) }

func writePNG(e *Export, drawn *picture.Picture, out io.Writer) error {
	missing, err := drawn.PNG(out)
	if len(missing) > 0 {
		e.warn("No font on this machine has some of the labels' characters, such as %q, so they show as boxes; "+
			"install one, or export an SVG.", missing[0])
	}
	return err
}

func planReport(e *Export) error {
	const holds = "top jobs, figures, faults, pictures, orphans and suggested links"
	e.add("", holds, func(ctx context.Context, out *bufio.Writer) error {
		return report.Write(ctx, out, e.snap, report.Options{Audit: e.options.Audit, Picture: e.options.Picture, Load: e.options.Load})
	})
	return nil
}
