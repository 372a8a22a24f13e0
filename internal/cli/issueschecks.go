package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/service/question"
)

func checksCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "checks [CHECK...]",
		Short: "List the checks that issues runs, or explain some",
		Long: "List the checks that issues runs, or explain some. With --crawl, they have the\n" +
			"settings that the crawl's site has saved.",
		Example: `  sitegraph checks --category accessibility
  sitegraph checks long-title
  sitegraph checks --crawl 3
  sitegraph checks --config sitegraph.yml --format csv > checks.csv`,
	}
	var chosen question.CheckFilter
	addParamFlags(cmd, question.ParamsOf(&chosen), func() error { return nil })
	out, readSettings := newList(a, cmd, audit.CheckFields), auditConfigFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen.Checks = args
		filter, err := chosen.Parse()
		if err != nil {
			return err
		}
		settings, err := readSettings()
		if err != nil {
			return err
		}
		checks, err := a.catalogue(cmd.Context(), settings)
		if err != nil {
			return err
		}
		checks = slices.DeleteFunc(checks, func(c *audit.Check) bool { return !filter.Picks(c) })
		if checks, err = question.SortAudited(checks, audit.CheckFields, out.Sort); err != nil {
			return err
		}
		if out.Aligned && len(filter.Checks) > 0 && len(checks) > 0 {
			a.explainChecks(checks[:out.Within(len(checks))])
			return nil
		}
		t := question.Table{
			Rows: question.InOrder(audit.CheckFields, checks), Columns: []string{"check", "severity", "categories", "limit"},
			Empty: "No check matches.", Uncut: true,
		}
		if out.Aligned {
			t.Notes = []string{"For why a check matters and what to do: sitegraph checks CHECK"}
		}
		t.Show(slices.ContainsFunc(checks, func(c *audit.Check) bool { return c.Off }), "off")
		t.Show(out.Wide, "advice")
		return out.print(cmd.Context(), t)
	}
	return cmd
}

// catalogue returns the checks with those settings. It needs no database, unless --crawl asks for a site's own.
func (a *app) catalogue(ctx context.Context, settings audit.Settings) ([]*audit.Check, error) {
	if a.crawlID == "" {
		return settings.Catalogue()
	}
	s, err := a.snap(ctx)
	if err != nil {
		return nil, err
	}
	return settings.CatalogueOf(ctx, s.Site())
}
