package audit

import (
	"slices"
	"strings"

	"sitegraph/internal/analysis/duplicates"
	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// canonicalChecks are about the URL that a page asks to be listed under.
var canonicalChecks = []*Check{
	{
		Name: "canonical-loop", Severity: Error, Categories: SEO, find: canonicalLoops,
		Why:    "Each page names the next as the original, so search engines ignore them all and choose for themselves.",
		Advice: "Choose one page, and name it as the canonical on every page of the circle, itself included.",
	},
	{
		Name: "canonical-to-broken", Severity: Error, Categories: SEO, find: canonicalsToBroken,
		Why:    "The page asks to be listed under a URL that does not exist.",
		Advice: "Name a URL that answers 200, usually the page's own.",
	},
	{
		Name: "canonical-to-redirect", Severity: Warning, Categories: SEO, find: canonicalsTo(isRedirect),
		Why:    "The canonical and the redirect disagree on which URL is the original.",
		Advice: "Name the URL where the redirect ends as the canonical.",
	},
	{
		Name: "canonical-to-external", Severity: Warning, Categories: SEO, find: canonicalsTo(isExternal),
		Why:    "The page gives its place in search results to another site.",
		Advice: "Unless the text is a copy of that page, name this site's URL. Crawl a staging site with " + option.Aliases + ".",
	},
	{
		Name: "canonical-to-noindex", Severity: Warning, Categories: SEO, find: canonicalsToHidden(isNoindex),
		Why:    "The page defers to one that may not be listed, so both can drop out of search results.",
		Advice: "Take noindex off the original, or make this page its own canonical.",
	},
	{
		Name: "canonical-to-blocked", Severity: Warning, Categories: SEO, find: canonicalsToHidden(isBlocked),
		Why:    "Search engines may not read the original, so they can't confirm that it is the same page.",
		Advice: "Allow the canonical URL in robots.txt, or name another.",
	},
	{
		Name: "canonical-to-http", Severity: Warning, Categories: SEO, find: canonicalsToHTTP,
		Why:    "The secure page asks to be listed under an insecure URL.",
		Advice: "Write https in the canonical. The cause is often an old base URL in the site's settings.",
	},
	{
		Name: "canonical-to-home", Severity: Warning, Categories: SEO, find: canonicalsToHome,
		Why:    "A template that gives every page the home page's canonical asks for none of them to be listed.",
		Advice: "Let the template write each page's own URL as its canonical.",
	},
	{
		Name: "canonical-chain", Severity: Warning, Categories: SEO, find: canonicalChains,
		Why:    "Search engines may not follow a canonical to a page that names yet another.",
		Advice: "Name the last page of the chain as the canonical on all of them.",
	},
	{
		Name: "conflicting-canonicals", Severity: Error, Categories: SEO, find: onDocuments(conflictingCanonicals),
		Why:    "Search engines ignore every canonical of a page that names more than one.",
		Advice: "Keep one canonical. Often a theme and a plugin, or a header and the HTML, each add their own.",
	},
	{
		Name: "canonical-outside-head", Severity: Warning, Categories: SEO, find: linkInBody("canonical"),
		Why:    "Search engines ignore a canonical in the body.",
		Advice: "Move the canonical up in the head, above any element that belongs in the body.",
	},
	{
		Name: "paginated-canonical", Severity: Warning, Categories: SEO, find: paginatedCanonicals,
		Why: "Later pages of a list are no copies of the first, and what only they link to may go unseen.",
		Advice: "Take that canonical off the later pages. They need not be listed themselves, so long as other pages link " +
			"to what they hold.",
	},
}

// eachCanonical visits the pages that name another as their canonical.
func (p *pass) eachCanonical(visit func(page, to *site.Page)) {
	p.hasMarkup()
	for _, page := range p.Nodes() {
		if to := p.otherCanonical(page); to != nil {
			visit(page, to)
		}
	}
}

func (r *run) otherCanonical(page *site.Page) *site.Page {
	if to := r.CanonicalTarget(page); to != page {
		return to
	}
	return nil
}

func (p *pass) canonicalTrails() trails {
	return share(p, "canonical trails", func(r *run) trails { return traceTrails(r.Snapshot, r.otherCanonical) })
}

func (p *pass) reportCanonical(page *site.Page, words string) {
	if words != "" {
		p.reportTarget(page, page.Canonical(), "its canonical is %s, which %s", page.Canonical(), words)
	}
}

func canonicalsTo(describe fault) func(*pass) {
	return func(p *pass) {
		p.needsStatuses()
		p.eachCanonical(func(page, to *site.Page) { p.reportCanonical(page, describe(to)) })
	}
}

// canonicalsToHidden is canonicalsTo for originals that are kept from search engines, which is right for a cart, a
// search or a later page of a list. A filtered view only follows its list.
func canonicalsToHidden(describe fault) func(*pass) {
	return func(p *pass) {
		p.needsStatuses()
		p.eachCanonical(func(page, to *site.Page) {
			if words := describe(to); words != "" && !p.IsAuxiliary(page) && page.Type() != site.Pagination {
				p.reportCanonical(page, words)
			}
		})
	}
}

func isExternal(page *site.Page) string { return when(!page.Internal(), "is on another site") }

func canonicalsToBroken(p *pass) { canonicalsTo(p.endsBroken())(p) }

func canonicalLoops(p *pass) {
	trails := p.canonicalTrails()
	p.eachCanonical(func(page, _ *site.Page) {
		if size := trails.of(page).circle; size > 0 {
			p.reportCanonical(page, "leads back to it in a circle of "+english.Count(size, "page"))
		}
	})
}

func canonicalChains(p *pass) {
	trails := p.canonicalTrails()
	p.eachCanonical(func(page, to *site.Page) {
		if trails.of(page).circle == 0 {
			p.reportCanonical(page, isCanonicalised(to))
		}
	})
}

func canonicalsToHTTP(p *pass) {
	p.eachCanonical(func(page, to *site.Page) {
		p.reportCanonical(page, when(isHTTPS(page.URL()) && !isHTTPS(to.URL()), "is not on https"))
	})
}

func canonicalsToHome(p *pass) {
	p.eachCanonical(func(page, to *site.Page) {
		p.reportCanonical(page, when(p.defersToHome(page, to), "is the home page"))
	})
}

// defersToHome reports whether a page with content of its own has the home page as its canonical.
func (r *run) defersToHome(page, to *site.Page) bool {
	return to.URL() == r.Home() && !r.isHomeAlias(page) && !sameText(page, to) && weburl.Series(page.URL()) == "" && !r.IsAuxiliary(page)
}

// sameText reports whether two pages look like copies, judging only by fields that do not need their documents.
func sameText(a, b *site.Page) bool { return sameTitle(a, b) && a.WordCount() == b.WordCount() }

func sameTitle(a, b *site.Page) bool {
	return a.Title() == b.Title() || a.Title() != nil && b.Title() != nil && *a.Title() == *b.Title()
}

// conflictingCanonicals reports each canonical after the first as the target of a finding.
func conflictingCanonicals(p *pass, page *site.Page, d *site.Document) {
	named := slices.Clone(d.Markup.ConflictingCanonicals)
	p.eachWrittenLink(page, d, site.Canonical, func(link writtenLink) { named = append(named, link.to.URL()) })
	for _, url := range named {
		if url != named[0] {
			p.reportTarget(page, url, "names both %s and %s as its canonical", named[0], url)
		}
	}
}

// linkInBody skips pages whose head ends early, because head-cut-short reports the cause.
func linkInBody(name string) func(*pass) {
	return onDocuments(func(p *pass, page *site.Page, d *site.Document) {
		if d.Markup.HeadEndedBy == "" && slices.Contains(p.outsideHead(page, d), name) {
			p.report(page, "its %s link stands in the body", name)
		}
	})
}

// paginatedCanonicals allows an alternative URL of page 1 to be canonical to the first page, and allows a canonical to
// a page that shows the whole list. Any page of a filtered view or a search may be canonical to the plain list.
func paginatedCanonicals(p *pass) {
	p.eachCanonical(func(page, to *site.Page) {
		from, first := weburl.Split(page.URL()), weburl.Split(to.URL())
		if !isLaterPage(page.URL()) || isLaterPage(to.URL()) || p.IsAuxiliary(page) {
			return
		}
		heads := first.Query == "" && strings.HasPrefix(from.Path, duplicates.PlainPath(first.Path)) || weburl.Series(to.URL()) != ""
		p.reportCanonical(page, when(heads, "is the first page of its list"))
	})
}

// isLaterPage reports whether a URL is that of a list's second page, or of one after it.
func isLaterPage(url string) bool {
	series := weburl.Series(url)
	return series != "" && !slices.ContainsFunc([]string{"0", "1"}, func(first string) bool {
		return strings.Replace(series, "*", first, 1) == url
	})
}
