package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/trend"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Period says where a report stands among those that were handed over on the same pages of its site.
type Period struct {
	Since *site.Handover // the report that it follows; nil for the first
	Own   *site.Handover // set if it has been handed over itself
}

// PeriodOf finds the period of the report on a crawl. A handover of the same crawl with no work done after it is this
// very report, so writing it again, perhaps with a corrected name, tells of the same work.
func PeriodOf(ctx context.Context, s *snapshot.Snapshot, rules query.Rules) (period Period, err error) {
	handovers, err := s.Site().Handovers(ctx)
	if err != nil {
		return period, err
	}
	chosen, err := rules.Choose(ctx, s)
	if err != nil {
		return period, err
	}
	tasks, err := tasksAmong(ctx, s, chosen)
	if err != nil {
		return period, err
	}
	for _, handover := range slices.Backward(handovers) {
		switch {
		case handover.Rule != rules.String() || handover.CrawledAt.After(s.Crawl.StartedAt):
		case handover.CrawledAt.Equal(s.Crawl.StartedAt) && len(doneAfter(tasks, handover.At)) == 0:
			period.Own = &handover
		default:
			period.Since = &handover
			return period, nil
		}
	}
	return period, nil
}

// HandOver records that the report on a crawl was given to its reader, so that the next one starts from there. Doing
// so twice counts once.
func HandOver(ctx context.Context, s *snapshot.Snapshot, rules query.Rules) (*site.Handover, error) {
	period, err := PeriodOf(ctx, s, rules)
	if err != nil || period.Own != nil {
		return period.Own, err
	}
	handover := site.Handover{At: time.Now().UTC(), CrawledAt: s.Crawl.StartedAt, Rule: rules.String()}
	if handover.Figures, err = comparableFigures(ctx, s, rules); err != nil {
		return nil, err
	}
	return &handover, s.Site().AddHandover(ctx, handover)
}

// comparableFigures returns nil for a crawl that read too little to stand beside another.
func comparableFigures(ctx context.Context, s *snapshot.Snapshot, rules query.Rules) (*site.KeyFigures, error) {
	itself := trend.History{Load: func(context.Context, site.Crawl) (*snapshot.Snapshot, error) { return s, nil }}
	if ok, err := itself.Comparable(ctx, s.Crawl); !ok {
		return nil, err
	}
	return keyFigures(ctx, s, rules)
}

func keyFigures(ctx context.Context, s *snapshot.Snapshot, rules query.Rules) (*site.KeyFigures, error) {
	chosen, err := rules.Choose(ctx, s)
	if err != nil {
		return nil, err
	}
	summary := query.SummariseAmong(s, chosen)
	orphans, deep, err := query.Shortlists(s, chosen)
	return &site.KeyFigures{Live: summary.Live, Orphans: len(orphans.Pages), Deep: len(deep.Pages), BrokenLinks: summary.BrokenLinks}, err
}

// tasksAmong returns the site's tasks that have a chosen page at either end.
func tasksAmong(ctx context.Context, s *snapshot.Snapshot, chosen query.Pattern) ([]site.Task, error) {
	tasks, err := s.Site().Tasks(ctx)
	if chosen == nil {
		return tasks, err
	}
	isChosen := func(page *site.Page) bool { return page != nil && chosen(page) }
	return slices.DeleteFunc(tasks, func(task site.Task) bool {
		return !isChosen(s.TaskTarget(&task)) && (task.Fix != "" || !isChosen(s.TaskSource(&task)))
	}), err
}

// doneAfter returns the tasks whose links are on the site, and were first known to be so after that time. A sheet's
// date counts last, since it may lie before a report that knew nothing of the link.
func doneAfter(tasks []site.Task, since time.Time) []site.Task {
	return slices.DeleteFunc(slices.Clone(tasks), func(task site.Task) bool {
		known := cmp.Or(task.AppliedAt, lo.Latest(task.FirstSeenAt, task.DecidedAt), task.SheetDoneAt)
		return task.Status != site.TaskDone && task.Status != site.TaskApplied || !known.After(since)
	})
}
