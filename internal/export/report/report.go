// Package report writes a crawl as one HTML file for the site's owner. It loads nothing, and holds no script.
package report

import (
	"context"
	_ "embed"
	"html/template"
	"io"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/export/picture"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Each list has a limit, so that the report on a large site is still readable and small enough to email.
const (
	maxFixes    = 10
	maxExamples = 3
	maxOrphans  = 40
	maxLinks    = 20

	maxNeedless = 5 // orphans that can stay so
)

var (
	//go:embed report.html
	layout string
	//go:embed report.css
	style template.CSS
)

// Options are the choices of a report.
type Options struct {
	Audit   audit.Settings
	Picture picture.Options // of all its pictures; the kind and the background are the report's own, and its Chosen holds throughout
	Load    Loader          // may be nil, which leaves out the trend
}

// content is what the template shows.
type content struct {
	Crawl   site.Crawl
	Home    string
	Rule    string // that chose its pages, if any
	Style   template.CSS
	Summary *query.Summary
	Doubts  []string
	Depths  []bar
	*Review
	Fixes     []fix
	MoreFixes []*audit.Issue
	Figures   []figure
	Effects   *effects // nil if no task is done

	Letterhead site.Letterhead
	Progress   *progress
	Changes    changes
	History    *history // nil without an earlier crawl

	opening

	sure bool // the crawl could see every orphan
}

// Write writes the report on a crawl.
func Write(ctx context.Context, w io.Writer, s *snapshot.Snapshot, options Options) error {
	page, err := template.New("report").Funcs(wording(s.Home())).Parse(layout)
	if err != nil {
		return err
	}
	c, err := gather(ctx, s, options)
	if err != nil {
		return err
	}
	return page.Execute(w, c)
}

func gather(ctx context.Context, s *snapshot.Snapshot, options Options) (c *content, err error) {
	chosen := options.Picture.Chosen
	c = &content{
		Crawl: s.Crawl, Home: s.Home(), Rule: options.Picture.Rules.String(), Style: style,
		Summary: query.SummariseAmong(s, chosen), Doubts: doubts(s),
	}
	c.sure = s.Completeness.Complete() && !s.Completeness.Unlisted && !c.Summary.NotIndexable
	c.Depths = depthBars(c.Summary.ByDepth)
	if c.opening, err = newOpening(ctx, s, options.Audit, chosen); err != nil {
		return nil, err
	}
	if c.Figures, err = figures(ctx, s, options.Picture); err != nil {
		return nil, err
	}
	if c.Review, err = NewReview(ctx, s, options.Audit, chosen, maxLinks); err != nil {
		return nil, err
	}
	if c.Effects, err = newEffects(ctx, s, chosen); err != nil {
		return nil, err
	}
	c.Fixes, c.MoreFixes = fixes(c.Audit)
	return c, c.gatherOfSite(ctx, s, options)
}

// gatherOfSite adds what the site keeps across its crawls.
func (c *content) gatherOfSite(ctx context.Context, s *snapshot.Snapshot, options Options) (err error) {
	rules := options.Picture.Rules
	if c.Letterhead, err = s.Site().Letterhead(ctx); err != nil {
		return err
	}
	if c.Progress, err = newProgress(ctx, s, rules, options.Picture.Chosen); err != nil {
		return err
	}
	now, err := comparableFigures(ctx, s, rules)
	if err != nil {
		return err
	}
	c.Changes = changesSince(c.Progress.Since, now)
	c.History, err = newHistory(ctx, s, options.Load, rules, !c.OrphansUnknown())
	return err
}

// ShownOrphans returns the orphans that matter most.
func (c *content) ShownOrphans() []*site.Page {
	return lo.Take(promotableFirst(c.Orphans.Pages), min(maxOrphans, c.Orphans.Promotable()+maxNeedless))
}

// OrphansUnknown reports whether the crawl found no orphans, but could not look everywhere.
func (c *content) OrphansUnknown() bool {
	return len(c.Orphans.Pages) == 0 && !c.sure
}

// HasClicks reports whether any of the shown orphans has clicks from Search Console.
func (c *content) HasClicks() bool {
	return slices.ContainsFunc(c.ShownOrphans(), func(p *site.Page) bool { return p.Figures() != nil && p.Figures().Clicks != nil })
}

// HasBacklinks reports whether other sites link to any of the shown orphans.
func (c *content) HasBacklinks() bool {
	return slices.ContainsFunc(c.ShownOrphans(), func(page *site.Page) bool { return page.ReferringDomains() > 0 })
}

// doubts returns the reasons why the list of orphans may be inaccurate.
func doubts(s *snapshot.Snapshot) []string {
	warnings := s.Completeness.Warnings()
	if s.Completeness.Unlisted {
		warnings = append(warnings, "The crawl had no sitemap or list of pages, so it could not look for pages that nothing links to.")
	}
	if query.Summarise(s).NotIndexable {
		warnings = append(warnings, "The site tells search engines not to list it, so orphans and deep pages are not counted.")
	}
	return warnings
}

// Review is what a report and a workbook both tell about a site.
type Review struct {
	Orphans, Deep query.Shortlist
	Audit         *audit.Report
	Suggested     *suggest.Result
}

// NewReview audits the chosen pages of a crawl, and suggests at most that many links to them.
func NewReview(ctx context.Context, s *snapshot.Snapshot, settings audit.Settings, chosen query.Pattern, links int) (r *Review, err error) {
	r = &Review{}
	if r.Orphans, r.Deep, err = query.Shortlists(s, chosen); err != nil {
		return nil, err
	}
	if r.Audit, err = audit.Audit(ctx, s, settings); err != nil {
		return nil, err
	}
	r.Audit = r.Audit.Narrow(audit.Filter{Pages: chosen})
	r.Suggested, err = suggest.Find(ctx, s, suggest.Options{Limit: links, Chosen: chosen})
	return r, err
}

// A fix is one kind of fault, with its most important examples.
type fix struct {
	*audit.Issue
	Examples []*audit.Group
}

// fixes gives examples for the gravest faults, unless one is no error and touches no page that is worth promoting.
func fixes(found *audit.Report) (first []fix, rest []*audit.Issue) {
	for _, issue := range found.Issues {
		matters := issue.Check.Severity == audit.Error || issue.Check.Severity == audit.Warning && issue.Weight > 0
		if matters && len(first) < maxFixes {
			first = append(first, fix{issue, examplesOf(issue)})
		} else {
			rest = append(rest, issue)
		}
	}
	return first, rest
}

// Unchecked counts the checks that could not run, or not over the whole site.
func (c *content) Unchecked() int {
	return lo.SumBy(c.Audit.Limitations, func(l audit.Limitation) int { return len(l.Checks) })
}
