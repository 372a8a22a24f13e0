package report

import (
	"context"
	"slices"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// opening is what the report leads with.
type opening struct {
	Jobs    []*audit.Job
	LeftOut []string // goes with the list of orphans
}

func newOpening(ctx context.Context, s *snapshot.Snapshot, settings audit.Settings, chosen query.Pattern) (opening, error) {
	jobs, err := audit.PrioritiesAmong(ctx, s, settings, chosen)
	return opening{jobs, s.Completeness.LeftOutNotes()}, err
}

// promotableFirst moves the pages that are worth promoting to the front, and otherwise keeps the order.
func promotableFirst(pages []*site.Page) []*site.Page {
	others := slices.DeleteFunc(slices.Clone(pages), (*site.Page).Promotable)
	return append(slices.DeleteFunc(slices.Clone(pages), func(page *site.Page) bool { return !page.Promotable() }), others...)
}

// examplesOf returns an issue's first groups. Those that weigh nothing are shown only if all do.
func examplesOf(issue *audit.Issue) []*audit.Group {
	groups := slices.Clone(issue.Groups[:min(len(issue.Groups), maxExamples)])
	return slices.DeleteFunc(groups, func(g *audit.Group) bool { return g.Weight == 0 && issue.Weight > 0 })
}
