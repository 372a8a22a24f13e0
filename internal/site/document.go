package site

import (
	"strings"
	"unicode/utf8"
)

// Document is the bulky part of a page: its text, and what its links say. It is stored packed, and read only
// for the pages that a question is about.
type Document struct {
	Text   string       // what a reader sees, white space collapsed
	Blocks []Block      // in order; each runs to the start of the next
	Links  []LinkDetail // one for each of the page's links, in their order
	IDs    []string     // what a fragment can name
}

// Block is a stretch of a Document's text, such as a paragraph or a cell.
type Block struct {
	Start   int // a byte offset into the text
	Region  Region
	Heading uint8 // 1 to 6 in a heading, else 0
}

// LinkDetail is what a link says.
type LinkDetail struct {
	Start, End    int    // its text, as byte offsets into the Document's; equal where it has none
	Label         string // stands in where it has no text: its image's alt, else its aria-label
	Fragment      string // without the #
	Rel, Hreflang string
}

// contextLength is how many characters of text are given on each side of a link.
const contextLength = 100

// Anchor returns the text of link i.
func (d *Document) Anchor(i int) string {
	link := &d.Links[i]
	if text := strings.TrimSpace(d.Text[link.Start:link.End]); text != "" {
		return text
	}
	return link.Label
}

// Context returns the text on each side of link i.
func (d *Document) Context(i int) (before, after string) {
	link := &d.Links[i]
	from, to := link.Start, link.End
	for range contextLength {
		_, back := utf8.DecodeLastRuneInString(d.Text[:from])
		_, forth := utf8.DecodeRuneInString(d.Text[to:])
		from, to = from-back, to+forth
	}
	return d.Text[from:link.Start], d.Text[link.End:to]
}
