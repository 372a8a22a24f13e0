package cli

import (
	"context"

	"github.com/spf13/cobra"

	"sitegraph/internal/base/english"
	"sitegraph/internal/files/tableread"
	"sitegraph/internal/ingest/linkdata"
)

func importLinksCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import-links FILE",
		Short: "Make a crawl from another tool's export of links",
		Long: `Make a crawl from Screaming Frog's All Inlinks, or from any table of from and to
or source and target: CSV, XLSX, ZIP or gzip, or - for standard input. Nothing
is requested, and a page is live unless the file says otherwise.`,
		Example: `  sitegraph import-links all_inlinks.csv
  sitegraph import-links edges.csv --start https://shop.example/`,
		Args: needs("a file"),
	}
	var options linkdata.Options
	cmd.Flags().StringArrayVar(&options.Starts, "start", nil, "a start page's `URL` (the root of the first row's host)")
	cmd.Flags().StringArrayVar(&options.Hosts, "host", nil, "count `HOST` as part of the site")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.importLinks(cmd.Context(), tableread.Arg(args[0], a.stdin), options)
	}
	return cmd
}

func (a *app) importLinks(ctx context.Context, source tableread.Source, options linkdata.Options) error {
	links, err := linkdata.Read(ctx, source, options) // first, so that a bad file makes no database
	if err != nil {
		return err
	}
	defer links.Close()
	db, err := a.open(ctx)
	if err != nil {
		return err
	}
	snap, err := links.Store(ctx, db.Library())
	if err != nil {
		return err
	}
	a.printLinkReport(links.Report)
	a.crawlID = "" // what follows is about the new crawl
	return a.printSummary(ctx, snap)
}

func (a *app) printLinkReport(report linkdata.Report) {
	a.sayAll(report.Layouts)
	a.say("Used %s of %s.", english.Number(report.Used), english.Count(report.Rows, "row"))
	for _, omission := range report.LeftOut {
		a.say("Left out %s.", omission)
	}
	a.sayAll(report.Notes)
	a.say("")
}
