package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/base/english"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

const (
	summaryHeight = 44
	summaryRows   = 5 // the most rows of each list, and the most jobs that are shown in detail
)

func summaryCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "summary",
		Short: "Show a crawl on one screen",
		Example: `  sitegraph summary
  sitegraph summary --crawl 3`,
		Args: needs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.snap(cmd.Context())
			if err != nil {
				return err
			}
			return a.printSummary(cmd.Context(), s)
		},
	}
	a.addModelFlag(cmd)
	return cmd
}

// summary is a crawl on one screen.
type summary struct {
	*snapshot.Snapshot
	app           *app
	jobs          []*audit.Job
	tasks         []site.Task
	top           []*site.Page
	orphans, deep query.Shortlist
	rows          int
}

// printSummary shortens its lists until it fits the screen.
func (a *app) printSummary(ctx context.Context, s *snapshot.Snapshot) (err error) {
	sum := summary{Snapshot: s, app: a, rows: summaryRows}
	if sum.tasks, err = s.Site().Tasks(ctx); err != nil {
		return err
	}
	if sum.jobs, err = question.JobsFor(ctx, s, a.checkSettings, a.suggestHere); err != nil {
		return err
	}
	// These fail only for an unknown field or a negative depth.
	sum.top, _ = query.Pages(s, query.PageFilter{Live: new(true)}, query.Order{})
	sum.orphans, _ = query.Orphans(s, false, query.Order{})
	sum.deep, _ = query.Deep(s, query.DefaultMinDepth, false, query.Order{})
	text := sum.text()
	for strings.Count(text, "\n") > summaryHeight && sum.rows > 1 {
		sum.rows--
		text = sum.text()
	}
	fmt.Fprint(a.stdout, text)
	return nil
}

func (s *summary) text() string {
	var blocks []string
	for _, lines := range [][]string{
		slices.Concat(s.counts(), s.faults(), s.taskLines()),
		briefJobs(s.jobs, s.Home(), s.rows),
		beside(histogram(query.Summarise(s.Snapshot).ByDepth), s.topPages()),
		s.warnings(),
		s.nextSteps(),
	} {
		if len(lines) > 0 {
			blocks = append(blocks, strings.Join(lines, "\n")+"\n")
		}
	}
	return strings.Join(blocks, "\n")
}

func (s *summary) counts() []string {
	crawl, figures := s.Crawl, query.Summarise(s.Snapshot)
	head, tail := fmt.Sprintf("Crawl %d of ", crawl.ID), ", "+strings.ToLower(crawl.State.String())
	counts := fmt.Sprintf("%s (%s live, %s indexable), %s", english.Count(crawl.Totals.PageCount, "page"),
		english.Number(figures.Live), english.Number(figures.Indexable), english.Count(crawl.Totals.LinkCount, "link"))
	if figures.Redirects > 0 {
		counts += ", " + english.Count(figures.Redirects, "redirect")
	}
	if figures.Unchanged > 0 {
		counts += "; " + english.Count(figures.Unchanged, "page") + " unchanged"
	}
	home := tablewrite.Shorten(tablewrite.Clean(s.Home()), screenWidth-len(head)-len(tail))
	return append([]string{head + home + tail}, tablewrite.Wrap(counts, screenWidth)...)
}

// path names a page in that many columns.
func (s *summary) path(page *site.Page, width int) string {
	return tablewrite.Shorten(tablewrite.Clean(tablewrite.Relative(page.URL(), s.Home())), width)
}

func (s *summary) topPages() []string {
	lines := []string{"Top pages, by share of PageRank"}
	rows := max(s.rows, len(depthBuckets(query.Summarise(s.Snapshot).ByDepth)))
	for _, page := range first(s.top, rows) {
		lines = append(lines, fmt.Sprintf("%6.1f%%  %s", 100*page.PageRank(), s.path(page, 39)))
	}
	return lines
}

// faults counts the orphans, the deep pages and the broken links, whether or not they make a job.
func (s *summary) faults() (lines []string) {
	orphans := shortlistCount(s.orphans, "orphan")
	if len(s.orphans.Pages) == 0 && (s.Completeness.Unlisted || !s.Completeness.Complete()) {
		orphans = strings.Replace(orphans, "No orphans", "Not all pages could be checked for orphans", 1)
	}
	if len(s.orphans.Pages) > 0 && len(s.Completeness.LeftOutNotes()) > 0 {
		orphans += "; the crawl left out " + english.Count(s.Completeness.LeftOut, "page")
	}
	broken := "No broken links found"
	if links := query.Summarise(s.Snapshot).BrokenLinks; links > 0 {
		broken = english.Count(links, "broken link")
	}
	for _, count := range []string{orphans, shortlistCount(s.deep, "deep page"), broken} {
		lines = append(lines, tablewrite.Wrap(count, screenWidth)...)
	}
	return lines
}

// taskLines counts the site's tasks by status.
func (s *summary) taskLines() []string {
	if len(s.tasks) == 0 {
		return nil
	}
	line := fmt.Sprintf("%s: %s", english.Count(len(s.tasks), "task"), tasks.Count(s.tasks))
	if lost := lo.CountBy(s.tasks, s.IsNewlyLost); lost > 0 {
		line += fmt.Sprintf("; %s newly lost", english.Number(lost))
	}
	return tablewrite.Wrap(line, screenWidth)
}

func (s *summary) taskSteps() []step {
	if counts := tasks.Count(s.tasks); counts[site.TaskLost]+counts[site.TaskNofollow] == 0 {
		return nil
	}
	return []step{{s.app.suggestHere("tasks"), "see the links that are lost or nofollow"}}
}

func shortlistCount(list query.Shortlist, noun string) string {
	count := "No " + noun + "s"
	if len(list.Pages) > 0 {
		count = english.Count(len(list.Pages), noun)
	}
	if promotable := list.Promotable(); promotable < len(list.Pages) {
		count += ", " + english.Number(promotable) + " of them worth promoting"
	}
	if list.Others > 0 {
		count += fmt.Sprintf(" (besides %s not indexable)", english.Number(list.Others))
	}
	return count
}

func (s *summary) warnings() []string {
	var lines []string
	for _, warning := range question.OrphanWarnings(s.Snapshot) {
		lines = append(lines, flagged(warning)...)
	}
	return append(lines, s.noteLines()...)
}

// step is a command to run next, and what it gives.
type step struct{ command, purpose string }

func (s *summary) nextSteps() []string {
	steps := first(slices.Concat(s.resumeSteps(), s.taskSteps(), s.readingSteps()), s.rows+1)
	width := 0
	for _, step := range steps {
		width = max(width, tablewrite.Width(step.command))
	}
	lines := []string{"Next"}
	for _, step := range steps {
		line := "  " + tablewrite.Pad(step.command, max(width, histogramWidth)) + "  " + step.purpose
		if tablewrite.Width(line) > screenWidth { // a command that is cut can't be pasted
			line = "  " + step.command
		}
		lines = append(lines, line)
	}
	return lines
}

func (s *summary) resumeSteps() []step {
	resume := fmt.Sprint("resume ", s.Crawl.ID)
	switch {
	case s.Crawl.State == site.CrawlPaused || s.Crawl.State == site.CrawlFailed:
		return []step{{s.app.suggest(resume), "go on with this crawl"}}
	case s.Crawl.State != site.CrawlRunning && slices.ContainsFunc(s.Completeness.Gaps, worthRetrying):
		return []step{{s.app.suggest(resume + " --retry"), "request the failed pages again"}}
	}
	return nil
}

func worthRetrying(gap snapshot.Gap) bool { return gap.Passing }

func (s *summary) readingSteps() []step {
	return []step{
		{s.app.suggestHere("issues"), "list all the site's faults"},
		{s.app.suggestHere("export report.html"), "write a report for the site's owner"},
	}
}

func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }
