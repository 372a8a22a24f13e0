package extract

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"sitegraph/internal/site"
)

// readElement takes the links and facts from the start tag of an HTML element that is part of the page.
func (p *parser) readElement(e *element) {
	t := e.tag
	p.readElementID(e)
	if t.is(obsolete) {
		addOnce(&p.markup.Obsolete, t.name)
	}
	switch t.atom {
	case atom.A:
		p.readID(attrName)
	case atom.Area:
		p.readArea()
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.headings = append(p.headings, site.Heading{Level: t.name[1] - '0', Start: len(p.text.bytes)})
		e.heading = ref(len(p.headings))
	case atom.Br:
		p.text.gap = p.text.gap || !e.hidden
	case atom.Img:
		p.readImg()
	case atom.Source:
		p.addLazySources(site.LinkDetail{})
		p.addSrcset(p.attrs.get(attrSrcset), site.LinkDetail{})
	case atom.Video:
		p.addAsset(site.Image, p.attrs.get(attrPoster))
	case atom.Frame, atom.Iframe:
		p.readFrame()
	case atom.Script:
		p.readScript()
	case atom.Link:
		p.readLink(e)
	case atom.Form:
		p.readForm()
	case atom.Input:
		p.readInput()
	case atom.Object, atom.Embed, atom.Param:
		p.markup.Flash = p.markup.Flash || isFlash(&p.attrs)
	case atom.Base, atom.Meta, atom.Title:
		if !e.shadow {
			p.readMetadata(t)
		}
	}
	p.readName(e)
}

// readID notes a place that a fragment can name, from an id or name attribute.
func (p *parser) readID(key attributeKey) {
	value := p.attrs.get(key)
	if len(value) == 0 {
		return
	}
	id := asString(value)
	wasID, known := p.isID.Entry(id)
	if !known {
		p.ids = append(p.ids, id)
		p.idTexts = append(p.idTexts, idText{})
	}
	if *wasID && key == attrID && !p.current().shadow {
		addOnce(&p.markup.DuplicateIDs, id)
	}
	*wasID = *wasID || key == attrID
}

// addLink adds a link at the end of the text so far. The result is good until the next one is added.
func (p *parser) addLink(kind site.LinkKind, href []byte) *rawLink {
	if len(p.links) == cap(p.links) {
		p.links = slices.Grow(p.links, len(p.links)) // append grows a long list by less, and so copies it more often
	}
	p.links = append(p.links, rawLink{})
	link := &p.links[len(p.links)-1]
	link.href, link.Kind, link.Region = asString(href), kind, p.current().region
	link.Start, link.End = len(p.text.bytes), len(p.text.bytes)
	return link
}

// addAsset is addLink for what a browser loads by itself. It returns nil where there is nothing to request.
func (p *parser) addAsset(kind site.LinkKind, src []byte) *rawLink {
	if src = skipSpaces(src); len(src) == 0 || hasPrefixFold(src, "data:") || p.current().inert {
		return nil
	}
	return p.addLink(kind, src)
}

func (p *parser) readArea() {
	if href, ok := p.attrs.lookup(attrHref); ok {
		link := p.addAnchor(href)
		link.label(p.attrs.text(attrAlt), byAlt)
		link.flag(site.HasAlt, p.attrs.has(attrAlt))
	}
}

func (p *parser) readFrame() {
	if p.attrs.has(attrSrcdoc) {
		return // it is shown in place of src
	}
	if link := p.addAsset(site.Frame, p.attrs.get(attrSrc)); link != nil {
		link.flag(site.Lazy, p.attrs.is(attrLoading, "lazy"))
		link.flag(site.HasName, p.attrs.text(attrTitle) != "" || p.attrs.text(attrAriaLabel) != "")
	}
}

func (p *parser) readLink(e *element) {
	relText, hreflang, href := p.attrs.text(attrRel), p.attrs.text(attrHreflang), p.attrs.get(attrHref)
	rel := parseRel(relText)
	if e.shadow {
		rel &= relStylesheet
	}
	if rel&relCanonical != 0 && !p.canonicalCounts() {
		rel &^= relCanonical
	}
	for _, kind := range rel.kinds(hreflang) {
		if link := p.addAsset(kind, href); link != nil {
			link.Rel, link.Hreflang = relText, hreflang
			link.flag(site.OutsideHead, p.inBody && kind != site.Style)
		}
	}
	p.noteNeighbours(rel, asString(href))
	if rel&relNext != 0 && p.nextPage == "" {
		p.nextPage = string(skipSpaces(href))
	}
	p.markup.Icon = p.markup.Icon || rel&relIcon != 0
	p.noteEditing(rel)
}

func (p *parser) noteNeighbours(rel relations, href string) {
	if rel&relNext != 0 && p.next == "" {
		p.next = href
	}
	if rel&relPrev != 0 && p.prev == "" {
		p.prev = href
	}
}

func (p *parser) readForm() {
	if len(p.markup.Forms) < maxNotes {
		p.markup.Forms = append(p.markup.Forms, site.Form{Action: string(skipSpaces(p.attrs.get(attrAction)))})
	}
}

func (p *parser) readInput() {
	switch forms := p.markup.Forms; {
	case p.attrs.is(attrType, "password") && p.inForm && len(forms) > 0:
		forms[len(forms)-1].Password = true
	case p.attrs.is(attrType, "image"):
		p.addImage(p.attrs.get(attrSrc), p.imageDetail())
	}
}

// flashClass is the class ID of the Flash player.
const flashClass = "d27cdb6e-ae6d-11cf-96b8-444553540000"

func isFlash(attrs *attributes) bool {
	for _, key := range []attributeKey{attrSrc, attrData, attrValue} {
		path, _ := cutAny(string(bytes.TrimSpace(attrs.get(key))), "?#")
		if strings.HasSuffix(strings.ToLower(path), ".swf") {
			return true
		}
	}
	return attrs.is(attrType, "application/x-shockwave-flash") || attrs.is(attrClassID, "clsid:"+flashClass)
}
