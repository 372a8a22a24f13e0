// Package extract reads a response as a browser with scripting off does, and gives its facts, links and text.
//
// HTML is read in one pass over its tokens, in time linear in its size. No tree is built: a stack of open elements
// follows the rules of https://html.spec.whatwg.org/multipage/parsing.html as far as they decide where a link,
// heading or region ends. It departs from them in three ways. What a browser would move out of a table stays in
// source order; an unclosed link that a browser would copy into later blocks is one link; and a page keeps its
// frames even if it has a body too.
package extract

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/pagetype"
	"sitegraph/internal/site"
)

// Options are the crawl's settings that change what a page says.
type Options struct {
	Agent         string                  // the robots name whose directives apply, beside those for all robots and Googlebot
	IgnoreNoindex bool                    // no page is noindex or nofollow
	Rewrite       func(url string) string // applied to every resolved URL; may be nil
	Extractions   []Extraction
}

// Link is one occurrence of a link.
type Link struct {
	_   struct{} `cbor:",toarray"` // keeps the messages of workers short
	URL string
	site.Trait
}

// Page is what a response says.
type Page struct {
	Response site.Response
	Links    []Link        // those from headers first, then in source order
	Document site.Document // its Links are parallel to the page's
}

// Reader reads responses. It reuses its buffers, so it is not safe for concurrent use.
type Reader struct {
	options  Options
	resolver *weburl.Resolver
	parser   *parser
	largeFor int // how many more small pages may use the buffers of a large one

	// These are the lists of the last document that the parser doesn't hold.
	details []site.LinkDetail
	barred  []site.Span
	views   []blockView
}

// NewReader returns a Reader.
func NewReader(options Options) *Reader {
	return &Reader{options: options, resolver: weburl.NewResolver(options.Rewrite), parser: newParser(options.Agent)}
}

// The buffers of a body above largeBody are let go after that many smaller pages. They are kept until then since large
// pages tend to come together, such as the letters of an index.
const (
	largeBody       = 1 << 20
	largeBuffersFor = 16
)

// Read returns what the response for url says. The body is decompressed, and nil if it was not read;
// it counts only for 2xx HTML. The response's size, encoding and times are left for the caller to set.
// The page shares no memory with the response or the Reader.
func (r *Reader) Read(url string, status int, header http.Header, body []byte) Page {
	return r.Borrow(url, status, header, body).detached()
}

// Borrow is Read for a caller that is done with the page's Document before it changes body or reads another page.
// That spares a copy of the text and of every list.
func (r *Reader) Borrow(url string, status int, header http.Header, body []byte) Page {
	return r.read(url, status, header, body, func(p *parser, media contentType) { p.read(body, media) })
}

func (r *Reader) read(url string, status int, header http.Header, body []byte, parse func(*parser, contentType)) Page {
	media := parseContentType(header)
	b := builder{url: url, urls: baseResolver{resolver: r.resolver}}
	b.Response = site.Response{
		Status:       status,
		ContentType:  media.name,
		HTML:         media.isHTML(body),
		ETag:         headerText(header.Get("ETag")),
		LastModified: headerText(header.Get("Last-Modified")),
	}
	switch status / 100 {
	case 2:
		if b.Response.HTML && body != nil {
			parse(r.parser, media)
			r.takeHTML(&b, header, len(body))
		} else {
			b.addHeaderLinks(header)
		}
		b.dropConflictingCanonicals()
		r.takeRobots(&b, header)
	case 3:
		b.addLocation(header.Get("Location"))
	}
	return b.Page
}

func (r *Reader) takeRobots(b *builder, header http.Header) {
	markup := &b.Document.Markup
	directives := headerDirectives(header.Values("X-Robots-Tag"), r.options.Agent)
	for _, directive := range directives {
		addOnce(&markup.HeaderRobots, directive)
		b.robots.add(directive)
	}
	if r.options.IgnoreNoindex {
		return
	}
	b.applyRobots()
	if b.robots.expiring {
		// The same response will be noindex one day, so a repeat crawl must not reuse the page on a 304.
		b.Response.ETag, b.Response.LastModified = "", ""
	}
}

func (r *Reader) takeHTML(b *builder, header http.Header, size int) {
	p := r.parser
	clear(r.details) // they hold on to the last page
	b.takeText(p)
	b.Document.Markup.Headers = auditedHeaders(header)
	b.Links = slices.Grow(b.Links, len(p.links))
	b.Document.Links, b.Document.Barred = slices.Grow(r.details[:0], len(p.links)), r.barred[:0]
	b.addHeaderLinks(header)
	b.addMarkupLinks(p)
	b.Document.Barred = mergeSpans(b.Document.Barred)
	r.details, r.barred, r.views = b.Document.Links, b.Document.Barred, slices.Grow(r.views[:0], len(p.blocks))
	findCopy(&b.Page, r.views[:len(p.blocks)])
	b.Response.CopyMarked = true
	b.Response.Declared, b.Response.DeclaredBy = pagetype.Declared(&b.Document)
	if b.Response.Declared == site.Product {
		b.Response.InStock = cmp.Or(p.linkedStock, p.itemStock)
	}
	if len(r.options.Extractions) > 0 {
		takeCustom(&b.Response, r.options.Extractions, p.decoded)
	}
	p.decoded = nil
	p.tokenizer.reset(nil)
	r.trimBuffers(size)
}

func (r *Reader) trimBuffers(size int) {
	switch {
	case size > 8*largeBody || size <= largeBody && r.largeFor == 1:
		*r = Reader{options: r.options, resolver: r.resolver, parser: newParser(r.options.Agent)}
	case size > largeBody:
		r.largeFor = largeBuffersFor
	case r.largeFor > 0:
		r.largeFor--
	}
}

// builder puts a Page together from a response's headers and its parsed HTML.
type builder struct {
	Page
	url    string
	urls   baseResolver
	robots robots
}

// takeText takes all that a parser found, but for its links.
func (b *builder) takeText(p *parser) {
	doc, response := &b.Document, &b.Response
	doc.Text, doc.Markup = asString(p.text.bytes), p.markup
	doc.Blocks, doc.IDs, doc.Headings = p.blocks, p.ids, p.headings
	response.Charset, response.WordCount = p.charset.name, countWords(doc.Text, p.text.unspaced)
	response.Title, response.Description, response.Lang = p.title, p.description, p.lang
	if i := slices.IndexFunc(doc.Headings, func(h site.Heading) bool { return h.Level == 1 }); i >= 0 {
		response.H1 = new(strings.Clone(clip(doc.Text[doc.Headings[i].Start:doc.Headings[i].End], maxField)))
	}
	b.robots = p.robots
}

func (b *builder) applyRobots() {
	b.Response.Noindex, b.Response.Nofollow = b.robots.noindex, b.robots.nofollow
	if b.robots.nofollow {
		for i := range b.Links {
			b.Links[i].Nofollow = b.Links[i].Kind == site.Anchor
		}
	}
}

// detached returns a page whose document has memory of its own.
func (page Page) detached() Page {
	doc := &page.Document
	doc.Text, doc.IDs, doc.Links = strings.Clone(doc.Text), copyOf(doc.IDs), copyOf(doc.Links)
	doc.Blocks, doc.Headings, doc.Barred = copyOf(doc.Blocks), copyOf(doc.Headings), copyOf(doc.Barred)
	for i, id := range doc.IDs {
		doc.IDs[i] = strings.Clone(id)
	}
	for i := range doc.Links {
		doc.Links[i].Fragment = strings.Clone(doc.Links[i].Fragment)
	}
	return page
}

// copyOf is slices.Clone, but an empty list comes out as nil and so holds on to no buffer.
func copyOf[T any](list []T) []T { return append([]T(nil), list...) }
