package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/service/question"
)

func issuesCommand(a *app) *cobra.Command {
	call := question.Issues.New()
	c := newQuestionCommand(a, call)
	var gate gateFlag
	gate.addWithConfig(c.Command, "findings")
	c.show = func(ctx context.Context) error {
		if err := gate.addSaved(ctx, c.out.Crawl); err != nil {
			return err
		}
		call.Params.Settings = gate.settings
		if c.out.Aligned && gate.IsZero() && question.IsPlainAudit(call.Request(), call.Params) {
			found, err := question.AuditOverview(ctx, c.out.Crawl, gate.settings)
			if err != nil {
				return err
			}
			return a.stdout.outcome(printIssues(ctx, c.out, call, found))
		}
		found, err := call.Answer(ctx)
		if err != nil {
			return err
		}
		if err := a.stdout.outcome(printIssues(ctx, c.out, call, found)); err != nil {
			return err
		}
		// The gate judges the checks that it names, even where the filter hides them.
		results := slices.DeleteFunc(audit.Filter{Pages: found.Filter.Pages}.Apply(found.Whole.Results()), func(r audit.Result) bool {
			return !found.Filter.Picks(r.Check) && !gate.Judges(r.Check, found.Filter)
		})
		return a.enforceVerdict(gate.Judge(results, c.out.Crawl), "finding")
	}
	return c.Command
}

func printIssues(ctx context.Context, out *list, call *question.TypedCall[question.IssuesParams, question.Audit],
	found question.Audit,
) error {
	view, by := issuesView{out, found}, call.Params.By
	switch {
	case !out.Aligned:
		table, err := call.Tabulate(found)
		if err != nil {
			return err
		}
		return out.print(ctx, table)
	case by == "" && found.Filter.IsZero():
		if err := view.lead(ctx, call.Params.Settings); err != nil {
			return err
		}
		return view.overview(ctx, view.briefNotes())
	case by == "check" || len(found.Issues) == 0:
		return view.overview(ctx, found.Notes())
	case by == "finding":
		return view.sections(view.ungrouped())
	}
	return view.sections(found.Groups)
}
