package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/internal/snapshot/query"
)

const (
	mostJobs    = 5
	fewestJobs  = 3 // minor jobs fill the list up to here
	jobExamples = 3
	slightGain  = 0.1 // of the first job's, below which a job does not lengthen the list
)

// A Job is one piece of work that mends a fault wherever it shows.
type Job struct {
	Name      string // of its kind
	Title     string // what is wrong, with its figure
	Cause     string
	Advice    string
	Command   string // goes on from here; it lacks the program's name
	PageCount int
	Weight    float64      // the share of the site that is at stake, from 0 to 1
	Examples  []*site.Page // the weightiest of its pages

	gain float64
}

// jobKind looks for one kind of job. It reads only the snapshot's columns, since every crawl's summary waits for it.
type jobKind struct {
	name  string
	check string  // whose settings apply to it, if any
	harm  float64 // roughly how much of a page's worth the fault takes, from 0 to 1
	find  func(*survey) *Job
}

// OrphansJob is the name of the job whose examples are orphans.
const OrphansJob = "orphans"

var majorJobs = []jobKind{
	{"site-not-indexable", "site-not-indexable", 1, hiddenSite},
	{"errors-with-visitors", "broken-listed-url", 1, errorsWithVisitors},
	{"server-errors", "server-error", 1, failingPages},
	{"redirect-loops", "redirect-loop", 1, loopingPages},
	{"canonicals-to-errors", "canonical-to-broken", 0.8, canonicalsToErrors},
	{"canonicals-to-home", "canonical-to-home", 0.8, canonicalsAllHome},
	{"hidden-pages", "noindex-in-sitemap", 0.8, hiddenPages},
	{OrphansJob, "orphan-page", 1, orphansToLink},
	{"broken-template-links", "broken-link", 0.5, brokenTemplateLinks},
	{"missing-titles", "missing-title", 0.5, missingTitles},
	{"buried-pages", "deep-page", 0.4, buriedPages},
	{"underlinked-pages", "underlinked-page", 0.4, wantedPages},
	{"rank-in-archives", "", 0.4, rankInArchives},
	{"indexable-facets", "indexable-facets", 0.4, openFacets},
	{"broken-links", "broken-link", 0.15, brokenPageLinks},
	{"broken-images", "broken-image", 0.2, brokenImages},
	{"duplicate-titles", "duplicate-title", 0.15, sharedTitles},
	{"unlinked-articles", "no-editorial-inlinks", 0.08, unlinkedArticles},
}

// minorJobs polish how pages show in search results. However many pages they touch, they never push out a major job.
var minorJobs = []jobKind{
	{"missing-descriptions", "missing-description", 0.05, missingDescriptions},
	{"missing-headings", "missing-h1", 0.04, missingHeadings},
	{"long-titles", "long-title", 0.03, longTitles},
}

// Priorities returns the jobs that gain most, best first: at most five, and fewer than three only if there are no more.
// The settings hold over those of the crawl's site.
func Priorities(ctx context.Context, s *snapshot.Snapshot, settings Settings) ([]*Job, error) {
	settings, err := settings.Over(ctx, s.Site())
	if err != nil {
		return nil, err
	}
	checks, err := settings.Catalogue()
	if err != nil {
		return nil, err
	}
	params, _ := json.Marshal(settings) // it holds only numbers, flags and text
	spec := artifact.Spec[[]*Job]{
		Name: "priorities", Params: fmt.Sprint(s.Model(), string(params)), Size: func([]*Job) int64 { return 0 },
		Build: func(context.Context) ([]*Job, error) { return findJobs(s, checks, nil), nil },
	}
	if s.IsLarge() {
		spec.Write, spec.Read = writeJobs, func(r *io.SectionReader) ([]*Job, error) { return readJobs(r, s) }
	}
	return artifact.Get(ctx, s.Artifacts(), spec)
}

// packedJob is a Job without pointers.
type packedJob struct {
	Name, Title, Cause, Advice, Command string
	PageCount                           int
	Weight                              float64
	Examples                            []site.PageID
}

func writeJobs(w io.Writer, jobs []*Job) error {
	return artifact.WriteGob(w, lo.Map(jobs, func(j *Job, _ int) packedJob {
		return packedJob{j.Name, j.Title, j.Cause, j.Advice, j.Command, j.PageCount, j.Weight, snapshot.IDsOf(j.Examples)}
	}))
}

func readJobs(r *io.SectionReader, s *snapshot.Snapshot) ([]*Job, error) {
	packed, err := artifact.ReadGob[[]packedJob](r)
	return lo.Map(packed, func(j packedJob, _ int) *Job {
		return &Job{
			Name: j.Name, Title: j.Title, Cause: j.Cause, Advice: j.Advice, Command: j.Command,
			PageCount: j.PageCount, Weight: j.Weight, Examples: s.PagesAt(j.Examples),
		}
	}), err
}

// PrioritiesAmong is Priorities for the faults of the pages that a pattern matches. It may be nil.
func PrioritiesAmong(ctx context.Context, s *snapshot.Snapshot, settings Settings, among query.Pattern) ([]*Job, error) {
	if among == nil {
		return Priorities(ctx, s, settings)
	}
	checks, err := settings.CatalogueOf(ctx, s.Site())
	if err != nil {
		return nil, err
	}
	return findJobs(s, checks, among), nil
}

func findJobs(s *snapshot.Snapshot, checks []*Check, among query.Pattern) []*Job {
	r := &run{Snapshot: s, live: s.LivePages(), shared: new(sync.Map)}
	jobs := bestJobs(r, checks, among, majorJobs, mostJobs)
	for len(jobs) > fewestJobs && jobs[len(jobs)-1].gain < slightGain*jobs[0].gain {
		jobs = jobs[:len(jobs)-1]
	}
	if len(jobs) < fewestJobs {
		jobs = append(jobs, bestJobs(r, checks, among, minorJobs, fewestJobs-len(jobs))...)
	}
	return jobs
}

// bestJobs orders jobs by harm times the square root of weight. The root favours a job on a few pages, which is soon
// done, over a slight fault on all of them.
func bestJobs(r *run, checks []*Check, among query.Pattern, kinds []jobKind, most int) (jobs []*Job) {
	for _, kind := range kinds {
		check := &Check{}
		if i := slices.IndexFunc(checks, func(c *Check) bool { return c.Name == kind.check }); i >= 0 {
			check = checks[i]
		}
		if check.Off {
			continue
		}
		if job := kind.find(newSurvey(r, check, among)); job != nil {
			job.Name, job.gain = kind.name, kind.harm*math.Sqrt(job.Weight)
			job.Advice, job.Command = cmp.Or(job.Advice, check.Advice), cmp.Or(job.Command, "issues "+check.Name)
			jobs = append(jobs, job)
		}
	}
	slices.SortStableFunc(jobs, func(a, b *Job) int { return cmp.Compare(b.gain, a.gain) })
	return jobs[:min(len(jobs), most)]
}

// JobFields are all the fields of a job.
var JobFields = site.Fields[*Job]{
	{Name: "job", Type: site.Text, Doc: "The name of its kind, such as buried-pages.", Get: func(j *Job) any { return j.Name }},
	{Name: "title", Type: site.Text, Doc: "What is wrong, with its figure.", Get: func(j *Job) any { return j.Title }},
	{Name: "cause", Type: site.Text, Doc: "How it comes about.", Get: func(j *Job) any { return j.Cause }},
	{Name: "advice", Type: site.Text, Doc: "How to mend it.", Get: func(j *Job) any { return j.Advice }},
	{Name: "pageCount", Type: site.Int, Doc: "How many pages it concerns.", Get: func(j *Job) any { return j.PageCount }},
	{Name: "weight", Type: site.Float, Doc: "The share of the site that is at stake, from 0 to 1.",
		Get: func(j *Job) any { return j.Weight }},
	{Name: "examples", Type: site.List, Doc: "The URLs of up to three of those pages, weightiest first.", Get: func(j *Job) any {
		urls := make([]string, len(j.Examples))
		for i, page := range j.Examples {
			urls[i] = page.URL()
		}
		return urls
	}},
	{Name: "command", Type: site.Text, Doc: "The command that goes on from here.", Get: func(j *Job) any { return j.Command }},
}
