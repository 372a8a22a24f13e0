package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	humanize "github.com/dustin/go-humanize/english"
	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

const maxDoneLinks = 25

// progress is what was done on the site since the last report, or ever if there was none.
type progress struct {
	Since *site.Handover
	Links []site.Task // the editorial links that were added or mended, newest first
	Fixes []templateChange

	Unconfirmed int // of all those, the links that no crawl has seen yet
	Open, Lost  int // the tasks that still need work, however old they are
}

// templateChange stands for all the links that one change to a template made.
type templateChange struct {
	Name      string
	LinkCount int
}

func newProgress(ctx context.Context, s *snapshot.Snapshot, rules query.Rules, chosen query.Pattern) (*progress, error) {
	period, err := PeriodOf(ctx, s, rules)
	if err != nil {
		return nil, err
	}
	tasks, err := tasksAmong(ctx, s, chosen)
	if err != nil {
		return nil, err
	}
	var start time.Time
	if period.Since != nil {
		start = period.Since.At
	}
	done := doneAfter(tasks, start)
	slices.SortFunc(done, func(a, b site.Task) int {
		return cmp.Or(b.DoneAt().Compare(a.DoneAt()), cmp.Compare(a.To, b.To), cmp.Compare(a.From, b.From))
	})
	p := &progress{
		Since: period.Since, Unconfirmed: countWith(done, site.TaskApplied),
		Open: countWith(tasks, site.TaskTodo), Lost: countWith(tasks, site.TaskLost),
	}
	for _, alike := range lo.PartitionBy(done, func(task site.Task) string { return task.Fix }) {
		if name := alike[0].Fix; name == "" {
			p.Links = alike
		} else {
			p.Fixes = append(p.Fixes, templateChange{name, len(alike)})
		}
	}
	return p, nil
}

func countWith(tasks []site.Task, status site.TaskStatus) int {
	return lo.CountBy(tasks, func(task site.Task) bool { return task.Status == status })
}

// Matters reports whether there is work to tell of, or a reader who expects to hear of it.
func (p *progress) Matters() bool { return p.Since != nil || len(p.Links)+len(p.Fixes)+p.Lost > 0 }

// ShownLinks returns the newest links.
func (p *progress) ShownLinks() []site.Task { return lo.Take(p.Links, maxDoneLinks) }

// Backdated reports whether a link's date lies before the day of the last report.
func (p *progress) Backdated() bool {
	return p.Since != nil && slices.ContainsFunc(p.ShownLinks(), func(task site.Task) bool {
		return task.DoneAt().Before(p.Since.At.Truncate(24 * time.Hour))
	})
}

// Lead says in a sentence what was done.
func (p *progress) Lead() string {
	when := "So far"
	if p.Since != nil {
		when = "Since the report of " + day(p.Since.At)
	}
	mended := lo.CountBy(p.Links, func(task site.Task) bool { return task.IsMend() })
	parts := lo.Compact([]string{
		deed(len(p.Links)-mended, "link", "added"), deed(mended, "link", "corrected"), deed(len(p.Fixes), "template change", "made"),
	})
	if len(parts) == 0 {
		return when + ", no link was added or corrected."
	}
	return when + ", " + humanize.WordSeries(parts, "and") + "."
}

// deed returns a clause such as "3 links were added", or "" for none.
func deed(n int, noun, done string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%s %s %s", english.Count(n, noun), lo.Ternary(n == 1, "was", "were"), done)
}

// A change compares a figure with that of the last report.
type change struct {
	Text string
	Tone string // better, worse or empty
}

// changes holds those of the key figures. They are nil unless both crawls can be compared.
type changes struct{ Live, Orphans, Deep, BrokenLinks *change }

func changesSince(last *site.Handover, now *site.KeyFigures) changes {
	if last == nil || last.Figures == nil || now == nil {
		return changes{}
	}
	then := last.Figures
	return changes{
		Live:    &change{Text: changeOf(then.Live, now.Live).Text}, // More pages are neither better nor worse.
		Orphans: changeOf(then.Orphans, now.Orphans), Deep: changeOf(then.Deep, now.Deep),
		BrokenLinks: changeOf(then.BrokenLinks, now.BrokenLinks),
	}
}

func changeOf(then, now int) *change {
	switch {
	case now < then:
		return &change{"down from " + english.Number(then), "better"}
	case now > then:
		return &change{"up from " + english.Number(then), "worse"}
	}
	return &change{Text: "unchanged"}
}
