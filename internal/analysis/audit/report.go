package audit

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"sitegraph/internal/base/ties"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Report is what checks found, worst first. It is safe for concurrent use, and must not be changed.
type Report struct {
	Issues      []*Issue  // the overview: one for each check with findings, by severity and then by weight
	Groups      []*Group  // those of each issue in turn
	Findings    []Finding // those of each group in turn
	Count       int       // of all findings, also in an Overview
	Limitations []Limitation
	Passed      []*Check // they ran over the whole site, and found nothing
	Off         []*Check

	results []Result
	scale   scale
	byPage  func() map[site.PageID][]Finding
}

// Issue is all that one check found.
type Issue struct {
	Group
	Groups     []*Group // heaviest first
	Limitation string   // why there may be more
}

// A Limitation is one reason why checks could not run, or could not cover the whole site. GraphQL and the output
// fields call it a hindrance.
type Limitation struct {
	Reason string // in words that follow "since"
	Checks []string
}

// NewReport orders and groups the results of a Run.
func NewReport(s *snapshot.Snapshot, results []Result) *Report {
	return newReport(newScale(s), results)
}

func newReport(scale scale, results []Result) *Report {
	return assemble(scale, results, func(i int) *Issue { return scale.issue(results[i]) })
}

// assemble makes a report. IssueOf is asked for the issue of each result that has findings.
func assemble(scale scale, results []Result, issueOf func(result int) *Issue) *Report {
	r := &Report{results: results, scale: scale}
	r.byPage = sync.OnceValue(r.indexPages)
	var ran []Result
	for i, result := range results {
		switch {
		case result.Check.Off:
			r.Off = append(r.Off, result.Check)
			continue
		case len(result.Findings) > 0:
			r.Issues, r.Count = append(r.Issues, issueOf(i)), r.Count+len(result.Findings)
		case result.Limitation == "":
			r.Passed = append(r.Passed, result.Check)
		}
		ran = append(ran, result)
	}
	r.Limitations = Limitations(ran)
	ties.LevelBy(r.Issues, func(issue *Issue) *float64 { return &issue.Weight })
	slices.SortFunc(r.Issues, func(a, b *Issue) int {
		return cmp.Or(cmp.Compare(a.Check.Severity, b.Check.Severity), cmp.Compare(b.Weight, a.Weight),
			strings.Compare(a.Check.Name, b.Check.Name))
	})
	r.Findings = slices.Grow(r.Findings, r.Count)
	for _, issue := range r.Issues {
		r.Groups, r.Findings = append(r.Groups, issue.Groups...), append(r.Findings, issue.Findings...)
	}
	return r
}

// Limitations groups the checks that could not run by their reason.
func Limitations(results []Result) (limitations []Limitation) {
	for _, result := range results {
		if result.Limitation == "" {
			continue
		}
		i := slices.IndexFunc(limitations, func(h Limitation) bool { return h.Reason == result.Limitation })
		if i < 0 {
			i, limitations = len(limitations), append(limitations, Limitation{Reason: result.Limitation})
		}
		limitations[i].Checks = append(limitations[i].Checks, result.Check.Name)
	}
	return limitations
}

// Results returns what each check found, for a gate to judge.
func (r *Report) Results() []Result { return r.results }

// On returns the findings on one page, worst first.
func (r *Report) On(page *site.Page) []Finding { return r.byPage()[page.ID] }

func (r *Report) indexPages() map[site.PageID][]Finding {
	byPage := map[site.PageID][]Finding{}
	for _, finding := range r.Findings {
		byPage[finding.Page.ID] = append(byPage[finding.Page.ID], finding)
	}
	return byPage
}

// Narrow returns the report of the findings that the filter picks, grouped and counted anew.
func (r *Report) Narrow(f Filter) *Report {
	if f.IsZero() {
		return r
	}
	return newReport(r.scale, f.Apply(r.results))
}

// GroupOf returns the report of the one group that holds a finding. It is empty if there is no such finding.
func (r *Report) GroupOf(check, url, target string) *Report {
	isNamed := func(f Finding) bool { return f.Page.URL() == url && f.Target == target }
	for _, group := range r.Groups {
		if group.Check.Name == check && slices.ContainsFunc(group.Findings, isNamed) {
			return newReport(r.scale, []Result{{Check: group.Check, Findings: group.Findings}})
		}
	}
	return newReport(r.scale, nil)
}
