package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

const rowsPerCheck = 5 // shown unasked where several checks share the screen

// issuesView shows what the checks found to people.
type issuesView struct {
	*list
	found question.Audit
}

// lead prints the jobs that gain most, to open the overview of the whole site.
func (v issuesView) lead(ctx context.Context, settings audit.Settings) error {
	jobs, err := question.JobsFor(ctx, v.Crawl, settings, v.Command)
	if len(jobs) > 0 {
		fmt.Fprint(v.app.stdout, strings.Join(briefJobs(jobs, v.Crawl.Home(), len(jobs)), "\n"), "\n\n")
	}
	return err
}

// briefNotes folds into one note the checks that only lacked an optional import or crawl flag. It keeps the reasons that
// bear on what the overview shows, or on the orphans.
func (v issuesView) briefNotes() []string {
	if !v.Crawl.Completeness.Complete() || query.NotIndexable(v.Crawl) {
		return v.found.Notes()
	}
	matters := map[string]bool{"orphan-page": true, "broken-link": true}
	for _, issue := range v.found.Issues {
		matters[issue.Check.Name] = true
	}
	brief, folded := v.found, 0
	brief.Report = new(*v.found.Report)
	brief.Limitations = nil
	for _, limitation := range v.found.Limitations {
		if slices.ContainsFunc(limitation.Checks, func(name string) bool { return matters[name] }) {
			brief.Limitations = append(brief.Limitations, limitation)
		} else {
			folded += len(limitation.Checks)
		}
	}
	if folded == 0 {
		return brief.Notes()
	}
	return append(brief.Notes(), fmt.Sprintf("%s could not run in full on what this crawl holds. For which, and why: %s",
		english.Count(folded, "check"), v.Command("issues --by check")))
}

// overview prints one line for each check.
func (v issuesView) overview(ctx context.Context, notes []string) error {
	r := v.found
	fields := append(slices.Clip(audit.IssueFields),
		site.Field[*audit.Issue]{Name: "pages", Type: site.Int, Get: func(i *audit.Issue) any { return i.PageCount }},
		site.Field[*audit.Issue]{Name: "example", Type: site.Text, Get: func(i *audit.Issue) any {
			return "on " + tablewrite.Relative(i.Findings[0].Page.URL(), v.Crawl.Home()) + ": " + v.withPaths(i.Findings[0].Detail)
		}})
	issues, err := question.SortAudited(r.Issues, fields, v.Sort)
	if err != nil {
		return err
	}
	passed := english.Count(len(r.Passed), "check") + " passed."
	t := question.Table{
		Rows: question.InOrder(fields, issues), Columns: []string{"severity", "check", "pages", "example"},
		Empty: "Nothing was found; " + passed, Notes: notes, Uncut: true, Home: v.Crawl.Home(),
	}
	if len(issues) > 0 {
		t.Notes = slices.Insert(t.Notes, 0, fmt.Sprintf("%s from %s; %s",
			english.Count(r.Count, "finding"), english.Count(len(issues), "check"), passed))
		t.Notes = append(t.Notes, "For a check's findings and their fix: "+v.Command("issues CHECK"))
	}
	return v.print(ctx, t)
}

// withPaths shortens the site's own URLs in a text.
func (v issuesView) withPaths(text string) string {
	return strings.ReplaceAll(text, weburl.Split(v.Crawl.Home()).Origin()+"/", "/")
}

// sections prints each check's advice, and below it its findings.
func (v issuesView) sections(rows []*audit.Group) error {
	r := v.found
	rows, err := question.SortAudited(rows, audit.GroupFields, v.Sort)
	if err != nil {
		return err
	}
	shown, checks := v.cut(rows, len(r.Issues))
	folded := false
	for _, check := range checks {
		issue := r.Issues[slices.IndexFunc(r.Issues, func(i *audit.Issue) bool { return i.Check == check })]
		v.app.explain(check, fmt.Sprintf(": %s on %s",
			english.Count(len(issue.Findings), "finding"), english.Count(issue.PageCount, "page")))
		fmt.Fprintln(v.app.stdout)
		more := len(issue.Findings)
		for _, group := range shown[check] {
			v.printGroup(group)
			more, folded = more-len(group.Findings), folded || len(group.Findings) > 1
		}
		if more > 0 {
			v.app.sayIndented("  ", "and "+english.Count(more, "more finding")+"; --limit 0 shows all")
		}
		fmt.Fprintln(v.app.stdout)
	}
	if more := len(r.Issues) - len(checks); more > 0 {
		v.app.say("--limit leaves out the findings of %s.", english.Count(more, "more check"))
	}
	if folded {
		v.app.say("What repeats on many pages is shown once; --by finding lists every page.")
	}
	v.app.sayAll(r.Notes())
	return nil
}

// ungrouped puts each finding in a group of its own.
func (v issuesView) ungrouped() []*audit.Group {
	r := v.found
	rows := make([]*audit.Group, len(r.Findings))
	for i, f := range r.Findings {
		rows[i] = &audit.Group{Check: f.Check, Findings: r.Findings[i : i+1], PageCount: 1, Weight: f.Weight}
	}
	return rows
}

// cut returns the rows to show for each check, and the checks in the order of their first rows.
func (v issuesView) cut(rows []*audit.Group, issues int) (shown map[*audit.Check][]*audit.Group, order []*audit.Check) {
	most := tableRows
	if v.Limit != nil {
		rows, most = rows[:v.Within(len(rows))], len(rows)
	} else if issues > 1 {
		most = rowsPerCheck
	}
	shown = map[*audit.Check][]*audit.Group{}
	for _, row := range rows {
		if shown[row.Check] == nil {
			order = append(order, row.Check)
		}
		if len(shown[row.Check]) < most {
			shown[row.Check] = append(shown[row.Check], row)
		}
	}
	return shown, order
}

func (v issuesView) printGroup(g *audit.Group) {
	place, detail := g.Findings[0].Page.URL(), g.Findings[0].Detail
	if g.PageCount > 1 {
		place = fmt.Sprintf("%s, such as %s", english.Count(g.PageCount, "page"), place)
	}
	if len(g.Findings) > g.PageCount {
		place = fmt.Sprintf("%s on %s", english.Count(len(g.Findings), "time"), place)
	}
	if v.app.stdout.width() > 0 {
		place, detail = v.withPaths(place), v.withPaths(detail)
	}
	v.app.sayIndented("  ", place)
	v.app.sayIndented("      ", detail)
}

// explain prints a check's name and what follows it, why it matters and what to do.
func (a *app) explain(check *audit.Check, tail string) {
	a.say("%s (%s; %s)%s", check.Name, check.Severity, strings.Join(check.Categories.Names(), ", "), tail)
	a.say("Why: %s", check.Why)
	a.say("Fix: %s", check.Advice)
	if check.LimitUnit != "" {
		a.say("Limit: %s %s", english.Number(check.Limit), check.LimitUnit)
	}
}

func (a *app) explainChecks(checks []*audit.Check) {
	for i, check := range checks {
		if i > 0 {
			fmt.Fprintln(a.stdout)
		}
		if check.Off {
			a.explain(check, ": switched off")
		} else {
			a.explain(check, "")
		}
	}
}

func (a *app) sayIndented(indent, text string) {
	text = wrapped(text, max(a.stdout.width()-len(indent), 0))
	fmt.Fprintln(a.stdout, indent+strings.ReplaceAll(text, "\n", "\n"+indent))
}
