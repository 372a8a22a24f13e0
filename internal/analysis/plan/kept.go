package plan

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/internal/snapshot/query"
)

// keptPlan returns the plan that was made for the same options and tasks, or makes and keeps one. The request makes it
// itself, since it has been admitted for that memory, and a plan that nobody waits for should stop.
func keptPlan(ctx context.Context, s *snapshot.Snapshot, options Options, decided *tasks.Decided) (*Plan, error) {
	spec := artifact.Spec[*Plan]{
		Name: "plan", Params: identify(s, options, decided), Size: (*Plan).size, Write: writePlan,
		Read: func(r *io.SectionReader) (*Plan, error) { return readPlan(r, s) },
	}
	if plan, found := artifact.Find(ctx, s.Artifacts(), spec); found {
		return plan, nil
	}
	plan, err := makePlan(ctx, s, options, decided)
	if err == nil {
		artifact.Put(ctx, s.Artifacts(), spec, plan)
	}
	return plan, err
}

// identify returns a hash of all that a plan depends on besides the crawl.
func identify(s *snapshot.Snapshot, options Options, decided *tasks.Decided) string {
	sum := sha256.New()
	if options.Chosen != nil {
		fmt.Fprint(sum, snapshot.IDsOf(query.Pattern(options.Chosen).Keep(s.Nodes())))
	}
	options.Chosen = nil
	fmt.Fprintf(sum, "%s %#v", s.Model(), options)
	decided.Describe(sum)
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func (p *Plan) size() int64 {
	const perJob, perLink, perPage = 800, 200, 8
	return int64(perPage*len(p.Remaining) + lo.SumBy(p.Jobs(), func(j *Job) int { return perJob + perLink*len(j.Links) + perPage*len(j.Pages) }))
}

// These name pages by their IDs.
type (
	packedPlan struct {
		Fixes, Edits                          []packedJob
		Targets, Needy, OpenTasks, LowerBound int
		Remaining                             []site.PageID
		Advice                                string
	}
	packedJob struct {
		Fix, Title, Cause, Advice, Example, Effect string
		Links                                      []packedLink
		Pages                                      []site.PageID
		Traffic                                    int
	}
	packedLink struct {
		From, To             site.PageID
		Fix, Anchor, Context string
		Relevance            float64
		DepthAfter           int // NoDepth for none
		Pages, Traffic       int
	}
)

func writePlan(w io.Writer, p *Plan) error {
	packLink := func(l *Link, _ int) packedLink {
		return packedLink{l.From.ID, l.To.ID, l.Fix, l.Anchor, l.Context, l.Relevance, lo.FromPtrOr(l.DepthAfter, site.NoDepth), l.Pages, l.Traffic}
	}
	packJob := func(j *Job, _ int) packedJob {
		return packedJob{j.Fix, j.Title, j.Cause, j.Advice, j.Example, j.Effect, lo.Map(j.Links, packLink), snapshot.IDsOf(j.Pages), j.Traffic}
	}
	return artifact.WriteGob(w, packedPlan{
		lo.Map(p.Fixes, packJob), lo.Map(p.Edits, packJob), p.Targets, p.Needy, p.OpenTasks, p.LowerBound, snapshot.IDsOf(p.Remaining), p.Advice,
	})
}

// readPlan names no fields, so that it stops compiling when a Plan, a Job or a Link gains one.
func readPlan(r *io.SectionReader, s *snapshot.Snapshot) (*Plan, error) {
	unpackLink := func(l packedLink, _ int) *Link {
		depth := lo.Ternary(l.DepthAfter == site.NoDepth, nil, &l.DepthAfter)
		return &Link{s.At(l.From), s.At(l.To), l.Fix, l.Anchor, l.Context, l.Relevance, depth, l.Pages, l.Traffic}
	}
	unpackJob := func(j packedJob, _ int) *Job {
		return &Job{j.Fix, j.Title, j.Cause, j.Advice, j.Example, j.Effect, lo.Map(j.Links, unpackLink), s.PagesAt(j.Pages), j.Traffic}
	}
	p, err := artifact.ReadGob[packedPlan](r)
	return &Plan{
		lo.Map(p.Fixes, unpackJob), lo.Map(p.Edits, unpackJob), p.Targets, p.Needy, p.OpenTasks, p.LowerBound, s.PagesAt(p.Remaining), p.Advice,
	}, err
}
