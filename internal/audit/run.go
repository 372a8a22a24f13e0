package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
)

// Run runs those checks on a crawl. The results are by severity, then by name.
func Run(ctx context.Context, s *analysis.Snapshot, checks []*Check) ([]Result, error) {
	results := make([]Result, len(checks))
	for i, check := range checks {
		p := &pass{Snapshot: s, ctx: ctx, result: Result{Check: check}}
		if err := cmp.Or(check.find(p), ctx.Err()); err != nil {
			return nil, fmt.Errorf("checking for %s: %w", check.Name, err)
		}
		results[i] = p.finish()
	}
	slices.SortFunc(results, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.Check.Severity, b.Check.Severity), strings.Compare(a.Check.Name, b.Check.Name))
	})
	return results, nil
}

// pass is one check's run over one crawl.
type pass struct {
	*analysis.Snapshot
	ctx    context.Context
	result Result
}

// report adds a finding about a page.
func (p *pass) report(page *site.Page, format string, args ...any) {
	p.reportTarget(page, "", format, args...)
}

// reportTarget adds a finding about a URL on a page. Of several for one page and target, the first is kept.
func (p *pass) reportTarget(page *site.Page, target, format string, args ...any) {
	p.result.Findings = append(p.result.Findings, Finding{p.result.Check, page, target, fmt.Sprintf(format, args...)})
}

// cannotRun says why the check may miss faults, in words that follow "since". The first reason is kept.
func (p *pass) cannotRun(reason string) { p.result.Hindrance = cmp.Or(p.result.Hindrance, reason) }

// needsComplete is for a check whose faults may lie on pages that were not read.
func (p *pass) needsComplete() {
	var gaps []string
	for _, gap := range p.Completeness.Gaps {
		gaps = append(gaps, gap.String())
	}
	if len(gaps) > 0 {
		p.cannotRun("the crawl is incomplete (" + strings.Join(gaps, ", ") + ")")
	}
}

// needsIndexable is for a check that looks only at indexable pages.
func (p *pass) needsIndexable() {
	if p.Summary().NotIndexable {
		p.cannotRun("the site is not indexable (crawl a staging site with --ignore-noindex)")
	}
}

// needsStatuses is for a check that looks at how URLs answered.
func (p *pass) needsStatuses() {
	if slices.Contains(p.Crawl.Notes, site.NoStatusesNote) {
		p.cannotRun("the imported file gave no statuses")
	}
}

func (p *pass) finish() Result {
	order := func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Page.URL, b.Page.URL), strings.Compare(a.Target, b.Target))
	}
	slices.SortStableFunc(p.result.Findings, order)
	p.result.Findings = slices.CompactFunc(p.result.Findings, func(a, b Finding) bool { return order(a, b) == 0 })
	return p.result
}
