package extract

import (
	"golang.org/x/net/html/atom"

	"sitegraph/internal/site"
)

// This file holds the rules for SVG and MathML, where any tag can close itself and no content is raw text.

var foreignClasses = map[string]class{"text": block}

func (e *element) takesHTML() bool { return e.space == htmlSpace || e.holdsHTML }

func (p *parser) leavesForeign(t *tag) bool {
	if t.atom == atom.Font {
		return p.attrs.has(attrColor) || p.attrs.has(attrFace) || p.attrs.has(attrSize)
	}
	return t.is(leavesSVG)
}

func (p *parser) closeForeign() {
	for !p.current().takesHTML() {
		p.pop()
	}
}

func (p *parser) startForeign(name []byte, space namespace, selfClosing bool) {
	t := p.foreignTags.get(name)
	if t.atom == atom.Svg && p.current().tag.atom == atom.AnnotationXml {
		space = svgSpace
	}
	e := p.push(t, space)
	if space == svgSpace {
		p.enterSVG(e)
	} else {
		p.enterMath(e)
	}
	if e.holdsHTML || space == mathSpace && t.atom == atom.AnnotationXml {
		e.scope, e.special, e.itemStop = t.top, t.top, t.top
	}
	if !e.inert {
		p.readElementID(e)
		p.readName(e)
	}
	p.readRole(e)
	if selfClosing {
		p.pop()
	}
}

func (p *parser) enterSVG(e *element) {
	switch e.tag.name {
	case "a":
		p.startLink(e)
	case "svg":
		p.showImageInLink()
	case "image":
		p.addAsset(site.Image, p.svgHref())
		p.showImageInLink()
	case "script":
		p.addAsset(site.Script, p.svgHref())
		e.hidden = true
	case "style", "metadata":
		e.hidden = true
	case "title":
		e.holdsHTML, e.hidden, e.svgTitle = true, true, true
	case "desc":
		e.holdsHTML, e.hidden = true, true
	case "foreignobject":
		e.holdsHTML = true
	}
}

func (p *parser) svgHref() []byte {
	if href, ok := p.attrs.lookup(attrHref); ok {
		return href
	}
	return p.attrs.get(attrXlinkHref)
}

func (p *parser) enterMath(e *element) {
	switch e.tag.name {
	case "mi", "mo", "mn", "ms", "mtext":
		e.holdsHTML = true
	case "annotation", "annotation-xml":
		e.hidden = true
		e.holdsHTML = e.tag.atom == atom.AnnotationXml &&
			(p.attrs.is(attrEncoding, "text/html") || p.attrs.is(attrEncoding, xhtmlType))
	}
}

func (p *parser) endForeign(name []byte) {
	t := p.htmlTags.get(name)
	if t.atom == atom.P || t.atom == atom.Br {
		p.closeForeign()
	} else if p.closeWithin(p.foreignTags.get(name).top, p.current().html) {
		return
	}
	p.endHTML(t)
}
