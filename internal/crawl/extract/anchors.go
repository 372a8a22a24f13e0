package extract

import "sitegraph/internal/site"

// unclosedLink is the HTML a element whose end tag has not come yet. If the end of a block closes it,
// a browser opens it again for the text that follows. Each table cell has its own.
type unclosedLink struct {
	link   ref // 0 if it has no href
	active bool
	open   bool // it is on the stack
}

func (u unclosedLink) suspended() bool { return u.active && !u.open }

// startLink reads an a element of HTML or SVG.
func (p *parser) startLink(e *element) {
	href, ok := p.attrs.lookup(attrHref)
	if !ok && e.space == svgSpace {
		href, ok = p.attrs.lookup(attrXlinkHref)
	}
	e.link, e.ownLink = 0, true
	if ok && !e.inert {
		p.addAnchor(href).open = true
		e.link = ref(len(p.links))
	}
}

// addAnchor adds the link of the a or area element at hand.
func (p *parser) addAnchor(href []byte) *rawLink {
	link := p.addLink(site.Anchor, href)
	link.Editorial, link.inParagraph = true, p.current().kind == site.Paragraph
	if len(p.attrs.list) == 1 {
		return link
	}
	if link.Hreflang = p.attrs.text(attrHreflang); p.attrs.has(attrRel) {
		link.Rel = p.attrs.text(attrRel)
		rel := parseRel(link.Rel)
		link.Nofollow = rel&relNofollow != 0
		p.noteNeighbours(rel, link.href)
	}
	p.readLinkName(link)
	link.flag(site.UnsafeMethod, p.attrs.has(otherAttribute) && p.attrs.unsafeMethod())
	link.flag(site.NewWindow, p.attrs.is(attrTarget, "_blank"))
	return link
}

// suspendLink ends the text of a link whose element is closed.
func (p *parser) suspendLink(e *element) {
	if e.space == htmlSpace && !e.removed {
		p.unclosed.open = false
	}
	p.endLinkText(e.link)
}

func (p *parser) endLinkText(r ref) {
	if r != 0 && p.links[r-1].open {
		p.links[r-1].End, p.links[r-1].open = len(p.text.bytes), false
	}
}

// reopenLink goes on with the unclosed link. Its text is one span, so it grows only if no other text came between.
func (p *parser) reopenLink() {
	e := p.push(p.tags.a, htmlSpace)
	e.link, e.ownLink, p.unclosed.open = p.unclosed.link, true, true
	if e.link == 0 {
		return
	}
	link := &p.links[e.link-1]
	if link.Start == link.End {
		link.Start, link.End = len(p.text.bytes), len(p.text.bytes)
	}
	link.open = link.End == len(p.text.bytes)
}

// endLink handles an end tag of a, or a start tag, which also ends a link that an end tag could not reach.
func (p *parser) endLink(byStartTag bool) {
	a := p.tags.a
	switch {
	case !p.unclosed.open || a.top == 0:
	case a.top >= p.current().scope:
		p.endLinkText(p.unclosed.link)
		p.endFormatting(a)
	case byStartTag:
		p.remove(a)
	default:
		return
	}
	p.unclosed = unclosedLink{}
}

// currentLink returns the link whose text is being read, or nil.
func (p *parser) currentLink() *rawLink {
	if e := p.current(); e.link != 0 && !e.inert && p.links[e.link-1].open {
		return &p.links[e.link-1]
	}
	return nil
}

func (p *parser) showImageInLink() {
	if link := p.currentLink(); link != nil {
		link.Flags |= site.HasImage
	}
}
