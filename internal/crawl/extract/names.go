package extract

import (
	"bytes"
	"cmp"
	"strings"
)

// This file finds what stands in for the text of a link or heading that has none: an image's alt, or the
// accessible name that a screen reader would say (https://www.w3.org/TR/accname/).

// labelSource ranks what can stand in for a link's text, weakest first.
type labelSource uint8

const (
	byTitle labelSource = iota + 1
	byChild
	byLabelledBy
	byAriaLabel
	byAlt
)

// maxReferredName bounds the bytes of a name by aria-labelledby, since every link could refer to the whole page.
const maxReferredName = 256

// span is a pair of byte offsets.
type span struct{ start, end int }

// idText is what an element with an id says.
type idText struct {
	span        // of the page's text
	name string // stands in where that is empty
}

// nameReference is an aria-labelledby. It is looked up once the page is read, since its ids may come later.
type nameReference struct {
	ids           string
	link, heading ref // what it names; either may be 0
	source        labelSource
}

// readElementID notes an element's id, and where its text starts. Of several with one id, the first counts.
func (p *parser) readElementID(e *element) {
	if !p.attrs.has(attrID) {
		return
	}
	known := len(p.ids)
	if p.readID(attrID); len(p.ids) > known {
		e.id, e.ownID = ref(len(p.ids)), true
		p.idTexts[known].start = len(p.text.bytes)
	}
}

// readLinkName reads the attributes that name the link at hand. Most links with a title have text too, so the
// title is collapsed only once it is needed.
func (p *parser) readLinkName(link *rawLink) {
	link.label(p.attrs.text(attrAriaLabel), byAriaLabel)
	p.referToName(nameReference{link: ref(len(p.links)), source: byLabelledBy})
	link.title = asString(p.attrs.get(attrTitle))
}

// readName offers an element's own name to the link and the heading around it, while those have no text.
func (p *parser) readName(e *element) {
	if !p.attrs.hasAny(1<<attrAriaLabel | 1<<attrAriaLabelledby | 1<<attrTitle) {
		return
	}
	var named nameReference
	if link := p.currentLink(); link != nil && !e.ownLink && link.Start == len(p.text.bytes) {
		named.link, named.source = e.link, byChild
	}
	if e.heading != 0 && p.headings[e.heading-1].Start == len(p.text.bytes) {
		named.heading = e.heading
	}
	if named.link == 0 && named.heading == 0 {
		if e.ownID {
			p.idTexts[e.id-1].offer(p.attrs.text(attrAriaLabel))
		}
	} else if !p.attrs.is(attrAriaHidden, "true") {
		p.offerName(cmp.Or(p.attrs.text(attrAriaLabel), p.attrs.text(attrTitle)), named.source)
		p.referToName(named)
	}
}

func (p *parser) referToName(reference nameReference) {
	if reference.ids = p.attrs.text(attrAriaLabelledby); reference.ids != "" {
		p.references = append(p.references, reference)
	}
}

// offerName gives a name to the link, the heading and the element with an id that the current element is in.
func (p *parser) offerName(name string, source labelSource) {
	e := p.current()
	if link := p.currentLink(); link != nil {
		link.label(name, source)
	}
	p.nameHeading(e.heading, name)
	if e.id != 0 {
		p.idTexts[e.id-1].offer(name)
	}
}

func (t *idText) offer(name string) { t.name = cmp.Or(t.name, name) }

func (p *parser) nameHeading(heading ref, name string) {
	if heading != 0 && p.headings[heading-1].Label == "" {
		p.headings[heading-1].Label = name
	}
}

// resolveNames gives the names that had to wait for the end of the page to the links and headings without text.
func (p *parser) resolveNames() {
	var places map[string]int
	for _, reference := range p.references {
		if places == nil {
			places = make(map[string]int, len(p.ids))
			for place, id := range p.ids {
				places[id] = place
			}
		}
		name := p.referredName(reference.ids, places)
		if reference.link != 0 {
			p.links[reference.link-1].labelIfEmpty(name, reference.source)
		}
		p.nameHeading(reference.heading, name)
	}
	for i := range p.links {
		if link := &p.links[i]; link.Start == link.End {
			link.label(collapse([]byte(link.title)), byTitle)
		}
	}
}

func (l *rawLink) labelIfEmpty(label string, source labelSource) {
	if l.Start == l.End {
		l.label(label, source)
	}
}

// referredName joins what the elements with those ids say.
func (p *parser) referredName(ids string, places map[string]int) string {
	var name []byte
	for id := range strings.FieldsSeq(ids) {
		place, found := places[id]
		if !found || len(name) > maxReferredName {
			continue
		}
		target := &p.idTexts[place]
		if text := bytes.TrimSpace(p.text.bytes[target.start:target.end]); len(text) > 0 {
			name = append(name, clip(text, maxReferredName)...)
		} else {
			name = append(name, clip(target.name, maxReferredName)...)
		}
		name = append(name, ' ')
	}
	return collapse(clip(name, maxReferredName))
}
