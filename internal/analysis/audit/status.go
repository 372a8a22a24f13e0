package audit

import (
	"regexp"
	"slices"
	"strings"

	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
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
	{
		Name: "broken-image", Severity: Error, Categories: SEO | Technical, find: brokenAssets(site.Image),
		Why:    "Visitors see a gap where the picture should be, and image search has nothing to list.",
		Advice: "Put the image back at that URL, or change the src or srcset to one that exists.",
	},
	{
		Name: "broken-script", Severity: Error, Categories: Technical, find: brokenAssets(site.Script),
		Why:    "Whatever the script does, such as a menu or a basket, does not work.",
		Advice: "Publish the script, or take the script element out of the page.",
	},
	{
		Name: "broken-stylesheet", Severity: Error, Categories: Technical, find: brokenAssets(site.Style),
		Why:    "The page shows without those styles, to visitors and to search engines.",
		Advice: "Publish the stylesheet, or take its link element out of the page.",
	},
	{
		Name: "broken-frame", Severity: Warning, Categories: Technical, find: brokenFrames,
		Why:    "An error page shows in the middle of the page.",
		Advice: "Point the frame at a URL that exists, or remove it.",
	},
	{
		Name: "server-error", Severity: Error, Categories: SEO | Technical, find: serverErrors,
		Why:    "Search engines slow down on a site that answers 5xx, and drop the pages that keep doing so.",
		Advice: "Look up the request in the server's error log. If load caused it, crawl again with a lower " + option.Rate + ".",
	},
	{
		Name: "failed-page", Severity: Error, Categories: SEO | Technical, find: failedPages,
		Why:    "The server gave no usable answer, so neither visitors nor search engines get the page.",
		Advice: "Request the URL by hand. If it works, try it again with: " + option.RetryCommand,
	},
	{
		Name: "denied-page", Severity: Warning, Categories: SEO | Technical, find: deniedPages,
		Why:    "Search engines that are turned away as the crawler was can't list the page or follow its links.",
		Advice: "If the page is public, mend the access rule or rate limit. If not, link to it only after a login.",
	},
	{
		Name: "unreachable-external-link", Severity: Warning, Categories: Technical, find: unreachableExternalLinks,
		Why:    "The other site gave no answer. Its domain may have lapsed, and anyone can then buy it.",
		Advice: "Try the link in a browser. If the site is gone, link to another source or to an archived copy.",
	},
	{
		Name: "soft-404", Severity: Warning, Categories: SEO | Technical, find: soft404s,
		Why:    "An error page that answers 200 hides broken links from every tool, and wastes search engines' visits.",
		Advice: "Let the server answer 404 or 410 for this URL, and mend the links to it.",
	},
}

func brokenLinks(p *pass) {
	p.needsStatuses()
	if !slices.ContainsFunc(p.ByURL(), (*site.Page).Broken) {
		return
	}
	refs, err := query.Links(p.ctx, p.Snapshot, query.LinkFilter{Broken: new(true)}, query.Order{})
	for _, ref := range refs {
		link, verb := p.Link(ref), "links"
		if link.Kind == site.Redirect {
			verb = "redirects"
		}
		from, to := p.At(ref.From), p.At(link.To)
		p.reportTarget(from, to.URL(), "%s to %s, which answered %d", verb, to.URL(), to.Status())
	}
	p.err = err
}

// brokenListedURLs finds the lost redirects of a migration, which broken-link misses since nothing links to them.
func brokenListedURLs(p *pass) {
	p.needsStatuses()
	for _, page := range p.Nodes() {
		if !page.Sources().Has(site.FromList) {
			continue
		}
		if page.Broken() && page.Status() != 410 {
			p.report(page, "is listed, and answered %d", page.Status())
		} else if page.Status() == 0 && !snapshot.SkippedByGuard(page) {
			p.cannotRun("some listed URLs gave no answer, or were not requested")
		}
	}
}

func brokenAssets(kind site.LinkKind) func(*pass) {
	return func(p *pass) {
		p.needsAssets(kind)
		p.reportLinks(p.endsBroken(), kind)
	}
}

func brokenFrames(p *pass) {
	p.hasMarkup()
	p.reportLinks(p.endsBroken(), site.Frame)
}

func serverErrors(p *pass) {
	p.needsStatuses()
	p.reportPages(p.Nodes(), func(page *site.Page) string { return when(page.Status()/100 == 5, "answered %d", page.Status()) })
}

func failedPages(p *pass) {
	p.needsStatuses()
	p.reportPages(p.Nodes(), hasFailed)
}

// FailedPrefix begins the detail of a finding that gives the reason why a page failed.
const FailedPrefix = "failed: "

func hasFailed(page *site.Page) string {
	if page.State() != site.Failed {
		return ""
	}
	return FailedPrefix + page.Reason()
}

func deniedPages(p *pass) {
	p.needsStatuses()
	for _, page := range p.Nodes() {
		if page.Cause() == site.CauseChallenge {
			p.report(page, "a bot wall answered in its place")
		} else if page.Status() >= 400 && !page.Broken() {
			p.report(page, "answered %d", page.Status())
		}
	}
}

func unreachableExternalLinks(p *pass) {
	p.needsStatuses()
	p.reportLinks(func(to *site.Page) string {
		if to.Internal() {
			return ""
		}
		if to.State() == site.Skipped && to.Cause() == site.CauseExternal {
			p.cannotRun("not all external links were checked (see " + option.CheckExternal + ")")
		}
		return hasFailed(to)
	}, site.Anchor)
}

// An article about errors has more words than an error page, menus included.
const errorPageWords = 400

var (
	titleSeparator = regexp.MustCompile(`\s[-–—·»]\s|[|:!,.]`)
	notFoundPhrase = regexp.MustCompile(`(?i)^(error 404|404 error|(error )?(404 )?(` +
		`((the |this |that )?(requested )?(page|file|product|article|post|content) )?(was )?not found|nothing found|` +
		`(the |this |that )?page (does not exist|doesn.t exist|(could not|couldn.t|cannot|can.t) be found)|` +
		`seite nicht gefunden|page (introuvable|non trouvée)|página (no encontrada|não encontrada)|` +
		`pagina (non trovata|niet gevonden)|stránka nenalezena|nie znaleziono strony|страница не найдена))$`)
)

func soft404s(p *pass) {
	p.hasMarkup()
	for _, page := range p.live {
		switch {
		case page.WordCount() > errorPageWords || isErrorTemplate(page):
		case saysNotFound(page.Title()):
			p.report(page, "answered %d, but its title is %q", page.Status(), *page.Title())
		case saysNotFound(page.H1()):
			p.report(page, "answered %d, but its h1 is %q", page.Status(), *page.H1())
		}
	}
}

// isErrorTemplate recognises the file that a static host serves for missing pages, unless the site links to it.
func isErrorTemplate(page *site.Page) bool {
	name := strings.TrimSuffix(strings.TrimSuffix(page.URL(), ".html"), "/")
	return strings.HasSuffix(name, "/404") && !page.Sources().Has(site.FromLink|site.FromSitemap)
}

// saysNotFound reports whether a whole part of the title is a "not found" message. A title such as "How to fix a page
// not found" does not match.
func saysNotFound(title *string) bool {
	if title == nil {
		return false
	}
	parts := []string{*title}
	if strings.ContainsAny(*title, "-–—·»|:!,.") { // The expression is slow.
		parts = titleSeparator.Split(*title, -1)
	}
	for _, part := range parts {
		if notFoundPhrase.MatchString(strings.TrimSpace(part)) {
			return true
		}
	}
	return *title == "404"
}
