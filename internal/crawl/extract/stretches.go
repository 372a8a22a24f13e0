package extract

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"sitegraph/internal/site"
)

// A position counts what the parser has read so far. An element's content is what lies between two positions.
type position struct{ text, links, headings, containers int32 }

func (p *parser) position() position {
	return position{int32(len(p.text.bytes)), int32(len(p.links)), int32(len(p.headings)), p.containers}
}

// A stretch is the content of an element that is not plain copy. What an element is shows only once it is closed, so
// stretches are gathered in the order of their ends, and applied to the blocks and links afterwards.
type stretch struct {
	marking    marking
	from, to   position
	inline     bool
	seam       bool
	presenting ref // of a teaser that is known by its shape: the link to the page that it presents
}

const (
	maxTeaserBytes = 800
	maxCardLinks   = 8
)

// closeStretch notes the content of an element that ends here, if it is more than plain copy.
func (p *parser) closeStretch(e *element) {
	if int(e.start.text) == len(p.text.bytes) && int(e.start.links) == len(p.links) {
		return
	}
	s := stretch{marking: e.marking, from: e.start, to: p.position(), inline: !e.tag.is(block)}
	if e.markedByID && p.isManualSection(s) {
		s.marking = unmarked
	}
	if s.marking == unmarked && e.tag.is(grouping) && e.region == site.Content {
		if s.marking, s.presenting = p.markingByShape(e, s); s.marking == unmarked {
			p.noteCard(e, s)
		}
	}
	switch {
	case s.marking == unmarked || s.marking == asCopy:
	case s.marking == asBarred || s.inline && s.from.headings == s.to.headings && s.to.containers == s.from.containers || !p.wrapsPage(s):
		p.stretches = append(p.stretches, s)
	}
}

// noteSeams notes the two edges of an inline element in the copy, as barred stretches without length.
func (p *parser) noteSeams(e *element) {
	if e.tag.is(block) || e.region != site.Content || e.marking != unmarked || e.link != 0 || e.heading != 0 || e.code || e.inert {
		return
	}
	switch e.tag.atom {
	case atom.Ruby, atom.Rb, atom.Rt, atom.Rp, atom.Rtc: // Readings annotate the letters of a word, which stays one word to link.
		return
	}
	for _, edge := range [...]position{e.start, p.position()} {
		p.stretches = append(p.stretches, stretch{marking: asBarred, from: edge, to: edge, seam: true})
	}
}

// wrapsPage recognises a wrapper whose name describes the layout, such as content-sidebar-wrap.
func (p *parser) wrapsPage(s stretch) bool {
	const mostHeadings = 4 // keeps the cost of nested elements low
	headings := p.headings[s.from.headings:min(s.to.headings, s.from.headings+mostHeadings)]
	return s.to.containers > s.from.containers && s.marking != asTeaser && s.marking != asComments ||
		slices.ContainsFunc(headings, func(h site.Heading) bool { return h.Level == 1 })
}

// isManualSection recognises a section whose heading has a permalink, and so was written by the author.
func (p *parser) isManualSection(s stretch) bool {
	if s.from.headings == s.to.headings {
		return false
	}
	heading := p.headings[s.from.headings]
	return slices.ContainsFunc(p.links[s.from.links:min(s.to.links, s.from.links+2)], func(link rawLink) bool {
		return strings.HasPrefix(link.href, "#") && heading.Start <= link.Start && link.End <= heading.End
	})
}

// markingByShape recognises comments and teasers in markup that does not name them.
func (p *parser) markingByShape(e *element, s stretch) (marking, ref) {
	headings := p.headings[s.from.headings:s.to.headings]
	if len(headings) > 0 && headings[0].Level > 1 && headings[0].Start == int(s.from.text) && headings[0].End < int(s.to.text) {
		kind := kindOfSection(asString(clip(p.textOf(headings[0].Start, headings[0].End), maxTeaserBytes)))
		if (kind == maybeComments || kind == comments) && !p.isManualSection(s) {
			return asComments, 0
		}
	}
	// An archive may show whole posts, each as an article under a linked title.
	isCard := len(headings) <= 1 && s.to.text-s.from.text <= maxTeaserBytes && s.to.links-s.from.links <= maxCardLinks
	if !isCard && e.tag.atom != atom.Article {
		return unmarked, 0
	}
	pictured := ""
	for i := s.from.links; i < min(s.to.links, s.from.links+maxCardLinks); i++ {
		link := &p.links[i]
		if link.Kind != site.Anchor || strings.HasPrefix(link.href, "#") {
			continue
		}
		isTitle := len(headings) > 0 && headings[0].Level > 1 && link.Start < link.End && link.Start <= headings[0].Start+1 && link.End >= headings[0].End
		if isTitle || isCard && (link.href == pictured && link.Start < link.End ||
			link.End == int(s.to.text) && link.End-link.Start < 25 && link.Start > int(s.from.text)+1 && readMore.Match(p.textOf(link.Start, link.End))) {
			return asTeaser, ref(i + 1)
		} else if link.Flags.Has(site.HasImage) && link.Start == link.End {
			pictured = link.href
		}
	}
	return unmarked, 0
}

var readMore = regexp.MustCompile(`(?i)^(read more|continue reading|weiterlesen|lire la suite|leer más|leggi tutto|lees meer)\W*$`)

func (p *parser) textOf(start, end int) []byte {
	return skipSpaces(p.text.bytes[start:max(start, end)])
}

// kindOfBlock returns the kind of the text that stands directly in an element, or in inline elements within it.
func kindOfBlock(t *tag, outer site.BlockKind) site.BlockKind {
	switch t.atom {
	case atom.P, atom.Figure, atom.Figcaption, atom.Blockquote:
		return site.Paragraph
	case atom.Li, atom.Dd:
		return site.ListItem
	case atom.Td, atom.Th:
		return site.Cell
	}
	if t.is(block) {
		return site.Division
	}
	return outer
}

// applyStretches marks the blocks and links that the stretches cover. Each is marked once, by the outermost stretch,
// but comments are found also inside others.
func (b *builder) applyStretches(p *parser) {
	outer := position{text: int32(len(p.text.bytes)), links: int32(len(p.links))}
	comments := outer
	for _, s := range slices.Backward(p.stretches) {
		switch {
		case s.seam:
			b.addSeam(int(s.from.text))
		case s.marking == asBarred:
			b.bar(int(s.from.text), int(s.to.text))
		case s.inline && s.marking != asHidden && s.from.links == s.to.links: // a styled word, such as a menu's name in a manual
		case s.marking == asComments && !s.inline:
			if s.to.text <= comments.text && s.to.links <= comments.links {
				b.markComments(p, s)
				comments = s.from
			}
		case s.to.text <= outer.text && s.to.links <= outer.links && !b.presentsItself(p, s):
			b.markPart(p, s)
			if s.marking == asTags && s.to.links > s.from.links && p.links[s.from.links].Region == site.Content {
				b.Document.Markup.Tagged = true
			}
			outer = s.from
		}
	}
	b.markCards(p)
}

// presentsItself recognises a post whose title links to its own URL, which is shaped like a teaser.
func (b *builder) presentsItself(p *parser, s stretch) bool {
	if s.presenting == 0 {
		return false
	}
	url, _, err := b.urls.resolve(p.links[s.presenting-1].href)
	return err != nil || url == b.url
}

func (b *builder) markComments(p *parser, s stretch) {
	blocks := b.blocksIn(s)
	for i := range blocks {
		blocks[i].Region = site.Comments
	}
	for i := s.from.links; i < s.to.links; i++ {
		p.links[i].Region = site.Comments
	}
}

func (b *builder) markPart(p *parser, s stretch) {
	for i := s.from.links; i < s.to.links; i++ {
		p.links[i].Editorial = false
	}
	if s.inline && s.from.headings == s.to.headings {
		b.bar(int(s.from.text), int(s.to.text))
		return
	}
	part := site.Template
	switch s.marking {
	case asTeaser:
		part = site.Teaser
	case asHidden:
		part = site.Hidden
	}
	blocks := b.blocksIn(s)
	for i := range blocks {
		blocks[i].Part = part
	}
}

func (b *builder) blocksIn(s stretch) []site.Block {
	doc := &b.Document
	return doc.Blocks[doc.BlockFrom(int(s.from.text)):doc.BlockFrom(int(s.to.text))]
}

// bar notes text that can't take a link.
func (b *builder) bar(start, end int) {
	if start < end && b.Document.Text[start] == ' ' {
		start++
	}
	if start < end {
		b.Document.Barred = append(b.Document.Barred, site.Span{Start: start, End: end})
	}
}

// addSeam notes a place that a link can't cross, unless a block starts or ends there anyway.
func (b *builder) addSeam(at int) {
	doc := &b.Document
	next := doc.BlockFrom(at)
	if at == len(doc.Text) || next < len(doc.Blocks) && strings.TrimLeft(doc.Text[at:doc.Blocks[next].Start], " ") == "" {
		return
	}
	doc.Barred = append(doc.Barred, site.Span{Start: at, End: at})
}

// mergeSpans sorts spans, and joins those that overlap.
func mergeSpans(spans []site.Span) []site.Span {
	slices.SortFunc(spans, func(a, b site.Span) int { return a.Start - b.Start })
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.Start <= merged[last].End {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}
