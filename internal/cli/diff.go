package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/diff"
	"sitegraph/internal/analysis/trend"
	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/export/redirectmap"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

func diffCommand(a *app) *cobra.Command {
	call := question.Diff.New()
	c := newQuestionCommand(a, call)
	c.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return needs("the old crawl's ID", "the new crawl's ID")(cmd, args)
	}
	var gate gateFlag
	gate.addWithConfig(c.Command, "new findings")
	var syntax *redirectmap.Syntax
	choice(c.Command, "redirect-map", "in place of a list, print the redirects that mend the problems, in `SYNTAX`",
		redirectmap.SyntaxNames, func(chosen redirectmap.Syntax) { syntax = &chosen })
	for _, flag := range []string{"links", "format", "change", "min-rank-change", "sort", "limit"} {
		c.MarkFlagsMutuallyExclusive("redirect-map", flag)
	}
	c.load = func(ctx context.Context) (next *snapshot.Snapshot, err error) {
		if c.Flags().NArg() > 0 {
			call.Params.Old = c.Flags().Arg(0)
			return a.openCrawl(ctx, c.Flags().Arg(1))
		}
		if next, err = a.snap(ctx); err == nil {
			call.Params.Old, err = a.previousCrawl(ctx, next.Crawl)
		}
		return next, err
	}
	c.show = func(ctx context.Context) error {
		changes, err := call.Answer(ctx)
		if err != nil {
			return err
		}
		if err := gate.addSaved(ctx, changes.New); err != nil {
			return err
		}
		results, err := changes.NewFindings(ctx, gate.checks())
		if err != nil {
			return err
		}
		if syntax != nil {
			err = a.printRedirectMap(changes.Comparison, *syntax)
		} else {
			err = a.printChanges(ctx, c.out, call, changes, gate.catalogue)
		}
		if err := a.stdout.outcome(err); err != nil {
			return err
		}
		return a.enforce(gate.Judge(results, changes.Old, changes.New), "new finding")
	}
	return c.Command
}

// previousCrawl returns the ID of the crawl that another is compared with by default.
func (a *app) previousCrawl(ctx context.Context, next site.Crawl) (string, error) {
	library, err := a.library(ctx)
	if err != nil {
		return "", err
	}
	crawls, err := library.Store().Crawls(ctx)
	if err != nil {
		return "", err
	}
	if err := library.Register().Bind(ctx, crawls); err != nil {
		return "", err
	}
	previous, err := trend.History{Crawls: crawls, Load: library.Load}.Previous(ctx, next)
	if previous == nil {
		return "", cmp.Or(err, trend.NoPrevious(next))
	}
	return fmt.Sprint(previous.ID), nil
}

func (a *app) printChanges(ctx context.Context, out *list, call *question.TypedCall[question.DiffParams, question.Changes],
	changes question.Changes, catalogue []*audit.Check,
) error {
	table, err := call.Tabulate(changes)
	if err != nil {
		return err
	}
	if out.Aligned && !call.Params.Links {
		a.summarizeComparison(changes.Comparison, &table)
		if err := a.printNewErrors(ctx, changes.Comparison, catalogue); err != nil {
			return err
		}
	}
	return out.print(ctx, table)
}

// printNewErrors adds to the summary what can break while no page changes, as when a page gains a dead link to another site.
func (a *app) printNewErrors(ctx context.Context, c *diff.Comparison, catalogue []*audit.Check) error {
	checks := lo.Filter(catalogue, func(check *audit.Check, _ int) bool { return check.Severity == audit.Error && !check.Off })
	results, err := c.NewFindings(ctx, checks)
	if err != nil {
		return err
	}
	root := weburl.Split(c.New.Home()).Origin() + "/"
	for _, result := range results {
		if len(result.Findings) == 0 {
			continue
		}
		fmt.Fprintf(a.stdout, "New errors of %s: %s\n", result.Check.Name, english.Number(len(result.Findings)))
		for _, finding := range first(result.Findings, diffExamples) {
			line := "  " + tablewrite.Relative(finding.Page.URL(), c.New.Home()) + "  " + strings.ReplaceAll(finding.Detail, root, "/")
			fmt.Fprintln(a.stdout, tablewrite.Shorten(tablewrite.Clean(line), screenWidth))
		}
		fmt.Fprintln(a.stdout)
	}
	return nil
}

func (a *app) printRedirectMap(c *diff.Comparison, syntax redirectmap.Syntax) error {
	redirects := redirectmap.New(syntax, c.Redirects())
	warnings := slices.Concat(c.Warnings(), redirects.Warnings)
	if !c.New.Crawl.Folder { // A folder's map has rules for its removed pages.
		warnings = append(warnings, untestedNotes(c, c.Summary())...)
	}
	for _, warning := range warnings {
		a.warn("%s", warning)
	}
	_, err := fmt.Fprint(a.stdout, redirects.Text)
	return err
}

// pathsFrom returns what --urls-from adds to a crawl's list.
func (a *app) pathsFrom(ctx context.Context, ids []string) (all []string, err error) {
	for _, id := range ids {
		s, err := a.openCrawl(ctx, id)
		if err != nil {
			return nil, fmt.Errorf("--urls-from: %w", err)
		}
		paths, elsewhere := diff.Paths(s)
		if elsewhere > 0 {
			a.warn("--urls-from leaves out %s of crawl %s on other hosts than that of %s.",
				english.Count(elsewhere, "page"), id, s.Home())
		}
		if !s.Completeness.Complete() {
			a.warn("Crawl %s is incomplete, so --urls-from may miss pages of the old site.", id)
		}
		all = append(all, paths...)
	}
	return all, nil
}

// summarizeComparison prints the summary that stands above the table of pages, and adds to the table's notes.
func (a *app) summarizeComparison(c *diff.Comparison, table *question.Table) {
	summary := c.Summary()
	fmt.Fprintf(a.stdout, "%s\n\n", strings.Join(comparisonLines(c, summary), "\n"))
	table.Notes = append(table.Notes, untestedNotes(c, summary)...)
	if slices.ContainsFunc(c.Redirects(), func(r diff.Redirect) bool { return r.To != "" && !r.OffHost }) {
		table.Notes = append(table.Notes, "--redirect-map nginx, apache or netlify prints the redirects that mend these pages.")
	}
	if len(summary.Changes) == 0 {
		table.Empty = "No page was added, removed, moved or changed."
	}
}

func untestedNotes(c *diff.Comparison, summary diff.Summary) []string {
	if summary.Untested == 0 || c.New.Crawl.Imported() {
		return nil
	}
	return []string{fmt.Sprintf("Removed pages were not requested; crawl --urls-from %d shows if they redirect.", c.Old.Crawl.ID)}
}

const diffExamples = 3 // pages shown under each heading of the summary

var problemHeadings = map[diff.Problem]string{
	diff.NoRedirect:        "Now an error, with no redirect",
	diff.BrokenRedirect:    "Redirected to an error, or in a circle",
	diff.SentHome:          "Sent to the home page, which search engines take as an error",
	diff.SentElsewhere:     "Redirected to a page about something else",
	diff.LostIndexing:      "No longer indexable",
	diff.LostContent:       "Left with under half its copy",
	diff.TemporaryRedirect: "Moved by a temporary redirect",
	diff.RedirectChain:     "Moved by a chain of redirects",
	diff.LostRank:          "Moved to a page with much less rank",
}

func comparisonLines(c *diff.Comparison, s diff.Summary) []string {
	lines := []string{
		safeLine(fmt.Sprintf("Crawl %d (%s) to crawl %d (%s)", c.Old.Crawl.ID, c.Old.Home(), c.New.Crawl.ID, c.New.Home())),
		fmt.Sprintf("%s gained, %s lost, %s moved, %s changed, %s", english.Count(s.Changes[diff.Added], "page"),
			english.Number(s.Changes[diff.Removed]), english.Number(s.Changes[diff.Moved]), english.Number(s.Changes[diff.Changed]),
			english.Count(len(s.NewOrphans), "new orphan")),
	}
	section := func(heading string, rows []*diff.Row, note func(*diff.Row) string) {
		if len(rows) > 0 {
			lines = append(append(lines, "", heading), exampleLines(c, first(rows, diffExamples), note)...)
		}
	}
	for _, group := range s.Problems {
		heading := problemHeadings[group.Problem] + ": " + english.Count(len(group.Rows), "page")
		if group.Traffic > 0 {
			heading += ", traffic " + english.Number(group.Traffic)
		}
		section(heading, group.Rows, (*diff.Row).Detail)
	}
	section("New orphans", s.NewOrphans, func(r *diff.Row) string { return r.After.Orphan().String() })
	section("Biggest changes of rank", s.Reranked, func(r *diff.Row) string {
		before := r.Before.PageRank()
		return fmt.Sprintf("%.3g%% → %.3g%% (%+.0f%%)", 100*before, 100*(before+r.RankChange()), r.RankPercent())
	})
	return lines
}

func exampleLines(c *diff.Comparison, rows []*diff.Row, note func(*diff.Row) string) []string {
	lines, width := make([]string, len(rows)), 0
	for i, row := range rows {
		path := tablewrite.Relative(tablewrite.Relative(row.URL(), c.Old.Home()), c.New.Home())
		lines[i] = tablewrite.Shorten(tablewrite.Clean(path), screenWidth/2)
		width = max(width, tablewrite.Width(lines[i]))
	}
	for i, row := range rows {
		lines[i] = tablewrite.Shorten("  "+tablewrite.Pad(lines[i], width)+"  "+tablewrite.Clean(note(row)), screenWidth)
	}
	return lines
}
