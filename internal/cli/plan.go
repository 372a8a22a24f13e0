package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"sitegraph/internal/analysis/plan"
	"sitegraph/internal/base/english"
	"sitegraph/internal/service/question"
)

func newPlanCommand(a *app) *cobra.Command {
	call := question.Plan.New()
	c := newQuestionCommand(a, call)
	// Only links have fields to sort by, so --sort gives the table of links.
	reportWhen(c, call, func() bool { return c.out.Sort.Field == "" && !call.Params.Jobs }, func(ctx context.Context, made *plan.Plan) error {
		table, err := call.Tabulate(made)
		if err != nil {
			return err
		}
		if table.Rows.Total == 0 {
			return c.out.print(ctx, table)
		}
		printJobs(c.out, made, table.Notes)
		return nil
	})
	return c.Command
}

// printJobs prints a plan as a numbered list that can be sent on as it is.
func printJobs(out *list, made *plan.Plan, notes []string) {
	a, jobs := out.app, made.Jobs()
	shown := out.shown(question.Table{Rows: question.Rows{Total: len(jobs)}})
	for i, job := range jobs[:shown] {
		switch i {
		case len(made.Fixes):
			fmt.Fprint(a.stdout, "For an editor\n\n")
		case 0:
			fmt.Fprint(a.stdout, "For a developer\n\n")
		}
		printJob(a, i+1, job)
	}
	if shown < len(jobs) {
		a.say("%s of %s; --limit 0 shows all.", english.Number(shown), english.Count(len(jobs), "job"))
	}
	for _, note := range notes {
		a.say("%s", note)
	}
	a.say("--format csv gives every link, as a file for whatif.")
}

func printJob(a *app, number int, job *plan.Job) {
	label := fmt.Sprintf("%d. ", number)
	indent := strings.Repeat(" ", len(label))
	a.say("%s%s", label, job.Title)
	a.sayIndented(indent, "Why: "+job.Cause)
	a.sayIndented(indent, "How: "+job.Advice)
	if job.Example != "" {
		codeIndent := indent + "    "
		fmt.Fprintf(a.stdout, "\n%s%s\n\n", codeIndent, strings.ReplaceAll(job.Example, "\n", "\n"+codeIndent))
	}
	isInTitle := job.Fix == "" && job.Traffic == 0 && len(job.Pages) == 1 && job.Pages[0] == job.Links[0].To
	if !isInTitle {
		a.sayIndented(indent, "Effect: "+job.Effect)
	}
	if job.Fix != "" {
		a.sayIndented(indent, fmt.Sprintf("Rows: %s, with the fix %s.", english.Count(len(job.Links), "link"), job.Fix))
	}
	fmt.Fprintln(a.stdout)
}
