package audit

import (
	"net/http"
	"strings"

	"sitegraph/internal/analysis/duplicates"
	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// redirectChecks are about redirects, and the links that lead to them.
var redirectChecks = []*Check{
	{
		Name: "link-to-redirect", Severity: Info, Categories: SEO | Technical, find: linksToRedirects,
		Why:    "Each visitor waits for one more request, and the link breaks if the redirect is ever dropped.",
		Advice: "Link straight to the URL where the redirect ends.",
	},
	{
		Name: "redirect-chain", Severity: Warning, Categories: SEO | Technical, find: redirectChains,
		Why:    "Every hop adds a wait, and search engines give up on a long chain.",
		Advice: "Redirect straight to the last URL of the chain.",
	},
	{
		Name: "redirect-loop", Severity: Error, Categories: SEO | Technical, find: redirectLoops,
		Why:    "The redirects never end, so browsers show an error.",
		Advice: "Find the rules that undo each other, often on slashes, www or https, and remove one.",
	},
	{
		Name: "broken-redirect", Severity: Error, Categories: SEO | Technical, find: brokenRedirects,
		Why:    "The link looks sound, but its redirects end in an error.",
		Advice: "Point the link at a page that exists, or mend the redirect's target.",
	},
	{
		Name: "redirect-without-target", Severity: Error, Categories: Technical, find: redirectsWithoutTarget,
		Why:    "A browser has nowhere to go, and shows an empty page or an error.",
		Advice: "Send a Location header with a valid URL, or answer with another status.",
	},
	{
		Name: "temporary-redirect", Severity: Info, Categories: SEO, find: temporaryRedirects,
		Why:    "Search engines may keep listing the old URL, since the move is said not to last.",
		Advice: "If the page has moved for good, answer 301 or 308.",
	},
	{
		Name: "meta-refresh", Severity: Warning, Categories: SEO | Accessibility, find: refreshRedirects,
		Why:    "The page must load before the visitor is moved on, and a delayed move counts as temporary.",
		Advice: "Replace the refresh with a 301 from the server.",
	},
	{
		Name: "redirect-to-home", Severity: Warning, Categories: SEO, find: redirectsToHome,
		Limit: 5, LimitUnit: "redirects",
		Why:    "Search engines take a mass of redirects to the home page for missing pages, and pass no rank on.",
		Advice: "Redirect each URL to the page that is most like the old one, or let it answer 410.",
	},
	{
		Name: "redirect-to-http", Severity: Warning, Categories: SEO | Technical, find: redirectsToHTTP,
		Why:    "A visitor who came over https is sent on unencrypted.",
		Advice: "Use https in the redirect. Behind a proxy, tell the application which scheme visitors use.",
	},
	{
		Name: "redirected-asset", Severity: Info, Categories: Technical, find: redirectedAssets,
		Why:    "The page waits for one more request before it can be shown in full.",
		Advice: "Load the image, script or stylesheet from its final URL.",
	},
}

func linksToRedirects(p *pass) {
	p.needsStatuses()
	p.reportLinks(onSite(isRedirect), site.Anchor)
}

func redirectChains(p *pass) {
	p.needsStatuses()
	trails := p.redirectTrails()
	for _, page := range p.Nodes() {
		switch next, t := p.RedirectTarget(page), trails.of(page); {
		case next == nil || next.RedirectTo() == "" || t.circle > 0: // redirect-loop reports loops.
		case t.end == nil:
			p.reportTarget(page, next.URL(), "redirects to %s, which redirects in a circle", next.URL())
		default:
			p.reportTarget(page, next.URL(), "redirects to %s, and takes %d hops to reach %s", next.URL(), t.hops, t.end.URL())
		}
	}
}

func redirectLoops(p *pass) {
	p.needsStatuses()
	for id, t := range p.redirectTrails() {
		if page := p.At(id); t.circle == 1 && page.Internal() {
			p.report(page, "redirects to itself")
		} else if t.circle > 1 && page.Internal() {
			p.report(page, "redirects to %s, in a circle of %s", page.RedirectTo(), english.Count(t.circle, "URL"))
		}
	}
}

// brokenRedirects reports the page that links to the broken chain. broken-link would report only the chain's last
// redirect.
func brokenRedirects(p *pass) {
	broken := p.endsBroken()
	p.reportLinks(func(to *site.Page) string {
		if to.RedirectTo() == "" {
			return ""
		}
		return broken(to)
	}, site.Anchor)
}

func isTemporary(status int) bool {
	return status == http.StatusFound || status == http.StatusTemporaryRedirect
}

func redirectsWithoutTarget(p *pass) {
	if !p.hasMarkup() { // a file of links may just leave the targets out
		return
	}
	p.reportPages(p.Nodes(), func(page *site.Page) string {
		moves := page.Status()/100 == 3 && page.Status() != http.StatusMultipleChoices && page.Status() != http.StatusNotModified
		return when(moves && page.RedirectTo() == "", "answered %d without a web address to go to", page.Status())
	})
}

// temporaryRedirects leaves out those to a login, to another site or from the root, which are temporary by design.
func temporaryRedirects(p *pass) {
	redirects := p.redirectsToWorkingURL()
	for _, page := range p.Nodes() {
		to := p.RedirectTarget(page)
		if to != nil && isTemporary(page.Status()) && to.Internal() && !to.Noindex() && isBlocked(to) == "" &&
			weburl.Split(page.URL()).Path != "/" && redirects(page) != "" {
			p.reportTarget(page, to.URL(), "redirects to %s with %d", to.URL(), page.Status())
		}
	}
}

// refreshRedirects leaves out the unlinked stubs, such as /page/1/, that static site generators write for each list.
func refreshRedirects(p *pass) {
	p.hasMarkup()
	p.eachDocument(func(page *site.Page, document *site.Document) {
		if isStub := page.Type() == site.Pagination && page.InDegree() == 0; page.RedirectTo() != "" && !isStub {
			p.reportTarget(page, page.RedirectTo(), "refreshes to %s after %s", page.RedirectTo(),
				english.Count(document.Markup.RefreshDelay, "second"))
		}
	})
}

func redirectsToHome(p *pass) {
	p.needsStatuses()
	var moved []*site.Page
	for _, page := range p.Nodes() {
		if page.RedirectTo() == p.Home() && !p.isHomeAlias(page) {
			moved = append(moved, page)
		}
	}
	if len(moved) >= p.limit {
		p.reportPages(moved, func(*site.Page) string { return "redirects to the home page, " + p.Home() })
	}
}

// isHomeAlias reports whether a page's URL is only another way to write the home page's.
func (r *run) isHomeAlias(page *site.Page) bool {
	path := duplicates.PlainPath(weburl.Split(page.URL()).Path)
	return path == "" || path == duplicates.PlainPath(weburl.Split(r.Home()).Path) || page.URL() == r.Crawl.StartURL
}

func redirectsToHTTP(p *pass) {
	p.needsStatuses()
	for _, page := range p.Nodes() {
		if isHTTPS(page.URL()) && strings.HasPrefix(page.RedirectTo(), "http:") && sameHost(page.URL(), page.RedirectTo()) {
			p.reportTarget(page, page.RedirectTo(), "redirects from https to %s", page.RedirectTo())
		}
	}
}

func redirectedAssets(p *pass) {
	p.needsAssets(site.Image, site.Script, site.Style)
	p.reportLinks(onSite(p.redirectsToWorkingURL()), site.Image, site.Script, site.Style)
}
