package extract

import "golang.org/x/net/html/atom"

// This file holds HTML's rules on which tags open and close which elements.

func (p *parser) startTag(name []byte, selfClosing bool) {
	p.markup.Elements++
	t := p.htmlTags.get(name)
	if !p.current().takesHTML() {
		if !p.leavesForeign(t) {
			p.startForeign(name, p.current().space, selfClosing)
			return
		}
		p.closeForeign()
	}
	if !t.is(metadata) {
		p.enterBody(t.name)
	}
	if t.atom == atom.Image {
		t = p.tags.img
	}
	if !p.closeImplied(t) {
		return
	}
	if p.unclosed.suspended() && !t.is(keepsLink) {
		p.reopenLink()
	}
	switch t.atom {
	case atom.Svg:
		p.startForeign(name, svgSpace, selfClosing)
	case atom.Math:
		p.startForeign(name, mathSpace, selfClosing)
	default:
		p.startHTML(t, selfClosing && p.xhtml)
	}
}

func (p *parser) startHTML(t *tag, empty bool) {
	inTable := p.current().isTableFrame()
	e := p.push(t, htmlSpace)
	if t.atom == atom.A {
		p.startLink(e)
		p.unclosed = unclosedLink{link: e.link, active: true, open: true}
	}
	if !e.inert {
		p.readElement(e)
	}
	e.enter(t, &p.attrs)
	p.readRole(e)
	if !e.inert {
		p.readMarking(e)
	}
	switch {
	case t.is(void), t.atom == atom.Form && inTable:
		p.pop()
	case empty:
		p.endHTML(t)
	case t.is(rawText):
		if content := p.rawText(t.name); len(content) > 0 {
			p.characters(content)
		}
	}
}

func (p *parser) readRole(e *element) {
	if roles := p.attrs.get(attrRole); roles != nil {
		e.takeRole(roles)
	}
}

// closeImplied closes what a start tag implies the end of, and reports whether the tag opens an element.
func (p *parser) closeImplied(t *tag) bool {
	switch t.atom {
	case atom.Html, atom.Head, atom.Body:
		p.readRoot(t)
		return false
	case atom.Noscript:
		p.noscript = true
		return p.inBody || p.xhtml // in the head, it ends at the first thing that is shown
	case atom.Frame:
		return p.tags.frameset.top != 0
	case atom.Form:
		if p.tags.template.top == 0 {
			if p.inForm {
				return false
			}
			p.inForm = true
		}
	case atom.A:
		p.endLink(true)
	case atom.Li:
		p.closeWithin(p.tags.li.top, p.current().itemStop)
	case atom.Dd, atom.Dt:
		p.closeWithin(max(p.tags.dd.top, p.tags.dt.top), p.current().itemStop)
	case atom.Button:
		p.closeInScope(t)
	case atom.Select:
		return !p.closeInScope(t)
	case atom.Input:
		p.closeInScope(p.tags.selection)
	case atom.Option, atom.Optgroup:
		p.closeWithin(t.top, p.current().special)
	case atom.Rb, atom.Rp, atom.Rt:
		if open := p.current().tag.atom; open == atom.Rb || open == atom.Rp || open == atom.Rt {
			p.pop()
		}
	case atom.Table:
		if p.cell() < t.top {
			p.closeWithin(t.top, p.tags.template.top)
		}
	}
	if t.is(tablePart) {
		return p.closeImpliedInTable(t)
	}
	if t.is(closesP) && (t.atom != atom.Table || p.markup.Doctype != "") {
		p.closeParagraph()
	}
	if t.is(heading) && p.current().tag.is(heading) {
		p.pop()
	}
	return true
}

// closeImpliedInTable closes all above the part of a table that t belongs in, and opens the parts that were left out.
func (p *parser) closeImpliedInTable(t *tag) bool {
	table := p.tags.table.top
	if table <= p.tags.template.top {
		return false
	}
	isCell := t.atom == atom.Td || t.atom == atom.Th
	section := max(p.tags.tbody.top, p.tags.thead.top, p.tags.tfoot.top)
	switch {
	case isCell && p.tags.tr.top > table:
		p.popAbove(p.tags.tr.top)
		return true
	case !isCell && t.atom != atom.Tr:
		p.popAbove(table)
		return t.atom != atom.Colgroup
	case section > table:
		p.popAbove(section)
	default:
		p.popAbove(table)
		p.push(p.tags.tbody, htmlSpace)
	}
	if isCell {
		p.push(p.tags.tr, htmlSpace)
	}
	return true
}

// cell returns the place of the innermost cell or caption.
func (p *parser) cell() int32 { return max(p.tags.td.top, p.tags.th.top, p.tags.caption.top) }

// isTableFrame reports whether e is a part of a table that holds other parts, and no content.
func (e *element) isTableFrame() bool {
	return e.tag.is(tablePart) && !e.tag.is(marker) || e.tag.atom == atom.Table
}

func (p *parser) closeInScope(t *tag) bool { return p.closeWithin(t.top, p.current().scope) }

func (p *parser) closeParagraph() bool {
	return p.closeWithin(p.tags.p.top, max(p.current().scope, p.tags.button.top))
}

func (p *parser) endTag(name []byte) {
	e := p.current()
	if e.space != htmlSpace {
		p.endForeign(name)
		return
	}
	// Most end tags close the current element, which is where the rules lead for all but these three.
	if t := p.htmlTags.get(name); t == e.tag && t.atom != atom.A && t.atom != atom.Form && t.atom != atom.Noscript {
		p.pop()
	} else {
		p.endHTML(t)
	}
}

func (p *parser) endHTML(t *tag) {
	e := p.current()
	switch t.atom {
	case atom.A:
		p.endLink(false)
	case atom.P:
		if !p.closeParagraph() {
			p.push(t, htmlSpace)
			p.pop()
		}
	case atom.Br:
		p.attrs.reset()
		p.startTag([]byte(t.name), false)
	case atom.Li:
		p.closeWithin(t.top, max(e.scope, p.tags.ul.top, p.tags.ol.top))
	case atom.Form:
		p.endForm(t)
	case atom.Template:
		p.closeWithin(t.top, 0)
	case atom.Head:
		p.inHead = false
	case atom.Noscript:
		p.noscript = false
		p.closeWithin(t.top, e.special)
	default:
		p.endByClass(t)
	}
}

func (p *parser) endByClass(t *tag) {
	e := p.current()
	switch {
	case t.is(tablePart) || t.atom == atom.Table:
		p.closeWithin(t.top, max(p.tags.table.top, p.tags.template.top))
	case t.is(heading):
		var innermost int32
		for _, h := range p.tags.headings {
			innermost = max(innermost, h.top)
		}
		p.closeWithin(innermost, e.scope)
	case t.is(formatting):
		p.endFormatting(t)
	case t.is(special):
		p.closeInScope(t)
	default:
		p.closeWithin(t.top, e.special)
	}
}

// endFormatting has the outcome of the adoption agency algorithm, which handles <b>1<p>2</b>3:
// the element ends here, and the blocks that started in it stay open.
func (p *parser) endFormatting(t *tag) {
	e := p.current()
	if t.top == 0 || t.top < e.scope || p.closeWithin(t.top, e.special) {
		return
	}
	p.popAbove(e.special)
	if t.top != 0 {
		p.remove(t)
	}
}

func (p *parser) endForm(t *tag) {
	if p.tags.template.top != 0 {
		p.closeInScope(t)
		return
	}
	if p.inForm && t.top != 0 && t.top >= p.current().scope {
		for p.current().tag.is(impliedEnd) {
			p.pop()
		}
		p.remove(t)
	}
	p.inForm = false
}
