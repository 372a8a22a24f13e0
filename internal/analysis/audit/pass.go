package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot/query"
)

// pass is one check's run over one crawl. Its methods are safe for concurrent use.
type pass struct {
	*run
	check   *Check
	limit   int  // the check's threshold
	settled bool // no page that the crawl missed could change the result

	mu         sync.Mutex
	findings   []packedFinding
	texts      textList // of the findings
	limitation string
}

// report adds a finding about a page.
func (p *pass) report(page *site.Page, format string, args ...any) {
	p.reportTarget(page, "", format, args...)
}

// reportTarget adds a finding about a URL on a page. Of several for one page and target, the first is kept.
func (p *pass) reportTarget(page *site.Page, target, format string, args ...any) {
	detail := fmt.Sprintf(format, args...)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.findings = append(p.findings, packedFinding{page.ID, p.texts.place(target), p.texts.place(detail)})
}

// cannotRun records why the check may miss faults. The reason must read well after "since". Only the first reason is
// kept.
func (p *pass) cannotRun(reason string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.limitation = cmp.Or(p.limitation, reason)
}

// HasMarkup reports whether any of the pages' HTML was read. A crawl made from a list of links has none.
func HasMarkup(pages []*site.Page) bool {
	return slices.ContainsFunc(pages, func(page *site.Page) bool { return page.Charset() != "" })
}

// hasMarkup reports whether the crawl read its pages' HTML. If not, the check cannot run.
func (p *pass) hasMarkup() bool {
	read := HasMarkup(p.live)
	if !read {
		p.cannotRun("the crawl holds no page's HTML")
	}
	return read
}

// needsComplete keeps a check from passing when its faults may lie on pages that were not read.
func (p *pass) needsComplete() {
	if !p.Completeness.Complete() {
		p.cannotRun("the crawl is incomplete (" + p.Completeness.Why() + ")")
	}
}

// needsIndexable declares that the check looks only at indexable pages, and so cannot pass if the site is not
// indexable.
func (p *pass) needsIndexable() {
	if query.NotIndexable(p.Snapshot) {
		p.cannotRun("the site is not indexable (crawl a staging site with " + option.IgnoreNoindex + ")")
	}
}

// needsIndexableMarkup declares that the check looks at the HTML of indexable pages.
func (p *pass) needsIndexableMarkup() {
	p.hasMarkup()
	p.needsIndexable()
}

// needsStatuses declares that the check needs HTTP statuses, and so cannot pass on a crawl without them.
func (p *pass) needsStatuses() {
	if slices.Contains(p.Crawl.Notes, site.NoStatusesNote) {
		p.cannotRun("the imported file gave no statuses")
	}
}

// finish runs the check's endings, and leaves its findings by page and then by target.
func (p *pass) finish() {
	for _, ending := range p.endings {
		ending()
	}
	if !p.settled {
		p.needsComplete()
	}
	type placed struct{ page, finding int32 }
	order := make([]placed, len(p.findings))
	for i, f := range p.findings {
		order[i] = placed{int32(p.URLPlace(f.Page)), int32(i)}
	}
	targetOf := func(at placed) string { return p.texts.all[p.findings[at.finding].Target] }
	slices.SortFunc(order, func(a, b placed) int {
		if a.page != b.page {
			return int(a.page - b.page)
		}
		return cmp.Or(strings.Compare(targetOf(a), targetOf(b)), int(a.finding-b.finding))
	})
	sorted := make([]packedFinding, len(order))
	for i, at := range order {
		sorted[i] = p.findings[at.finding]
	}
	p.findings = slices.CompactFunc(sorted, func(a, b packedFinding) bool { return a.Page == b.Page && a.Target == b.Target })
	p.run, p.texts.places = &run{ctx: p.ctx, err: p.err}, nil // The checks' working data is large, and can go.
}

// A textList holds each text once, since a fault in a template gives the same target and evidence on every page.
type textList struct {
	all    []string
	places map[string]int32
}

func (l *textList) place(text string) int32 {
	at, known := l.places[text]
	if !known {
		if l.places == nil {
			l.places = map[string]int32{}
		}
		at, l.all = int32(len(l.all)), append(l.all, strings.Clone(text))
		l.places[l.all[at]] = at
	}
	return at
}
