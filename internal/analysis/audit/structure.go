package audit

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// structureChecks are about a page's place in the link graph.
var structureChecks = []*Check{
	{
		Name: "orphan-page", Severity: Warning, Categories: SEO, find: orphanPages,
		Why:    "No click path reaches the page, so visitors can't find it and it gets almost no rank.",
		Advice: "If it should be found, link to it from a related page. If it is no longer wanted, redirect or remove it.",
	},
	{
		Name: "deep-page", Severity: Warning, Categories: SEO, find: deepPages,
		Limit: query.DefaultMinDepth, LimitUnit: "clicks",
		Why:    "A page that lies many clicks down is seldom visited, and search engines request it less often.",
		Advice: "If it should be found, link to it, or to the head of its section, from a page nearer the start.",
	},
	{
		Name: "dead-end", Severity: Warning, Categories: SEO, find: deadEnds,
		Why:    "Visitors can only go back, and the page passes its rank to no other.",
		Advice: "Add links to related pages, or at least the site's menu.",
	},
	{
		Name: "single-inlink", Severity: Info, Categories: SEO, find: singleInlinks,
		Why:    "The page gets little rank, and one edit elsewhere would make it an orphan.",
		Advice: "Link to it from more pages on its topic. To find them: " + option.SuggestCommand,
	},
	{
		Name: "no-editorial-inlinks", Severity: Info, Categories: SEO, find: noEditorialInlinks,
		Why:    "Only menus and lists lead to the article. A link in a related text says more of its topic, and stays as it ages.",
		Advice: "Link to it from the text of related pages. To find them: " + option.SuggestCommand,
	},
	{
		Name: "too-many-links", Severity: Info, Categories: SEO, find: tooManyLinks,
		Limit: 1000, LimitUnit: "linked URLs",
		Why:    "Each link passes only a sliver of the page's rank, and visitors can't take them all in.",
		Advice: "Split the list by topic, or trim the menus.",
	},
	{
		Name: "pagination-only", Severity: Warning, Categories: SEO, find: paginationOnly,
		Why:    "Each new entry pushes the page further down the list, where it is seldom crawled.",
		Advice: "Link to it from the first page of a category, or from related pages.",
	},
	{
		Name: "rendered-links-only", Severity: Warning, Categories: SEO, find: renderedLinksOnly,
		Why:    "Search engines run scripts late, and most other crawlers never do, so they may not find the page.",
		Advice: "Put a link to it in the HTML that the server sends, for example by rendering the menu there.",
	},
	{
		Name: "underlinked-page", Severity: Info, Categories: SEO, find: underlinkedPages,
		Limit: 10, LimitUnit: "clicks",
		Why:    "Searchers want the page, yet the site's own links give it less rank than most.",
		Advice: "Link to it from strong pages, such as the home page or the head of its section.",
	},
	{
		Name: "link-to-non-canonical", Severity: Info, Categories: SEO, find: linksToNonCanonical,
		Why:    "The link votes for one URL and the canonical for another, so search engines may list the wrong one.",
		Advice: "Link to the canonical URL.",
	},
}

var orphanDetails = map[site.Orphan]string{
	site.NoLinks:         "no page links to it",
	site.NofollowOnly:    "only nofollow links lead to it",
	site.OnlyFromOrphans: "only other orphans link to it",
	site.HreflangOnly:    "only hreflang names it",
}

func orphanPages(p *pass) {
	p.needsComplete() // first, since a withheld sitemap is a better reason than having none
	p.needsIndexable()
	p.needsPageLists()
	orphans, err := query.Orphans(p.Snapshot, false, query.Order{})
	for _, page := range orphans.Pages {
		domains := page.ReferringDomains()
		backlinks := when(domains > 0, ", though it has links from %s", english.Count(domains, "other site"))
		p.report(page, "%s%s%s%s", orphanDetails[page.Orphan()], backlinks, p.doubt(), linkExcuse(page))
	}
	p.err = err
}

// needsPageLists declares that the check looks for pages that nothing links to, which only sitemaps, lists and folders
// reveal.
func (p *pass) needsPageLists() {
	switch {
	case slices.ContainsFunc(p.Crawl.Notes, mentionsWithheldSitemap):
		p.cannotRun("not every sitemap could be read")
	case p.Completeness.Unlisted:
		p.cannotRun("the crawl has no sitemap, list or folder to name the pages that nothing links to (see " +
			option.Sitemaps + " and " + option.URLs + ")")
	case slices.ContainsFunc(p.Nodes(), isListedButUnread):
		p.cannotRun("some listed pages could not be read, or were not requested")
	}
}

// mentionsWithheldSitemap reports whether a note is about a sitemap that could not be read. A sitemap that does not
// exist does not count, because it lists no pages.
func mentionsWithheldSitemap(note string) bool {
	return tellsOfUnreadSitemap(note) && !strings.Contains(note, "answered 404") && !strings.Contains(note, "answered 410")
}

func isListedButUnread(page *site.Page) bool {
	return page.Sources().Has(snapshot.Listings) && snapshot.UnreadReason(page) != ""
}

func deepPages(p *pass) {
	p.needsIndexable()
	deep, err := query.Deep(p.Snapshot, p.limit, false, query.Order{})
	for _, page := range deep.Pages {
		p.report(page, "%d clicks down%s%s", page.Distance(), p.doubt(), linkExcuse(page))
	}
	p.err = err
}

// doubt returns a caveat to add to a finding that a link on an unread page could make wrong.
func (p *pass) doubt() string {
	if p.Completeness.Complete() {
		return ""
	}
	return ", as far as this incomplete crawl shows"
}

func deadEnds(p *pass) {
	p.reportPages(p.live, func(page *site.Page) string {
		return when(page.OutDegree() == 0, "has no followed link to another page of the site")
	})
}

// singleInlinks leaves out what a start page links to, and the pages that are not worth promoting, which need no more.
func singleInlinks(p *pass) {
	p.needsIndexable()
	reached := p.reachedWithoutPaging()
	single := make([]bool, p.Len())
	for node, page := range p.Nodes() { // pagination-only or orphan-page reports a page that is not reached.
		single[page.ID] = reached[node] && page.InDegree() == 1 && page.Distance() > 1 && page.Promotable()
	}
	if !slices.Contains(single, true) {
		return
	}
	for _, from := range p.live {
		for _, link := range from.Links() { // A page that is reached without a click needs no further link.
			single[link.To] = single[link.To] && (link.To == from.ID || !link.Kind.Free())
		}
		for _, link := range from.Links() {
			if single[link.To] && link.To != from.ID && link.IsEdge() {
				p.report(p.At(link.To), "only %s links to it%s", from.URL(), p.doubt())
			}
		}
	}
}

func noEditorialInlinks(p *pass) {
	p.needsIndexable()
	redirected := p.editorialRedirects()
	for _, page := range p.live {
		switch {
		case !lacksEditorialInlinks(page):
		case redirected[page] != nil:
			p.report(page, "other pages' text links to it only through a redirect, %s%s", redirected[page].URL(), p.doubt())
		default:
			p.report(page, "no other page links to it from its text%s", p.doubt())
		}
	}
}

// editorialRedirects holds, for each page that editorial links reach by redirects, one of the URLs that they name.
func (p *pass) editorialRedirects() map[*site.Page]*site.Page {
	redirects := map[*site.Page]*site.Page{}
	for _, page := range p.Nodes() {
		if page.EditorialInDegree() > 0 && page.RedirectTo() != "" {
			redirects[p.redirectTrails().of(page).end] = page
		}
	}
	return redirects
}

func lacksEditorialInlinks(page *site.Page) bool {
	_, reached := page.Depth()
	return reached && page.Type() == site.Article && page.Promotable() && page.EditorialInDegree() == 0
}

func tooManyLinks(p *pass) {
	lastFrom := make([]*site.Page, p.Len())
	for _, page := range p.live {
		targets := 0
		for _, link := range page.Links() {
			if link.Kind == site.Anchor && link.To != page.ID && lastFrom[link.To] != page {
				lastFrom[link.To] = page
				targets++
			}
		}
		if targets > p.limit {
			p.report(page, "links to %s", english.Count(targets, "URL"))
		}
	}
}

func paginationOnly(p *pass) {
	p.needsIndexable()
	reached := p.reachedWithoutPaging()
	for _, page := range p.live {
		if _, linked := page.Depth(); linked && !reached[page.Node()] && page.Promotable() {
			p.report(page, "every click path to it goes through a later page of a list%s", p.doubt())
		}
	}
}

// reachedWithoutPaging marks the nodes that can be reached from a start page without going through the later pages of a
// paginated list.
func (p *pass) reachedWithoutPaging() []bool {
	return share(p, "reached without paging", func(r *run) []bool {
		seen := make([]bool, r.Len())
		stack := query.Pattern(func(page *site.Page) bool { return page.Sources().Has(site.FromStart) }).Keep(r.Nodes())
		for _, start := range stack {
			seen[start.ID] = true
		}
		for len(stack) > 0 {
			from := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, link := range from.Links() {
				if !seen[link.To] && link.IsEdge() {
					if seen[link.To] = true; r.At(link.To).InGraph() && !isLaterPage(r.At(link.To).URL()) {
						stack = append(stack, r.At(link.To))
					}
				}
			}
		}
		return lo.Map(r.Nodes(), func(page *site.Page, _ int) bool { return seen[page.ID] })
	})
}

func underlinkedPages(p *pass) {
	isUnderlinked := p.underlinked()
	for _, page := range p.live {
		if isUnderlinked(page) {
			p.report(page, "has %s, but links from only %s and less rank than half of the site",
				english.Count(clicksOf(page), "click"), english.Count(page.InDegree(), "page"))
		}
	}
}

// underlinked returns a test for the promotable pages in the top tenth by clicks and the lower half by rank.
func (p *pass) underlinked() func(*site.Page) bool {
	var clicks []int
	var ranks []float64
	for _, page := range p.live {
		clicks, ranks = append(clicks, clicksOf(page)), append(ranks, page.PageRank())
	}
	if len(clicks) == 0 || slices.Max(clicks) == 0 {
		p.cannotRun("the crawl has no clicks (add Search Console's with: " + option.ImportCommand + ")")
		return func(*site.Page) bool { return false }
	}
	slices.Sort(clicks)
	slices.Sort(ranks)
	many, median := max(clicks[len(clicks)*9/10], p.limit, 1), ranks[len(ranks)/2]
	return func(page *site.Page) bool {
		return page.Promotable() && clicksOf(page) >= many && page.PageRank() < median
	}
}

func clicksOf(page *site.Page) int {
	if f := page.Figures(); f != nil && f.Clicks != nil {
		return *f.Clicks
	}
	return 0
}

// linksToNonCanonical ignores four cases. Sorted and filtered views of a page must be linked, and are correctly
// canonical to it. A page may link to its own variants. Links on duplicate pages do not matter. Canonicals to other
// sites have their own check.
func linksToNonCanonical(p *pass) {
	p.hasMarkup()
	p.reportLinksIf(func(from *site.Page, link site.Link) bool {
		return link.Kind == site.Anchor && !link.Nofollow &&
			p.otherCanonical(from) == nil && p.At(link.To).Canonical() != from.URL()
	}, func(to *site.Page) string {
		original, parts := p.otherCanonical(to), weburl.Split(to.URL())
		if original == nil || !original.Indexable() || isView(to) || parts.Query != "" && parts.Path == weburl.Split(original.URL()).Path {
			return ""
		}
		return isCanonicalised(to)
	})
}
