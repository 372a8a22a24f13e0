package model

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

var (
	checkTable   = declare("Check", audit.CheckFields)
	issueTable   = declare("Issue", audit.IssueFields)
	groupTable   = declare("FindingGroup", audit.GroupFields)
	findingTable = declare("Finding", audit.FindingFields)
)

// Check is an entry of the catalogue.
type Check struct{ Row }

// Checks returns the catalogue.
func Checks(ctx context.Context) ([]*Check, error) {
	var args struct{ Settings audit.Settings }
	if err := decode(ctx, &args); err != nil {
		return nil, err
	}
	catalogue, err := args.Settings.Catalogue()
	return lo.Map(catalogue, func(check *audit.Check, _ int) *Check { return &Check{checkTable.row(check)} }), err
}

// Audit is what the checks found in a crawl.
type Audit struct {
	audited
	report   *audit.Report
	warnings []string
}

// Warnings says what may change the findings, apart from the hindrances.
func (a *Audit) Warnings() []string { return a.warnings }

// Audit runs the checks.
func (c *Crawl) Audit(ctx context.Context) (*Audit, error) {
	found, snap, err := ask(ctx, c, question.Issues.New())
	if err != nil {
		return nil, err
	}
	answer := newAudit(snap, found.Report)
	answer.warnings = found.Warnings()
	return answer, nil
}

func newAudit(s *snapshot.Snapshot, report *audit.Report) *Audit {
	return &Audit{audited: audited{s, hindrancesOf(report)}, report: report}
}

// Issues returns the overview.
func (a *Audit) Issues() []*Issue {
	return lo.Map(a.report.Issues, func(issue *audit.Issue, _ int) *Issue {
		return &Issue{issueTable.row(issue), a.only(issue.Check), issue}
	})
}

// Groups lists the groups of all issues.
func (a *Audit) Groups(ctx context.Context) (*Connection[*FindingGroup], error) {
	groups, err := query.Sort(a.report.Groups, audit.GroupFields, orderIn(arguments(ctx)))
	if err != nil {
		return nil, err
	}
	return a.connectGroups(ctx, groups)
}

// Findings lists the findings of all issues.
func (a *Audit) Findings(ctx context.Context) (*FindingConnection, error) {
	findings, err := query.Sort(a.report.Findings, audit.FindingFields, orderIn(arguments(ctx)))
	if err != nil {
		return nil, err
	}
	return a.connectFindings(ctx, findings)
}

// Hindrances lists the checks that could not run.
func (a *Audit) Hindrances() []Hindrance { return a.hindrances }

// Passed names the checks that found nothing.
func (a *Audit) Passed() []string { return audit.Names(a.report.Passed) }

// Off names the checks that are switched off.
func (a *Audit) Off() []string { return audit.Names(a.report.Off) }

// audited is what the lists of an audit, or of one of its checks, have in common.
type audited struct {
	snap       *snapshot.Snapshot
	hindrances []Hindrance
}

func (a audited) only(check *audit.Check) audited {
	i := slices.IndexFunc(a.hindrances, func(h Hindrance) bool { return h.Check == check.Name })
	if i < 0 {
		return audited{snap: a.snap}
	}
	return audited{a.snap, a.hindrances[i : i+1]}
}

func (a audited) connectFindings(ctx context.Context, findings []audit.Finding) (*FindingConnection, error) {
	connection, err := connect(ctx, newGroup[*site.Page](a.snap), nil, findings, newFinding)
	return &FindingConnection{connection, a.hindrances}, err
}

func (a audited) connectGroups(ctx context.Context, groups []*audit.Group) (*Connection[*FindingGroup], error) {
	node := func(_ *group[*site.Page], g *audit.Group) *FindingGroup {
		return &FindingGroup{groupTable.row(g), a.only(g.Check), g}
	}
	return connect(ctx, newGroup[*site.Page](a.snap), nil, groups, node)
}
