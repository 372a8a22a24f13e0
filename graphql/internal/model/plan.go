package model

import (
	"context"

	"sitegraph/internal/analysis/plan"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Plan is a list of jobs, or why there is none.
type Plan struct {
	Possible                        bool
	PageCount, FixCount, LowerBound int
	TargetCount, OpenTaskCount      int
	Notes                           []string
	Advice                          *string

	snap *snapshot.Snapshot
	made *plan.Plan
}

// PlannedJob is a change to a template, or one link for an editor.
type PlannedJob struct {
	Fix, Example                 *string
	Title, Cause, Advice, Effect string
	PageCount, Traffic           int

	snap *snapshot.Snapshot
	job  *plan.Job
}

// PlannedLink is a link to add.
type PlannedLink struct {
	Row
	From, To *Page
}

var plannedLinkTable = declare("PlannedLink", plan.LinkFields)

// Plan finds few jobs that bring every promotable page within reach.
func (c *Crawl) Plan(ctx context.Context) (*Plan, error) {
	call := question.Plan.New()
	made, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	return &Plan{
		Possible: len(made.Remaining) == 0, PageCount: made.Needy, FixCount: len(made.Fixes), LowerBound: made.LowerBound,
		TargetCount: made.Targets, OpenTaskCount: made.OpenTasks, Advice: unlessZero(made.Advice),
		Notes: question.PlanNotes(made, call.Params), snap: snap, made: made,
	}, nil
}

// Jobs lists the template fixes, and then the editor's links.
func (p *Plan) Jobs(ctx context.Context) (*Connection[*PlannedJob], error) {
	return connect(ctx, newGroup[*site.Page](p.snap), nil, p.made.Jobs(), newPlannedJob)
}

// Links lists the links of all jobs.
func (p *Plan) Links(ctx context.Context) (*Connection[*PlannedLink], error) {
	return connect(ctx, newGroup[*site.Page](p.snap), nil, p.made.Links(), newPlannedLink)
}

// Remaining lists the pages that the best try left out of reach.
func (p *Plan) Remaining(ctx context.Context) (*PageConnection, error) {
	return connectPages(ctx, newGroup[*site.Page](p.snap), nil, p.made.Remaining)
}

// Links lists the job's links. Each list has a group of its own, since the jobs are resolved at the same time.
func (j *PlannedJob) Links(ctx context.Context) (*Connection[*PlannedLink], error) {
	return connect(ctx, newGroup[*site.Page](j.snap), j.job.Links[0].To, j.job.Links, newPlannedLink)
}

// Pages lists the pages that the job brings within reach.
func (j *PlannedJob) Pages(ctx context.Context) (*PageConnection, error) {
	return connectPages(ctx, newGroup[*site.Page](j.snap), j.job.Links[0].To, j.job.Pages)
}

func newPlannedJob(g *group[*site.Page], job *plan.Job) *PlannedJob {
	return &PlannedJob{
		Fix: unlessZero(job.Fix), Example: unlessZero(job.Example), Title: job.Title, Cause: job.Cause, Advice: job.Advice,
		Effect: job.Effect, PageCount: len(job.Pages), Traffic: job.Traffic, snap: g.snap, job: job,
	}
}

func newPlannedLink(g *group[*site.Page], link *plan.Link) *PlannedLink {
	return &PlannedLink{plannedLinkTable.row(link), newPage(g, link.From), newPage(g, link.To)}
}
