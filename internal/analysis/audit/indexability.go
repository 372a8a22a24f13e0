package audit

import (
	"regexp"
	"slices"
	"strings"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot/query"
)

// indexabilityChecks are about what search engines may read and list.
var indexabilityChecks = []*Check{
	{
		Name: "site-not-indexable", Severity: Error, Categories: SEO, find: siteNotIndexable,
		Why:    "The site will drop out of search results.",
		Advice: "Remove the noindex that was meant for staging. To audit a staging site, crawl with " + option.IgnoreNoindex + ".",
	},
	{
		Name: "indexable-facets", Severity: Warning, Categories: SEO, find: indexableFacets,
		Why: "Filters and sort orders multiply one list into many near copies, which compete with it and use up " +
			"search engines' visits.",
		Advice: "Give each view the plain list as its canonical, or mark it noindex. Keep one indexable only if people " +
			"search for it, and then give it a title and text of its own.",
	},
	{
		Name: "noindex-page", Severity: Info, Categories: SEO, find: noindexPages,
		Why: "Search engines will not list the page, and in time stop following its links.",
		Advice: "Leave it on carts, searches, filtered views and thin archives. If the page should be found, take noindex " +
			"out of its meta robots or X-Robots-Tag header.",
	},
	{
		Name: "blocked-for-googlebot", Severity: Warning, Categories: SEO, find: onIndexablePages(blockedForGooglebot),
		Why:    "Google may not read the page, so it lists at most the bare URL, and follows none of its links.",
		Advice: "If the page should be found, allow it in robots.txt. Where there is a group for Googlebot, it obeys only that one.",
	},
	{
		Name: "conflicting-robots", Severity: Warning, Categories: SEO, find: conflictingRobots,
		Why:    "Search engines obey the stricter directive, which may not be the one that was meant.",
		Advice: "Give the robots directives in one place, and remove the one that is wrong.",
	},
	{
		Name: "noindex-with-canonical", Severity: Warning, Categories: SEO, find: noindexWithCanonical,
		Why:    "The canonical says that two pages are the same and noindex that they differ, so rank may not pass on.",
		Advice: "For a copy keep only the canonical. For a page that must stay unlisted keep only noindex.",
	},
	{
		Name: "link-to-blocked", Severity: Info, Categories: SEO, find: linksToBlocked,
		Why:    "The text recommends a page that search engines may not read, so the rank that it passes ends there.",
		Advice: "Allow the page in robots.txt if it has content, or link to one that is allowed.",
	},
	{
		Name: "blocked-but-linked", Severity: Info, Categories: SEO, find: blockedButLinked,
		Limit: 10, LimitUnit: "linking pages",
		Why:    "A blocked URL with many links can be listed all the same, without a title or description.",
		Advice: "To keep it out of search results, allow it in robots.txt and mark it noindex.",
	},
	{
		Name: "blocked-resource", Severity: Warning, Categories: SEO | Technical, find: blockedResources,
		Why:    "Search engines render the page without the script or stylesheet, and may see it empty or unfit for phones.",
		Advice: "Allow the site's scripts and stylesheets in robots.txt.",
	},
}

func siteNotIndexable(p *pass) {
	start, home := p.Lookup(p.Crawl.StartURL), p.Lookup(p.Home())
	p.settled = p.hasMarkup() && home != nil && home.Live()
	switch {
	case start == nil || !query.NotIndexable(p.Snapshot):
	case home != nil && home.Noindex():
		p.report(start, "the home page, %s, is noindex", home.URL())
	default:
		p.report(start, "most pages are canonical to a noindex page")
	}
}

func noindexPages(p *pass) {
	p.hasMarkup()
	p.eachDocument(func(page *site.Page, document *site.Document) {
		if page.Noindex() {
			p.report(page, "is noindex%s", robotsSources(&document.Markup))
		}
	})
}

func blockedForGooglebot(p *pass, page *site.Page) {
	if page.BlockedForGooglebot() {
		p.report(page, "is indexable, but robots.txt forbids it to Googlebot")
	}
}

// robotsSources quotes a page's directives, to end a detail.
func robotsSources(markup *site.Markup) string {
	return when(len(markup.MetaRobots) > 0, "; meta robots says %q", strings.Join(markup.MetaRobots, "; ")) +
		when(len(markup.HeaderRobots) > 0, "; X-Robots-Tag says %q", strings.Join(markup.HeaderRobots, "; "))
}

var (
	saysIndex   = regexp.MustCompile(`(?i)(^|[\s,;])(index|all)($|[\s,;])`)
	saysNoindex = regexp.MustCompile(`(?i)\b(noindex|none)\b`) // a page can also be noindex by a date
	saysFollow  = regexp.MustCompile(`(?i)(^|[\s,;])(follow|all)($|[\s,;])`)
)

func conflictingRobots(p *pass) {
	p.hasMarkup()
	p.eachDocument(func(page *site.Page, document *site.Document) {
		markup := &document.Markup
		directives := slices.Concat(markup.MetaRobots, markup.HeaderRobots)
		says := func(word *regexp.Regexp) bool { return slices.ContainsFunc(directives, word.MatchString) }
		if page.Noindex() && says(saysIndex) && says(saysNoindex) {
			p.report(page, "is both index and noindex%s", robotsSources(markup))
		} else if page.Nofollow() && says(saysFollow) {
			p.report(page, "is both follow and nofollow%s", robotsSources(markup))
		}
	})
}

func noindexWithCanonical(p *pass) {
	p.eachCanonical(func(page, to *site.Page) {
		if page.Noindex() && !to.Noindex() && page.RedirectTo() == "" && !p.IsAuxiliary(page) {
			p.reportTarget(page, to.URL(), "is noindex, and has the canonical %s", to.URL())
		}
	})
}

// linksToBlocked leaves out menus and URLs with a query: baskets, logins and filters are blocked on purpose.
func linksToBlocked(p *pass) {
	p.hasMarkup()
	p.reportLinksIf(func(_ *site.Page, link site.Link) bool {
		return link.Kind == site.Anchor && link.Region == site.Content && !link.Nofollow &&
			!strings.Contains(p.At(link.To).URL(), "?")
	}, onSite(p.isBlockedContent))
}

// isBlockedContent is isBlocked, except for the URLs that robots.txt is meant to keep crawlers from.
func (p *pass) isBlockedContent(page *site.Page) string {
	if isBlocked(page) == "" || p.IsAuxiliary(page) {
		return ""
	}
	return isBlocked(page)
}

func blockedButLinked(p *pass) {
	p.hasMarkup()
	for _, page := range p.Nodes() {
		if links := page.InDegree(); links >= p.limit && p.isBlockedContent(page) != "" && !isLaterPage(page.URL()) {
			p.report(page, "is blocked by robots.txt, and linked from %s", english.Count(links, "page"))
		}
	}
}

func blockedResources(p *pass) {
	p.needsAssets(site.Script, site.Style)
	p.reportLinks(onSite(isBlocked), site.Script, site.Style)
}
