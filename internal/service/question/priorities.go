package question

import (
	"context"
	"slices"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/snapshot"
)

// PrioritiesParams are the parameters of Priorities.
type PrioritiesParams struct {
	Settings audit.Settings `help:"changes to the checks, with the keys ignore and checks"`
}

// NoPriorities stands in place of an empty list of jobs.
const NoPriorities = "No job stands out."

// Priorities lists the few jobs that gain most.
var Priorities = register(&Question[PrioritiesParams, []*audit.Job]{
	Entry: Entry{
		Name:    "priorities",
		Summary: "List the three to five jobs that gain most",
		Description: `List the three to five jobs that gain most, each with its cause, examples and
the command that goes on from there. A fault of a template is one job, and a
page counts by whether it is worth promoting, and by its imported traffic,
backlinks and priority.`,
		Example: `  sitegraph priorities
  sitegraph priorities --format json`,
		Fields: FieldsOf(audit.JobFields), Ranked: true, Chooses: "pages",
		GraphQL: []string{"Crawl.priorities"}, Cost: PerCrawl(SortCost),
	},
	ExtraCost: func(_ *Request, p PrioritiesParams) float64 { return AuditCost(p.Settings) - TextCost },
	Run: func(ctx context.Context, r *Request, p PrioritiesParams) ([]*audit.Job, error) {
		jobs, err := audit.PrioritiesAmong(ctx, r.Crawl, p.Settings, r.Chosen)
		return spellJobs(jobs, r.Command), err
	},
	Table: func(r *Request, _ PrioritiesParams, jobs []*audit.Job) (Table, error) {
		return Table{Rows: Sorted(audit.JobFields, jobs, r.Sort), Empty: NoPriorities, Notes: JobNotes(r.Crawl, jobs)}, nil
	},
})

// JobsFor returns a crawl's priorities, with each command spelled as its reader would type it.
func JobsFor(ctx context.Context, s *snapshot.Snapshot, settings audit.Settings, spell func(command string) string) ([]*audit.Job, error) {
	jobs, err := audit.Priorities(ctx, s, settings)
	return spellJobs(jobs, spell), err
}

func spellJobs(shared []*audit.Job, spell func(command string) string) []*audit.Job {
	jobs := make([]*audit.Job, len(shared))
	for i, job := range shared {
		jobs[i] = new(*job)
		jobs[i].Command = spell(job.Command)
	}
	return jobs
}

// JobNotes says what could change a list of jobs.
func JobNotes(s *snapshot.Snapshot, jobs []*audit.Job) []string {
	notes := gapNotes(s)
	if slices.ContainsFunc(jobs, func(job *audit.Job) bool { return job.Name == audit.OrphansJob }) {
		notes = s.Completeness.Warnings()
	}
	return append(notes, OldCrawlNotes(s)...)
}
