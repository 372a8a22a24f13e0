package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"sitegraph/internal/export"
	"sitegraph/internal/site"
	"sitegraph/internal/words"
)

func exportCommand(a *app) *cobra.Command {
	long := "Write a crawl to a file. Its extension chooses the format:\n"
	for _, format := range export.Formats {
		long += fmt.Sprintf("\n  %-9s %s", format.Extension, format.Doc)
	}
	return &cobra.Command{
		Use:   "export FILE",
		Short: "Write the link graph to a file, for Gephi, Graphviz and others",
		Long:  long,
		Example: `  sitegraph export site.gexf
  sitegraph export --crawl 3 site.dot`,
		Args: needs("a file's name, such as site.gexf"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.export(cmd.Context(), args[0]) },
	}
}

func (a *app) export(ctx context.Context, path string) error {
	format, err := export.FormatOf(path)
	if err != nil {
		return err
	}
	if a.isDB(path) {
		return site.Errorf(site.Invalid, "%s is the database; export to another file", path)
	}
	s, err := a.snapshot(ctx)
	if err != nil {
		return err
	}
	if err := format.Save(ctx, path, s); err != nil {
		return err
	}
	for _, warning := range s.Completeness.Warnings() {
		a.warn("%s", warning)
	}
	a.say("Wrote %s: %s, %s", path, words.Count(len(s.Nodes()), "page"), words.Count(s.Graph().EdgeCount(), "edge"))
	return nil
}
