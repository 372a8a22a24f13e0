package cli

import (
	"context"
	"fmt"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"sitegraph/internal/export"
	"sitegraph/internal/export/report"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

func exportCommand(a *app) *cobra.Command {
	long := "Write a crawl to a file. Its extension chooses the format:\n"
	for _, format := range export.Formats {
		long += fmt.Sprintf("\n  %-9s %s", format.Extension, format.Doc)
	}
	long += "\n\nSome formats write more files beside the named one: NAME.edges.csv,\nNAME.links.parquet, and NAME-1.xml and so on."
	var options export.Options
	cmd := &cobra.Command{
		Use:   "export FILE",
		Short: "Write a report, a picture, a workbook, a sitemap or the link graph",
		Long:  long,
		Example: `  sitegraph export report.html
  sitegraph export report.html --hand-over
  sitegraph export report.xlsx
  sitegraph export map.svg --hide-template --color-by section
  sitegraph export near.png --kind tree --around /teas/ --steps 2
  sitegraph export sitemap.xml
  sitegraph export shop.xlsx --segment Products
  sitegraph export --crawl 3 site.gexf`,
		Args: needs("a file's name, such as site.gexf"),
	}
	readSettings := auditConfigFlag(cmd)
	handOver := cmd.Flags().Bool("hand-over", false, "record that this report is sent, so that the next tells what was done after it")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Audit, err = readSettings(); err != nil {
			return err
		}
		return a.export(cmd.Context(), args[0], options, *handOver)
	}
	addParamFlags(cmd, question.ParamsOf(&options), func() error { return nil })
	a.addModelFlag(cmd)
	return cmd
}

func (a *app) export(ctx context.Context, path string, options export.Options, handOver bool) error {
	if err := options.Check(path); err != nil { // before the crawl is loaded
		return err
	}
	if format, _ := export.FormatOf(path); handOver && format.Extension != ".html" {
		return site.Errorf(site.Invalid, "--hand-over is for the report; name the file as in report.html")
	}
	s, err := lo.Ternary(handOver, a.snapToChange, a.snap)(ctx)
	if err != nil {
		return err
	}
	db, err := a.open(ctx)
	if err != nil {
		return err
	}
	options.Load = db.Library().Load
	planned, err := export.Plan(ctx, s, path, options)
	if err != nil {
		return err
	}
	for _, file := range planned.Files {
		if a.isDB(file.Path) {
			return site.Errorf(site.Invalid, "%s is the database; export to another file", file.Path)
		}
	}
	if err := planned.Save(ctx); err != nil {
		return err
	}
	a.warnAll(planned.Warnings)
	for _, file := range planned.Files {
		a.say("Wrote %s: %s", file.Path, file.Holds)
	}
	if handOver {
		return a.handOver(ctx, s, options.Selection)
	}
	return nil
}

func (a *app) handOver(ctx context.Context, s *snapshot.Snapshot, selection query.Selection) error {
	rules, err := selection.Rules(ctx, s)
	if err != nil {
		return err
	}
	if _, err := report.HandOver(ctx, s, rules); err != nil {
		return err
	}
	a.say("It counts as handed over, so the next report starts from here.")
	return nil
}
