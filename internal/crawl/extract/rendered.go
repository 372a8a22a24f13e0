package extract

import (
	"bytes"
	"net/http"
	"regexp"

	"sitegraph/internal/site"
)

// Rendered is what a browser made of a page.
type Rendered struct {
	HTML    []byte // its document in UTF-8, once its scripts had run; nil if they left the page
	Base    string // that document's base URL, which scripts can move
	MovedTo string // where they sent the browser
}

var scriptMarks = regexp.MustCompile(`(?i)<script|[\s"'/]on[a-z]+\s*=|\x00`) // the last for UTF-16

// MayHaveScripts is false for HTML in which a browser would have nothing to run.
func MayHaveScripts(body []byte) bool {
	return bytes.Contains(body, []byte("<script")) || scriptMarks.Match(body)
}

// ContentType returns the header under which a browser reads an HTML body as we do.
func ContentType(header http.Header, body []byte) string {
	p := newParser("")
	p.read(body, parseContentType(header))
	if p.xhtml {
		return xhtmlType + "; charset=" + p.charset.name
	}
	return "text/html; charset=" + p.charset.name
}

// ReadRendered is like Read, but takes the page as a browser left it, and marks the links that body lacks.
func (r *Reader) ReadRendered(url string, status int, header http.Header, body []byte, rendered Rendered) Page {
	served := r.Read(url, status, header, body)
	page := served
	if rendered.HTML != nil {
		page = r.read(url, status, header, rendered.HTML, func(p *parser, media contentType) {
			p.read(rendered.HTML, contentType{media.name, utf8Charset.name})
			p.charset, p.base = lookupCharset(served.Response.Charset), &rendered.Base // links keep its encoding
			p.markup.CharsetDeclared = served.Document.Markup.CharsetDeclared
			p.keepRobots(&served)
		}).detached()
	}
	if rendered.MovedTo != "" && served.Response.RedirectTo == "" {
		page = r.withRedirect(page, url, rendered.MovedTo)
	}
	markRenderedOnly(page.Links, served.Links)
	return page
}

// keepRobots adds the directives of the page as it was served. A script can't take one back: Google does not
// render a page that arrives with noindex.
func (p *parser) keepRobots(served *Page) {
	p.robots.noindex = p.robots.noindex || served.Response.Noindex
	p.robots.nofollow = p.robots.nofollow || served.Response.Nofollow
	for _, directives := range served.Document.Markup.MetaRobots {
		addOnce(&p.markup.MetaRobots, directives)
	}
}

func (r *Reader) withRedirect(page Page, url, target string) Page {
	b := builder{Page: page, url: url, urls: baseResolver{resolver: r.resolver}}
	b.urls.setBase(url, nil)
	link := &rawLink{href: target, Trait: site.Trait{Kind: site.Redirect}}
	if to, ok := b.resolve(link); ok && to != url {
		b.addResolved(link, to)
	}
	return b.Page
}

// markRenderedOnly doesn't compare regions: a link that a script only moved is there without it.
func markRenderedOnly(links, served []Link) {
	anywhere := func(link Link) Link { link.Region, link.Editorial, link.Passage = site.Content, false, 0; return link }
	known := make(map[Link]bool, len(served))
	for _, link := range served {
		known[anywhere(link)] = true
	}
	for i, link := range links {
		links[i].RenderedOnly = !known[anywhere(link)]
	}
}
