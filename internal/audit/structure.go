package audit

import (
	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
)

// structureChecks are about a page's place in the link graph.
var structureChecks = []*Check{
	{
		Name: "orphan-page", Severity: Warning, Categories: SEO, find: orphanPages,
		Why:    "No click path reaches the page, so visitors can't find it and it gets almost no rank.",
		Advice: "Link to it from a related page. If it is no longer wanted, redirect or remove it.",
	},
	{
		Name: "deep-page", Severity: Warning, Categories: SEO, find: deepPages,
		Limit: analysis.DefaultMinDepth, LimitUnit: "clicks",
		Why:    "A page that lies many clicks down is seldom visited, and search engines request it less often.",
		Advice: "Link to it, or to the head of its section, from a page nearer the start.",
	},
}

var orphanDetails = map[site.Orphan]string{
	site.NoLinks:         "no page links to it",
	site.NofollowOnly:    "only nofollow links lead to it",
	site.OnlyFromOrphans: "only other orphans link to it",
	site.HreflangOnly:    "only hreflang names it",
}

func orphanPages(p *pass) error {
	p.needsComplete()
	p.needsIndexable()
	orphans, err := p.Orphans(false, analysis.Order{})
	for _, page := range orphans.Pages {
		p.report(page, "%s%s", orphanDetails[page.Measures.Orphan], p.doubt())
	}
	return err
}

func deepPages(p *pass) error {
	p.needsComplete()
	p.needsIndexable()
	deep, err := p.Deep(p.limit, false, analysis.Order{})
	for _, page := range deep.Pages {
		p.report(page, "%d clicks down%s", page.Measures.Depth, p.doubt())
	}
	return err
}

// doubt ends the detail of a fault that a link on an unread page would undo.
func (p *pass) doubt() string {
	if p.Completeness.Complete() {
		return ""
	}
	return ", as far as this incomplete crawl shows"
}
