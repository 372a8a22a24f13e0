package export

import (
	"bufio"
	"context"
	"fmt"
	"iter"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
	"sitegraph/internal/table"
)

var edgeFields = site.Fields[edge]{
	{Name: "from", Type: site.Text, Doc: "The page that has the links.", Get: func(e edge) any { return e.from.URL }},
	{Name: "to", Type: site.Text, Doc: "The page that they lead to.", Get: func(e edge) any { return e.to.URL }},
	{Name: "weight", Type: site.Int, Doc: "How many links there are.", Get: func(e edge) any { return e.weight }},
}

func writeJSON(ctx context.Context, out *bufio.Writer, s *analysis.Snapshot) error {
	fmt.Fprint(out, `{"pages":`)
	if err := writeArray(out, site.PageFields, nodes(ctx, s)); err != nil {
		return err
	}
	fmt.Fprint(out, `,"links":`)
	if err := writeLinks(ctx, out, s); err != nil {
		return err
	}
	fmt.Fprint(out, `,"edges":`)
	if err := writeArray(out, edgeFields, edges(ctx, s)); err != nil {
		return err
	}
	_, err := fmt.Fprint(out, "}\n")
	return err
}

func writeLinks(ctx context.Context, out *bufio.Writer, s *analysis.Snapshot) error {
	refs, err := s.Links(ctx, analysis.LinkFilter{Kinds: analysis.AllKinds}, analysis.Order{})
	if err != nil {
		return err
	}
	array := table.NewWriter(out, site.LinkFields, table.Options{Format: table.JSON})
	if err := s.EachRow(ctx, refs, func(_ int, row *site.LinkRow) error { return array.Write(row) }); err != nil {
		return err
	}
	return array.Close()
}

func writeArray[T any](out *bufio.Writer, fields site.Fields[T], rows iter.Seq[T]) error {
	array := table.NewWriter(out, fields, table.Options{Format: table.JSON})
	for row := range rows {
		if err := array.Write(row); err != nil {
			return err
		}
	}
	return array.Close()
}
