package extract

import (
	"bytes"
	"slices"

	"sitegraph/internal/base/memo"
	"sitegraph/internal/site"
)

// parser reads one HTML body after another. What it found lasts until the next one.
type parser struct {
	agent                 string
	htmlTags, foreignTags tagSet
	tags                  commonTags
	isID                  memo.Table[bool] // false for the name of an a element
	markings              markingCache
	tokenizer             // it holds the token at hand

	charset charset
	certain bool // no meta element can change the charset any more
	xhtml   bool

	parse
}

// commonTags are those whose open elements the rules ask about.
type commonTags struct {
	a, button, caption, dd, dt, frameset, img, li, ol, p, selection *tag
	table, tbody, td, template, tfoot, th, thead, tr, ul            *tag
	headings                                                        []*tag
}

// parse is the state of one pass over a body.
type parse struct {
	decoded  []byte // the body in UTF-8
	stack    []element
	unclosed unclosedLink
	newBlock bool // the next text starts a block
	inHead   bool // between the tags of a head element
	inBody   bool
	noscript bool // between the tags of a noscript element, however other elements nest
	inForm   bool
	misread  bool // a meta element named another charset

	text     textBuffer
	blocks   []site.Block
	headings []site.Heading
	links    []rawLink
	ids      []string

	stretches              []stretch
	cards                  []stretch // the elements that may be teasers of the plainest shape
	termEnd                int32     // where in the text the last dt ended
	containers             int32     // how many elements have said that they hold the copy
	linkedStock, itemStock *bool     // by JSON-LD, and by microdata or Open Graph

	idTexts    []idText // one for each of ids
	references []nameReference

	title, description, lang *string
	base                     *string
	next, prev               string
	nextPage                 string // the first next of a link element
	refresh                  ref    // the link of the first meta refresh
	refreshDelay             int
	script                   scriptKind // of the open script element
	robots                   robots
	markup                   site.Markup
}

func newParser(agent string) *parser {
	p := &parser{agent: agent, htmlTags: newTagSet(classes), foreignTags: newTagSet(foreignClasses)}
	get := func(name string) *tag { return p.htmlTags.get([]byte(name)) }
	p.tags = commonTags{
		a: get("a"), button: get("button"), caption: get("caption"), dd: get("dd"), dt: get("dt"),
		frameset: get("frameset"), img: get("img"), li: get("li"), ol: get("ol"), p: get("p"),
		selection: get("select"), table: get("table"), tbody: get("tbody"), td: get("td"), template: get("template"),
		tfoot: get("tfoot"), th: get("th"), thead: get("thead"), tr: get("tr"), ul: get("ul"),
		headings: []*tag{get("h1"), get("h2"), get("h3"), get("h4"), get("h5"), get("h6")},
	}
	return p
}

// read parses a body, and once more if it turns out to be in another encoding than it seemed.
func (p *parser) read(body []byte, media contentType) {
	p.xhtml = media.name == xhtmlType
	p.charset, body, p.certain = sniffCharset(body, media, &p.attrs)
	for again := true; again; again = p.misread {
		p.reset()
		p.decoded = p.charset.decode(body)
		p.run(p.decoded)
		p.popAbove(0)
	}
	p.markup.CharsetDeclared = p.certain
	p.trimSpans()
	p.resolveNames()
}

func (p *parser) reset() {
	p.htmlTags.forgetMadeUp()
	p.foreignTags.forgetMadeUp()
	p.isID.Reset()
	clear(p.links) // these hold on to the last page
	clear(p.ids)
	p.parse = parse{
		stack: append(p.stack[:0], element{tag: &tag{}, context: context{kind: site.Division}}), newBlock: true,
		text: textBuffer{bytes: p.text.bytes[:0]}, blocks: p.blocks[:0], headings: p.headings[:0],
		links: p.links[:0], ids: p.ids[:0], idTexts: p.idTexts[:0], stretches: p.stretches[:0],
		cards: p.cards[:0],
	}
}

// spareLinks is room for the images and scripts of a large page.
const spareLinks = 256

func (p *parser) run(text []byte) {
	p.tokenizer.reset(text)
	p.text.bytes = slices.Grow(p.text.bytes, len(text)/3) // about as much of a page is text
	if len(text) > largeBody {                            // it starts without buffers, and growing one takes three times its size
		p.links = slices.Grow(p.links, bytes.Count(text, []byte("href="))+spareLinks)
	}
	for !p.misread {
		switch p.nextToken(p.xhtml || p.current().space != htmlSpace) {
		case textToken:
			p.characters(p.content)
		case startTagToken:
			p.startTag(p.name, p.selfClosing)
		case endTagToken:
			p.endTag(p.name)
		case doctypeToken:
			if p.markup.Elements == 0 && !p.inBody && p.markup.Doctype == "" {
				p.markup.Doctype = note(collapse(p.content))
			}
		case endOfPage:
			return
		}
	}
}

func (p *parser) characters(s []byte) {
	e := p.current()
	if e.tag.is(rawText) && e.hidden {
		p.rawContent(e, s)
		return
	}
	if p.unclosed.suspended() && e.takesHTML() && (len(skipSpaces(s)) > 0 || !e.isTableFrame()) {
		p.reopenLink()
		e = p.current()
	}
	switch {
	case e.inert:
	case e.svgTitle:
		p.offerName(collapse(s), byChild)
	case !e.hidden:
		p.write(e, s)
	}
}

// write adds text that stands in e.
func (p *parser) write(e *element, s []byte) {
	if len(s) == 1 && isSpace(s[0]) { // as between most tags
		p.text.gap = true
		return
	}
	start := len(p.text.bytes)
	if p.text.write(s); len(p.text.bytes) == start {
		return
	}
	p.enterBody("#text")
	b := site.Block{Region: e.region, Main: e.main, Code: e.code, Control: e.control, Kind: e.kind}
	if e.heading != 0 {
		b.Heading = p.headings[e.heading-1].Level
	}
	if !p.newBlock {
		last := p.blocks[len(p.blocks)-1]
		if b.Start = last.Start; b == last {
			return
		}
	}
	if b.Start = start; p.text.bytes[start] == ' ' {
		b.Start++
	}
	p.blocks, p.newBlock = append(p.blocks, b), false
}

// enterBody notes something that can't stand in the head. What is in noscript doesn't count: tracking pixels
// there are common, and search engines, which run scripts, see them as text.
func (p *parser) enterBody(by string) {
	if p.inBody || p.noscript || p.tags.template.top != 0 {
		return
	}
	p.inBody = true
	if p.inHead && by != "body" && by != "frameset" {
		p.markup.HeadEndedBy = note(collapse([]byte(by)))
	}
}

func (p *parser) trimSpans() {
	trimmer := spanTrimmer{text: p.text.bytes}
	for i := range p.links {
		trimmer.trim(&p.links[i].Start, &p.links[i].End)
	}
	trimmer.covered = 0
	for i := range p.headings {
		trimmer.trim(&p.headings[i].Start, &p.headings[i].End)
	}
}
