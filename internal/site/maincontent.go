package site

import (
	"iter"
	"strings"
)

// MainContent yields the text of each block that is the page's own, rather than part of its navigation, header,
// footer or asides. Where main or article elements mark the content, only their text counts.
func (d *Document) MainContent() iter.Seq[string] {
	return func(yield func(string) bool) {
		marked := d.marksMainContent()
		for i, block := range d.Blocks {
			if block.Region != Content || marked && !block.Main {
				continue
			}
			if text := strings.TrimSpace(d.BlockText(i)); text != "" && !yield(text) {
				return
			}
		}
	}
}

// marksMainContent asks for the h1 or most of the text, since some pages use article only for teasers.
func (d *Document) marksMainContent() bool {
	inside, outside := 0, 0
	for i, block := range d.Blocks {
		switch {
		case block.Main && block.Heading == 1:
			return true
		case block.Region != Content:
		case block.Main:
			inside += d.BlockEnd(i) - block.Start
		default:
			outside += d.BlockEnd(i) - block.Start
		}
	}
	return inside > outside
}
