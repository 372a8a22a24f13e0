package audit

import (
	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
)

// statusChecks are about how URLs answer.
var statusChecks = []*Check{
	{
		Name: "broken-link", Severity: Error, Categories: SEO | Technical, find: brokenLinks,
		Why:    "Visitors who follow the link meet an error, and the rank that it passes is lost.",
		Advice: "Point the link at a page that exists, or remove it. If the page has moved, redirect its old URL.",
	},
	{
		Name: "broken-listed-url", Severity: Warning, Categories: SEO, find: brokenListedURLs,
		Why:    "A URL from an earlier crawl or an imported list still gets visitors and links from other sites.",
		Advice: "Redirect it to the page that took its place. If none did, let it answer 410.",
	},
}

func brokenLinks(p *pass) error {
	p.needsComplete()
	p.needsStatuses()
	refs, err := p.Links(p.ctx, analysis.LinkFilter{Broken: new(true)}, analysis.Order{})
	for _, ref := range refs {
		link, verb := p.Link(ref), "links"
		if link.Kind == site.Redirect {
			verb = "redirects"
		}
		from, to := &p.ByID()[ref.From], &p.ByID()[link.To]
		p.reportTarget(from, to.URL, "%s to %s, which answered %d", verb, to.URL, to.Status)
	}
	return err
}

// brokenListedURLs finds the lost redirects of a migration, which broken-link misses since nothing links to them.
func brokenListedURLs(p *pass) error {
	p.needsStatuses()
	for _, page := range p.Nodes() {
		if !page.Sources.Has(site.FromList) {
			continue
		}
		if page.Broken() && page.Status != 410 {
			p.report(page, "is listed, and answered %d", page.Status)
		} else if page.Status == 0 {
			p.cannotRun("some listed URLs gave no answer, or were not requested")
		}
	}
	return nil
}
