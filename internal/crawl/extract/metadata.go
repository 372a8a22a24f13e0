package extract

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"sitegraph/internal/site"
)

// readRoot reads an html, head or body tag. They open no element: a browser adds their attributes to
// the one that it has.
func (p *parser) readRoot(t *tag) {
	if p.tags.template.top != 0 {
		return
	}
	p.readID(attrID)
	if t.atom != atom.Head {
		p.markup.BodyClass = note(strings.TrimSpace(p.markup.BodyClass + " " + p.attrs.text(attrClass)))
	}
	switch t.atom {
	case atom.Head:
		p.inHead = !p.inBody
	case atom.Html:
		for _, key := range []attributeKey{attrLang, attrXMLLang} {
			if p.lang == nil && p.attrs.has(key) {
				p.lang = new(p.attrs.text(key))
			}
		}
	}
}

func (p *parser) readMetadata(t *tag) {
	switch t.atom {
	case atom.Base:
		if href, ok := p.attrs.lookup(attrHref); ok && p.base == nil {
			p.base = new(string(href))
		}
	case atom.Title:
		if p.markup.Titles++; p.title == nil {
			p.title = new("")
		}
		p.noteIfOutsideHead("title")
	case atom.Meta:
		p.readCharset()
		p.readRefresh()
		p.readNamedMeta()
	}
}

func (p *parser) readCharset() {
	if p.certain {
		return
	}
	if found := metaCharset(&p.attrs); found.name != "" {
		p.misread = found.name != p.charset.name
		p.charset, p.certain = found, true
	}
}

func (p *parser) readRefresh() {
	if p.refresh != 0 || p.noscript || !p.attrs.is(attrHTTPEquiv, "refresh") {
		return
	}
	if delay, target, ok := parseRefresh(string(p.attrs.get(attrContent))); ok {
		p.addLink(site.Redirect, []byte(target))
		p.refresh, p.refreshDelay = ref(len(p.links)), delay
	}
}

func (p *parser) readNamedMeta() {
	name, content := strings.ToLower(p.attrs.text(attrName)), p.attrs.text(attrContent)
	switch markup := &p.markup; {
	case name == "description":
		if markup.Descriptions++; p.description == nil {
			p.description = &content
		}
		p.noteIfOutsideHead(name)
	case addresses(name, p.agent):
		p.robots.add(content)
		addOnce(&markup.MetaRobots, content)
		p.noteIfOutsideHead("robots")
	case name == "keywords":
		markup.Keywords = cmp.Or(markup.Keywords, note(content))
	case name == "viewport":
		markup.Viewport = cmp.Or(markup.Viewport, note(content))
	case name == "generator":
		markup.Generator = cmp.Or(markup.Generator, note(content))
	}
	property := cmp.Or(strings.ToLower(p.attrs.text(attrProperty)), name)
	if content != "" && (strings.HasPrefix(property, "og:") || strings.HasPrefix(property, "twitter:")) {
		addOnce(&p.markup.Social, property)
	}
	switch property {
	case "og:type":
		p.markup.OpenGraphType = note(strings.ToLower(content))
	case "article:published_time":
		p.markup.Published = content != ""
	case "og:availability", "product:availability":
		p.itemStock = eitherInStock(p.itemStock, stockOf(content))
	}
}

func (p *parser) noteIfOutsideHead(what string) {
	if p.inBody {
		addOnce(&p.markup.OutsideHead, what)
	}
}

// rawContent takes the text of an element that is not shown, such as a title or a script.
func (p *parser) rawContent(e *element, s []byte) {
	switch {
	case e.inert:
	case e.tag.atom == atom.Script:
		p.scriptContent(s)
	case e.tag.atom == atom.Title && p.markup.Titles == 1 && !e.shadow:
		if p.xhtml {
			s = []byte(withoutCDATA.Replace(string(s)))
		}
		*p.title = collapse(s)
	}
}

var withoutCDATA = strings.NewReplacer("<![CDATA[", "", "]]>", "")
