package audit

import (
	"net/netip"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// anchorChecks are about what links say, and how they are written.
var anchorChecks = []*Check{
	{
		Name: "empty-anchor", Severity: Warning, Categories: SEO | Accessibility, find: onLinks(site.Anchor, emptyAnchor),
		Why:    "A link without words tells neither search engines nor screen readers where it leads.",
		Advice: "Give the link text, its image an alt, or its icon an aria-label. Remove it if it is a leftover.",
	},
	{
		Name: "generic-anchor", Severity: Info, Categories: SEO | Accessibility, find: onLinks(site.Anchor, genericAnchor),
		Why:    `Words such as "click here" say nothing of the target, in a search index or in a list of links.`,
		Advice: "Put the link on words that name its target.",
	},
	{
		Name: "url-as-anchor", Severity: Info, Categories: SEO | Accessibility, find: onLinks(site.Anchor, urlAsAnchor),
		Why:    "An address describes one of your pages less well than words, and screen readers spell it out.",
		Advice: "Show the target's title or topic in place of its address.",
	},
	{
		Name: "ambiguous-anchor", Severity: Info, Categories: SEO | Accessibility, find: onDocuments(ambiguousAnchors),
		Limit: 3, LimitUnit: "pages",
		Why:    "When the same words on one page lead to several pages, they describe none of them.",
		Advice: "Work each target's name into its link, or link the item's heading instead.",
	},
	{
		Name: "no-descriptive-inlinks", Severity: Warning, Categories: SEO, find: noDescriptiveInlinks,
		Why:    "Search engines learn a page's topic from the links to it, and none of these names it.",
		Advice: "Reword at least one link to the page, so that it says what is there.",
	},
	{
		Name: "invalid-href", Severity: Warning, Categories: Technical, find: onDocuments(invalidHrefs),
		Why:    "No browser or robot can follow an address that doesn't parse.",
		Advice: "Correct the address. Look for a space or stray character in its host or port.",
	},
	{
		Name: "javascript-link", Severity: Info, Categories: SEO | Accessibility, find: onDocuments(javascriptLinks),
		Why:    "Robots don't follow a javascript: link, and visitors can't open it in a new tab.",
		Advice: "Put the real URL in the href. For an action, use a button.",
	},
	{
		Name: "link-to-localhost", Severity: Warning, Categories: Technical, find: linksToLocalhost,
		Why:    "An address left over from development works only on the developer's machine.",
		Advice: "Replace it with the public address, or with a relative one.",
	},
	{
		Name: "internal-nofollow", Severity: Info, Categories: SEO, find: internalNofollows,
		Why:    "A nofollow link passes no rank to your own page, and may keep it from being found.",
		Advice: "Drop the rel value. To keep the target out of search results, mark it noindex instead.",
	},
	{
		Name: "nofollow-page", Severity: Warning, Categories: SEO, find: onIndexablePages(nofollowPage),
		Why:    "None of the page's links passes rank, not even those of its menu.",
		Advice: "Take nofollow out of its robots directives, and mark only the links that you don't vouch for.",
	},
}

func emptyAnchor(p *pass, link writtenLink) {
	switch {
	case link.anchor() != "":
	case link.Flags.Has(site.HasImage):
		p.reportTarget(link.from, link.to.URL(), "a link to %s holds only an image without alt text", link.targetName())
	default:
		p.reportTarget(link.from, link.to.URL(), "a link to %s has no text", link.targetName())
	}
}

// targetName describes a link's target. It gives the same text for a link within the page on every page, so that the
// findings from one template can be grouped.
func (l writtenLink) targetName() string {
	if l.to == l.from {
		return "the page itself"
	}
	return l.to.URL()
}

func genericAnchor(p *pass, link writtenLink) {
	if link.saysNothing() {
		p.reportTarget(link.from, link.to.URL(), "a link to %s says %s", link.targetName(), excerpt(link.anchor()))
	}
}

// saysNothing reports whether a link's text is generic. A generic word is fine if it is the target's name, as in a link
// to the manual page of the HTML tag "link".
func (l writtenLink) saysNothing() bool {
	anchor := l.anchor()
	if !isGeneric(anchor) {
		return false
	}
	file := path.Base(weburl.Split(l.to.URL()).Path)
	name := strings.ToLower(strings.TrimSuffix(file, path.Ext(file)) + "#" + l.Fragment)
	return !strings.Contains(name, strings.ToLower(anchor))
}

// urlAsAnchor leaves out other sites' addresses, which are often shown on purpose.
func urlAsAnchor(p *pass, link writtenLink) {
	anchor := link.anchor()
	isURL := strings.HasPrefix(anchor, "http://") || strings.HasPrefix(anchor, "https://") || strings.HasPrefix(anchor, "www.")
	if isURL && link.to.Internal() && link.to != link.from && !strings.Contains(anchor, " ") {
		p.reportTarget(link.from, link.to.URL(), "a link to %s says %s", link.to.URL(), excerpt(anchor))
	}
}

// ambiguousAnchors looks only at phrases in the content that lead to whole, indexable pages with different titles.
// Single words and links to fragments repeat for good reasons in indexes and reference manuals.
func ambiguousAnchors(p *pass, page *site.Page, d *site.Document) {
	titlesOf := map[string]map[string]bool{}
	var worst string
	p.eachWrittenLink(page, d, site.Anchor, func(link writtenLink) {
		if link.region != site.Content || link.Fragment != "" {
			return
		}
		anchor := link.anchor()
		if !strings.Contains(anchor, " ") || !link.to.Indexable() || isGeneric(anchor) {
			return
		}
		if titlesOf[anchor] == nil {
			titlesOf[anchor] = map[string]bool{}
		}
		if titlesOf[anchor][titleText.of(link.to)] = true; len(titlesOf[anchor]) > len(titlesOf[worst]) {
			worst = anchor
		}
	})
	if len(titlesOf[worst]) >= max(2, p.limit) {
		p.report(page, "links that say %s lead to different pages", excerpt(worst))
	}
}

func noDescriptiveInlinks(p *pass) {
	pages, standsFor := p.indexableWithMarkup(), query.CreditedPages(p.Snapshot)
	linked, described := newPageSet(p.Len()), newPageSet(p.Len())
	p.eachDocument(func(page *site.Page, d *site.Document) {
		for i, link := range page.Links() { // Most targets are described already, so this looks at no more than it must.
			if link.Kind != site.Anchor || i >= len(d.Links) || described.has(standsFor[link.To]) {
				continue
			}
			to, written := standsFor[link.To], writtenLink{&d.Links[i], page, p.At(link.To), link.Region, d, i}
			if to == page.ID {
				continue
			}
			if linked.add(to); written.anchor() != "" && !written.saysNothing() {
				described.add(to)
			}
		}
	})
	p.afterDocuments(func() {
		for _, page := range pages {
			if depth, ok := page.Depth(); page.Promotable() && linked.has(page.ID) && !described.has(page.ID) && (!ok || depth > 0) {
				p.report(page, "every link to it has an empty or generic anchor%s", p.doubt())
			}
		}
	})
}

// A pageSet has a bit for each page, so it fits the processor's cache. It is safe for concurrent use.
type pageSet []atomic.Uint64

func newPageSet(pages int) pageSet { return make(pageSet, pages/64+1) }

func (s pageSet) has(id site.PageID) bool { return s[id/64].Load()>>(id%64)&1 != 0 }
func (s pageSet) add(id site.PageID)      { s[id/64].Or(1 << (id % 64)) }

func invalidHrefs(p *pass, page *site.Page, d *site.Document) {
	for _, href := range d.Markup.InvalidHrefs {
		p.reportTarget(page, href, "%s is no valid URL", excerpt(href))
	}
}

func javascriptLinks(p *pass, page *site.Page, d *site.Document) {
	if d.Markup.ScriptHrefs > 0 {
		p.report(page, "has %s to javascript:", english.Count(d.Markup.ScriptHrefs, "link"))
	}
}

// linksToLocalhost ignores a link whose text is its own address, as in a tutorial.
func linksToLocalhost(p *pass) {
	if !p.hasMarkup() {
		return
	}
	local := make([]bool, p.Len())
	for page := range p.All() {
		local[page.ID] = !page.Internal() && isOwnMachine(weburl.Split(page.URL()).Hostname())
	}
	if !slices.Contains(local, true) {
		return
	}
	p.eachDocument(func(page *site.Page, d *site.Document) {
		for i, link := range page.Links() {
			if !local[link.To] || i >= len(d.Links) {
				continue
			}
			if to := p.At(link.To).URL(); !strings.Contains(d.Anchor(i), weburl.Split(to).Hostname()) {
				p.reportTarget(page, to, "refers to %s", to)
			}
		}
	})
}

func isOwnMachine(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// internalNofollows ignores links to pages that are kept out of the index or not worth promoting, to actions and
// filtered views, and among visitors' comments. It also ignores menu links to pages that nothing else links to, such
// as a basket or a login.
func internalNofollows(p *pass) {
	deserving := map[*site.Page]bool{}
	for _, page := range p.live {
		for _, link := range page.Links() {
			if !link.Nofollow || page.Nofollow() || link.Region == site.Comments {
				continue
			}
			to := p.At(link.To)
			if _, judged := deserving[to]; !judged {
				deserving[to] = p.deservesRank(to)
			}
			utility := to.State() == site.Skipped && link.Region != site.Content
			if deserving[to] && to != page && !utility {
				p.reportTarget(page, to.URL(), "links to %s with nofollow", to.URL())
			}
		}
	}
}

func (r *run) deservesRank(page *site.Page) bool {
	if page.Live() {
		return page.Promotable()
	}
	keptOut := page.State() == site.Blocked || snapshot.IsLeftOut(page)
	return page.Internal() && !keptOut && !isLaterPage(page.URL()) && !r.IsAuxiliary(page)
}

func nofollowPage(p *pass, page *site.Page) {
	if page.Nofollow() && !p.IsAuxiliary(page) {
		p.report(page, "is indexable, and tells robots to follow none of its links")
	}
}
