package question

import (
	"context"
	"fmt"
	"strings"

	"sitegraph/internal/analysis/plan"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// shownRemaining is how many pages out of reach are named when there is no plan.
const shownRemaining = 20

// PlanParams are the parameters of Plan.
type PlanParams struct {
	MaxDepth int      `flag:"max-depth" help:"bring every page within {N} clicks"`
	PerPage  int      `flag:"per-page" help:"ask an editor for at most {N} links on one page"`
	All      bool     `flag:"all" help:"plan for every indexable page, promotable or not"`
	From     []string `flag:"from" help:"link only from pages that match {PATTERN}"`
	NotFrom  []string `flag:"not-from" help:"link from no page that matches {PATTERN}"`
	To       []string `flag:"to" help:"plan only for pages that match {PATTERN}"`
	NotTo    []string `flag:"not-to" help:"link no page that matches {PATTERN}"`
	Jobs     bool     `flag:"jobs" help:"a row for each job, with its cause and advice, in place of its links"`
}

func (p PlanParams) options() plan.Options {
	return plan.Options{MaxDepth: p.MaxDepth, PerPage: p.PerPage, All: p.All, From: p.From, NotFrom: p.NotFrom, To: p.To, NotTo: p.NotTo}
}

// Plan finds few jobs that bring every page within reach.
var Plan = register(&Question[PlanParams, *plan.Plan]{
	Entry: Entry{
		Name:    "plan",
		Summary: "List the jobs that bring every page within N clicks",
		Description: `List a few jobs that bring every promotable page, orphans too, within N clicks:
first changes to templates, for a developer, and then single links, for an
editor. CSV and JSON have a row for each link, and the CSV is a file for whatif.`,
		Example: `  sitegraph plan
  sitegraph plan --max-depth 4 --not-from / --to '/guides/*'
  sitegraph plan --where 'pageType == "PRODUCT"' --format csv > plan.csv`,
		Fields: FieldsOf(plan.LinkFields), Chooses: "targets", GraphQL: []string{"Crawl.plan"}, Cost: PerRow(2 * TextCost),
	},
	Defaults: PlanParams{MaxDepth: plan.DefaultMaxDepth, PerPage: plan.DefaultPerPage},
	Check:    func(_ *Request, p PlanParams) error { return p.options().Check() },
	Run: func(ctx context.Context, r *Request, p PlanParams) (*plan.Plan, error) {
		options := p.options()
		options.Chosen = r.Chosen
		return plan.Make(ctx, r.Crawl, options)
	},
	Table: func(r *Request, p PlanParams, made *plan.Plan) (Table, error) {
		if len(made.Remaining) > 0 {
			return Table{}, reportNoPlan(r, made, p)
		}
		when := "already"
		if made.OpenTasks > 0 {
			when = "once the open tasks are done"
		}
		t := Table{
			Empty: fmt.Sprintf("Every %s is within %s %s.", plannedPage(r, p), english.Count(p.MaxDepth, "click"), when),
			Notes: append(PlanNotes(made, p), r.Crawl.Completeness.Warnings()...),
		}
		if p.Jobs {
			t.Rows, t.Columns = Sorted(plan.JobFields, made.Jobs(), r.Sort), []string{"title", "linkCount", "pageCount"}
			return t, nil
		}
		links, err := query.Sort(made.Links(), plan.LinkFields, r.Sort)
		t.Rows, t.Columns = InOrder(plan.LinkFields, links), []string{"from", "to", "anchor", "fix", "pageCount"}
		return t, err
	},
})

func plannedPage(r *Request, p PlanParams) string {
	noun := "promotable page"
	if p.All {
		noun = "indexable page"
	}
	if r.Chosen != nil || len(p.To)+len(p.NotTo) > 0 {
		return noun + " that you chose"
	}
	return noun
}

// PlanNotes says what a plan's jobs achieve. It is empty if there is no job.
func PlanNotes(made *plan.Plan, p PlanParams) []string {
	var work []string
	if len(made.Fixes) == 1 {
		work = append(work, "1 template fix")
	} else if len(made.Fixes) > 1 {
		work = append(work, english.Number(len(made.Fixes))+" template fixes")
	}
	if len(made.Edits) > 0 {
		work = append(work, english.Count(len(made.Edits), "link")+" from an editor")
	}
	if len(work) == 0 {
		return nil
	}
	notes := []string{fmt.Sprintf("With %s, %s will be within %s.", strings.Join(work, " and "),
		english.Count(made.Needy, "more page"), english.Count(p.MaxDepth, "click"))}
	if made.OpenTasks > 0 {
		notes = append(notes, fmt.Sprintf("This counts on %s.", english.Count(made.OpenTasks, "open task")))
	}
	if made.Advice != "" {
		notes = append(notes, made.Advice)
	}
	return notes
}

func reportNoPlan(r *Request, made *plan.Plan, p PlanParams) error {
	r.Warn("Left out of reach:")
	for _, page := range made.Remaining[:min(len(made.Remaining), shownRemaining)] {
		r.Warn("  %s", page.URL())
	}
	if more := len(made.Remaining) - shownRemaining; more > 0 {
		r.Warn("  and %s more", english.Number(more))
	}
	return site.Errorf(site.Conflict, "no plan was found: the best try leaves %s beyond %s. %s",
		english.Count(len(made.Remaining), "page"), english.Count(p.MaxDepth, "click"), made.Advice)
}
