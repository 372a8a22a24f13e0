package copytext

import (
	"strings"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
)

// This file finds teasers by their text, which repeats the opening of the page that was just linked.

// An opening holds the keys of how a page's first paragraphs start. There are two, since the first may be a byline.
type opening [2]terms.Key

// startKey returns the key of a text's first words, or 0 if they are too few to tell it by.
func startKey(text string) terms.Key {
	const telling = 50 // bytes
	if len(text) < telling {
		return 0
	}
	return terms.KeyOf(text[:telling])
}

// add notes a block of the page's copy, if there is room for it.
func (o *opening) add(document *site.Document, block int) {
	for i := range o {
		if o[i] == 0 && document.Blocks[block].Heading == 0 {
			o[i] = startKey(document.BlockText(block))
			return
		}
	}
}

func (o *opening) starts(text string) bool {
	key := startKey(text)
	return key != 0 && (key == o[0] || key == o[1])
}

// openingOf returns a page's opening, or nil if the reader has none.
func (r *Reader) openingOf(id site.PageID) *opening {
	if first := len(opening{}) * int(id); first < len(r.openings) {
		return (*opening)(r.openings[first:])
	}
	return nil
}

// markExcerpts marks the blocks that repeat another page's opening, after a link to it that starts a block.
func (r *Reader) markExcerpts(marks []bool, document *site.Document, leads []lead) {
	const reach = 3 // blocks, since a date and an author may stand between
	for _, lead := range leads {
		o, title := r.openingOf(lead.to), lead.block
		if o == nil || *o == (opening{}) {
			continue
		}
		if end := document.BlockEnd(title); lead.End < end && o.starts(strings.TrimLeft(document.Text[lead.End:end], " :-–—")) {
			marks[title] = true
		}
		for next := title + 1; next <= title+reach && next < len(document.Blocks) && document.Blocks[next].Heading == 0; next++ {
			marks[next] = marks[next] || o.starts(document.BlockText(next))
		}
	}
}
