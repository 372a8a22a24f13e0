package mention

import (
	"strings"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/site"
)

// This file judges whether the words mean something of the source's own, which no other page is about.

// localOdds weighs the signs of that. They don't count against the owner's keywords, or a page that is cited.
func (t *trial) localOdds(r *reader) odds {
	if t.isSold() || t.has(byQuery) || t.isCited() {
		return 0
	}
	total := when(r.isMadeHere(t), -3)
	if t.targetType != site.PlainPage {
		return total // An article or a product is worth a link from a section on its subject.
	}
	return total + when(r.headed[t.name().key()], -2.5) + when(t.isIntroduced() || t.isNarrowed(), -2)
}

// subheadings returns the text of the headings below the first level in a page's copy.
func subheadings(document *site.Document) (texts []string) {
	for _, heading := range document.Headings {
		if block := document.BlockFrom(heading.Start + 1); heading.Level > 1 && block > 0 && document.Blocks[block-1].IsCopy() {
			texts = append(texts, document.Text[heading.Start:heading.End])
		}
	}
	return texts
}

// namesIn returns the keys of the names that headings have, also as part of a longer one.
func (r *reader) namesIn(headings []string) map[key]bool {
	names := map[key]bool{}
	for _, heading := range headings {
		words := phrase(r.split(r.grammar, relevance.BareHeading(heading)))
		for first := range words {
			for last := first; last < len(words) && r.names.lengthsFrom(words[first].stem)>>(last-first+1) != 0; last++ {
				names[words[first:last+1].key()] = true
			}
		}
	}
	return names
}

// isIntroduced reports whether the sentence announces things that the page goes on to list, as "there are several
// filters" does.
func (m *match) isIntroduced() bool {
	const longestAmount = 3 // "a number of"
	for n := 1; n <= longestAmount+1 && m.at(m.last).isPlural(); n++ {
		if lead := m.before(n + 1).folded; m.before(n).folded == "are" && (lead == "there" || lead == "here") {
			return true
		}
	}
	return false
}

// isNarrowed reports whether the sentence picks out a few of the kind, as "the filters in this module" does.
func (m *match) isNarrowed() bool {
	if m.before(1).folded != "the" || !m.at(m.last).isPlural() {
		return false
	}
	next := m.after(1).folded
	return next == "below" || next == "above" || next == "in" && m.after(2).is(determiner)
}

// isMadeHere reports whether the words refer back to a part of the source's subject. "The pie crust" does so in a
// recipe for a pie that has spoken of a crust, and has not listed pie crust as an ingredient. The first mention decides.
func (r *reader) isMadeHere(t *trial) bool {
	name := t.name()
	if made, known := r.madeHere[name.key()]; known {
		return made
	}
	made := false
	if r.grammar.order == headLast && len(name) > 1 && t.before(1).folded == "the" && r.title.has(&name[0]) {
		earlier := strings.ToLower(r.document.Text[:t.offset+name[0].start])
		made = strings.Contains(earlier, " "+name[len(name)-1].folded) && !strings.Contains(earlier, strings.ToLower(t.anchor()))
	}
	r.madeHere[name.key()] = made
	return made
}

// isCaption reports whether the block is the title of a note or a box: a few words with no full stop, over a paragraph
// of sentences.
func (t *trial) isCaption(document *site.Document, block int) bool {
	const mostWords = 6
	if len(t.tokens) > mostWords || t.tokens[0].shape != capitalised || t.tokens[0].is(verb|verbOrNoun) || !t.isOpenEnded() ||
		block+1 == len(document.Blocks) {
		return false
	}
	isParagraph := document.Blocks[block].Kind == site.Paragraph && document.Blocks[block+1].Kind == site.Paragraph
	next := strings.TrimSpace(document.BlockText(block + 1))
	return isParagraph && (strings.HasSuffix(next, ".") || strings.HasSuffix(next, ":"))
}
