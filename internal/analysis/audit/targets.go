package audit

import (
	"fmt"
	"slices"

	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
)

// A fault returns what is wrong with a page, as a phrase to follow its URL, or "" if nothing is.
type fault func(*site.Page) string

// when returns the words if the condition holds, and else "".
func when(condition bool, format string, args ...any) string {
	if !condition {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// reportPages reports those of the pages that have the fault.
func (p *pass) reportPages(pages []*site.Page, describe fault) {
	for _, page := range pages {
		if detail := describe(page); detail != "" {
			p.report(page, "%s", detail)
		}
	}
}

var linkVerbs = map[site.LinkKind]string{
	site.Anchor: "links to", site.Frame: "embeds", site.Redirect: "redirects to", site.Canonical: "its canonical is",
	site.Alternate: "its hreflang names", site.Image: "shows", site.Script: "loads the script",
	site.Style: "loads the stylesheet",
}

// reportLinks reports each link of those kinds whose target has the fault.
func (p *pass) reportLinks(describe fault, kinds ...site.LinkKind) {
	wanted := snapshot.KindsOf(kinds...)
	p.reportLinksIf(func(_ *site.Page, link site.Link) bool { return slices.Contains(kinds, link.Kind) }, func(to *site.Page) string {
		if p.kinds.To[to.ID]&wanted == 0 {
			return ""
		}
		return describe(to)
	})
}

// reportLinksIf is reportLinks for the links that matter. Each target is judged once, however many links it has.
func (p *pass) reportLinksIf(matters func(from *site.Page, link site.Link) bool, describe fault) {
	faults, texts, found := make([]int32, p.Len()), new(textList), false
	texts.place("")
	for page := range p.All() {
		if fault := describe(page); fault != "" {
			faults[page.ID], found = texts.place(fault), true
		}
	}
	if !found {
		return
	}
	lastFrom := make([]*site.Page, p.Len())
	for _, from := range p.Nodes() {
		for _, link := range from.Links() {
			if faults[link.To] != 0 && lastFrom[link.To] != from && matters(from, link) {
				lastFrom[link.To] = from
				to := p.At(link.To).URL()
				p.reportTarget(from, to, "%s %s, which %s", linkVerbs[link.Kind], to, texts.all[faults[link.To]])
			}
		}
	}
}

// endsBroken returns the fault of a URL that answers with an error, at once or after redirects.
func (p *pass) endsBroken() fault {
	p.needsStatuses()
	trails := p.redirectTrails()
	return func(page *site.Page) string {
		switch end := trails.of(page).end; {
		case end == nil:
			return "redirects in a circle"
		case !end.Broken():
			return ""
		case end != page:
			return fmt.Sprintf("redirects to %s, where the answer is %d", end.URL(), end.Status())
		}
		return fmt.Sprint("answered ", page.Status())
	}
}

// redirectsToWorkingURL is like isRedirect, but excludes redirects that end in an error, which are reported as a worse
// fault.
func (p *pass) redirectsToWorkingURL() fault {
	broken := p.endsBroken()
	return func(page *site.Page) string {
		if broken(page) != "" {
			return ""
		}
		return isRedirect(page)
	}
}

func isRedirect(page *site.Page) string {
	if page.RedirectTo() == "" {
		return ""
	}
	return "redirects to " + page.RedirectTo()
}

func isBlocked(page *site.Page) string {
	return when(page.State() == site.Blocked && page.Cause() != site.CauseRobotsUnread, "is blocked by robots.txt")
}

func isNoindex(page *site.Page) string { return when(page.Noindex(), "is noindex") }

func isCanonicalised(page *site.Page) string {
	if page.Canonical() == "" || page.Canonical() == page.URL() {
		return ""
	}
	return "has the canonical " + page.Canonical()
}

// onSite narrows a fault to the site's own URLs.
func onSite(describe fault) fault {
	return func(page *site.Page) string {
		if !page.Internal() {
			return ""
		}
		return describe(page)
	}
}

// needsAssets declares that the check needs the statuses of images, scripts or styles.
func (p *pass) needsAssets(kinds ...site.LinkKind) {
	p.hasMarkup()
	unchecked := share(p, "unchecked assets", func(r *run) map[site.LinkKind]bool {
		found := map[site.LinkKind]bool{}
		assets := snapshot.KindsOf(site.Image, site.Script, site.Style)
		for _, page := range r.live {
			if r.kinds.From[page.ID]&assets == 0 {
				continue
			}
			for _, link := range page.Links() {
				if link.Kind.Asset() && r.At(link.To).Cause() == site.CauseAsset {
					found[link.Kind] = true
				}
			}
		}
		return found
	})
	if slices.ContainsFunc(kinds, func(kind site.LinkKind) bool { return unchecked[kind] }) {
		p.cannotRun(assetsUnchecked)
	}
}

var assetsUnchecked = "assets were not checked (crawl with " + option.CheckAssets + ")"

// needsServer reports whether the crawl has a server's timings and headers. If not, the check cannot run.
func (p *pass) needsServer() bool {
	if p.Crawl.Folder {
		p.cannotRun("a folder has no timings or headers")
	}
	return !p.Crawl.Folder && p.hasMarkup()
}
