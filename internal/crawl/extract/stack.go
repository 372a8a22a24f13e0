package extract

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"sitegraph/internal/site"
)

// element is an entry of the stack of open elements. Where HTML's rules search down the stack, each entry
// already holds the answer, so that no tag costs more than the elements that it closes.
type element struct {
	tag   *tag
	below int32 // the next open element with the same tag

	// The nearest element of each sort, from this one down.
	scope    int32 // scoping
	special  int32
	itemStop int32 // special, and no address, div or p: a new list item looks no further for the one to close
	html     int32 // not SVG or MathML

	context
	start      position
	marking    marking
	markedByID bool
	ownID      bool         // it is the element of context.id
	ownLink    bool         // it is the element of context.link
	outerLink  unclosedLink // of a marker: the parser's unclosed link, to restore at its end
	space      namespace
	holdsHTML  bool // it is SVG or MathML, but its children are HTML
	removed    bool // it was closed out of turn, and goes when those above it have gone
}

// context is the state that an element's descendants inherit.
type context struct {
	link, heading ref
	id            ref // of the nearest element that has one
	region        site.Region
	kind          site.BlockKind
	main          bool
	code          bool
	control       bool
	hidden        bool // its text is not shown
	svgTitle      bool
	inert         bool // in a template: nothing here is part of the page
	shadow        bool // in a declarative shadow root: shown, but no source of the page's metadata
}

// ref is a position in a list, counted from 1; 0 is none.
type ref int32

type namespace uint8

const (
	htmlSpace namespace = iota
	svgSpace
	mathSpace
)

// maxDepth bounds the stack's memory. An element that would lie deeper becomes its parent's sibling, as in browsers.
const maxDepth = 1 << 18

func (p *parser) current() *element { return &p.stack[len(p.stack)-1] }

func (p *parser) push(t *tag, space namespace) *element {
	if len(p.stack) == maxDepth {
		p.pop()
	}
	at := int32(len(p.stack))
	p.stack = append(p.stack, p.stack[at-1])
	e := &p.stack[at]
	e.tag, e.below, t.top = t, t.top, at
	e.space, e.ownID, e.ownLink, e.holdsHTML = space, false, false, false
	e.start, e.marking, e.markedByID, e.kind = p.position(), unmarked, false, kindOfBlock(t, e.kind)
	if space == htmlSpace {
		e.html = at
	}
	if t.is(scoping) {
		e.scope = at
	}
	if t.is(special) {
		e.special = at
		if t.atom != atom.Address && t.atom != atom.Div && t.atom != atom.P {
			e.itemStop = at
		}
	}
	if t.is(marker) {
		e.outerLink, p.unclosed = p.unclosed, unclosedLink{}
	}
	p.edge(e)
	return e
}

// pop closes the current element.
func (p *parser) pop() {
	for more := true; more; more = p.current().removed {
		e := p.current()
		if !e.removed {
			e.tag.top = e.below
		}
		if e.ownLink {
			p.suspendLink(e)
		}
		if e.ownID {
			p.idTexts[e.id-1].end = len(p.text.bytes)
		}
		if e.tag.is(marker) {
			p.unclosed = e.outerLink
		}
		if e.tag.is(heading) && !e.inert {
			p.headings[e.heading-1].End = len(p.text.bytes)
		}
		if e.tag.atom == atom.Dt {
			p.termEnd = p.position().text
		}
		if (e.marking != unmarked || e.tag.is(grouping)) && !e.inert {
			p.closeStretch(e)
		}
		p.noteSeams(e)
		p.edge(e)
		p.stack = p.stack[:len(p.stack)-1]
	}
}

// popAbove closes all that is in the element at that place.
func (p *parser) popAbove(at int32) {
	for int32(len(p.stack)) > at+1 {
		p.pop()
	}
}

// closeWithin closes the element at that place, and all in it, unless none is open or a boundary lies above it.
func (p *parser) closeWithin(at, boundary int32) bool {
	if at == 0 || at < boundary {
		return false
	}
	p.popAbove(at - 1)
	return true
}

// remove closes the innermost element with that tag, and leaves open what is in it.
func (p *parser) remove(t *tag) {
	e := &p.stack[t.top]
	if e == p.current() {
		p.pop()
		return
	}
	t.top, e.removed = e.below, true
}

// edge records in the text that e starts or ends here.
func (p *parser) edge(e *element) {
	if e.tag.is(block) && !e.inert && !e.hidden {
		p.text.gap, p.newBlock = true, true
	}
}

// enter narrows the context for what is in an HTML element.
func (c *context) enter(t *tag, attrs *attributes) {
	switch t.atom {
	case atom.Nav:
		c.region = site.Nav
	case atom.Aside:
		c.region = site.Aside
	case atom.Header:
		if !c.main {
			c.region = site.Header
		}
	case atom.Footer:
		if !c.main {
			c.region = site.Footer
		}
	case atom.Main, atom.Article:
		c.main = true
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		c.code = true
	case atom.Button, atom.Select:
		c.control = true
	case atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Iframe, atom.Noembed, atom.Noframes:
		c.hidden = true
	case atom.Rt, atom.Rp: // A ruby annotation stands above its word, and is no part of the text.
		c.hidden = true
	case atom.Template:
		c.shadow = attrs.is(attrShadowrootmode, "open") || attrs.is(attrShadowrootmode, "closed")
		c.inert = c.inert || !c.shadow
	}
}

var regionRoles = map[string]site.Region{
	"navigation": site.Nav, "banner": site.Header, "contentinfo": site.Footer, "complementary": site.Aside,
}

// takeRole applies the first ARIA landmark in a list of roles.
func (c *context) takeRole(roles []byte) {
	for role := range bytes.FieldsSeq(roles) {
		if equalFold(role, "main") || equalFold(role, "article") {
			c.main = true
			return
		}
		if region, ok := regionRoles[string(bytes.ToLower(role))]; ok {
			c.region = region
			return
		}
	}
}
