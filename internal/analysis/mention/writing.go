package mention

import (
	"slices"
	"strings"

	"sitegraph/internal/site"
)

// This file judges a match by how it is written: its endings, capitals and quotation marks, and its kind of block.

// formOdds weighs how the words differ from the name. A shared stem is not enough: "baking salmon" is no baked salmon.
func (t *trial) formOdds(prefixed bool) odds {
	written := t.name().spelling()
	switch {
	case written.exact != t.spelling.exact && t.at(t.last).possessive:
		return when(t.shape != capitalised || t.has(asCommonNoun), never) - 1.5
	case written.exact == t.spelling.exact:
		return 0
	case t.addsPossessive():
		return never
	case t.standsForPage() && t.after(1).folded == "module":
		return never // A module's name is never inflected, so this is a kind of module.
	case prefixed:
		return -0.1
	case written.singular == t.spelling.singular && !t.has(ofPage):
		return -0.5
	case written.singular == t.spelling.singular:
		return t.bySize(when(t.targetType == site.Category, -1.2)-0.5, -0.1) // "the tent" is one tent
	case t.has(asVerb) || pluralEndings[t.grammar.language] == nil:
		return -0.2
	}
	return t.bySize(never, -2.5)
}

// addsPossessive reports whether the words are the name but for a possessive, as "the cook's books" is of "cook books".
func (t *trial) addsPossessive() bool {
	plain := slices.Clone(t.name())
	for i := range plain {
		plain[i].possessive = false
	}
	return plain.spelling().exact == t.spelling.exact
}

// An English word in -ing is a verb after one of the leads, or before one of the particles.
var (
	verbLeads     = strings.Fields("always never still already not by when while")
	verbParticles = strings.Fields("out off up down")
)

func (m *match) isParticiple() bool {
	return m.first == m.last && m.at(m.first).hasEnding("ing") &&
		(slices.Contains(verbLeads, m.before(1).folded) || slices.Contains(verbParticles, m.after(1).folded))
}

// isCited reports whether the sentence treats the words as the name of a page.
func (t *trial) isCited() bool {
	first := t.at(t.first)
	lead := t.before(1)
	if lead.folded == "the" {
		lead = t.before(2)
	}
	isTitled := first.shape == capitalised && t.shape == capitalised && !first.opening && t.grammar.language != "de" &&
		!t.siteWords[first.stem] && (t.name().every(func(w *token) bool { return w.shape != lower || w.is(function) }) || t.isPart() && !t.has(byLink) || first.class != 0)
	return lead.folded == "see" || t.pointsToPage() || !t.name().isSingle() && (t.isQuoted() || isTitled)
}

func (m *match) isQuoted() bool {
	before := m.text[:m.at(m.first).start]
	return strings.HasSuffix(before, "“") || strings.HasSuffix(before, "«")
}

// caseOdds weighs capitals and code, which tell "Turkey" from "turkey" and the module "time" from the word.
func (t *trial) caseOdds() odds {
	first := t.at(t.first)
	switch {
	case t.has(asCode) && !t.has(byKeyword) && t.length == 1 && !t.pointsToPage():
		return -4
	case t.shape == capitals && first.shape != capitals && t.has(byTitle) && !t.has(byKeyword):
		return t.bySize(-4, -2.5) * when(t.targetType == site.PlainPage, 1) // a command, as against a shouted headline
	case t.isCommonNoun():
		return -4
	case t.has(asProperNoun) && first.shape == lower:
		return -3
	case t.has(asCommonNoun) && first.is(homonym) && isProper(first) && t.grammar.language != "de":
		return -3
	case t.shape == lower && isProper(first) && t.siteWords[first.stem] && !t.has(ofPage&^byListing):
		return -3 // Authors link a handle such as "acme-users", and these are Acme users.
	case t.isCited():
		return 1 + when(t.isPart() && !t.isQuoted(), 1)
	case t.isParticiple() && t.targetType == site.PlainPage:
		return when(!t.has(byKeyword|byQuery), -3)
	case first.hasEnding("ing") && t.targetType == site.PlainPage && !t.has(byKeyword|byQuery) && !t.before(1).is(determiner|describing):
		return when(first.participle || t.at(t.last).is(generic), -1) // what one does, as in "writing code"
	}
	return 0
}

// settingOdds weighs the block that the words are in. A line of a few words that is no list item is mostly a label.
func (t *trial) settingOdds(document *site.Document, i int) odds {
	block := &document.Blocks[i]
	others := t.words - t.name().words()
	isLabel := t.first == 0 && strings.HasPrefix(t.text[t.at(t.last).end:], ":")
	switch {
	case others < 1 && (isLabel || block.Kind != site.ListItem && block.Kind != site.UnknownKind):
		return -2.5
	case block.Kind != site.ListItem && t.isHeadline():
		return -2.5
	case t.isCaption(document, i):
		return -4
	case isLabel:
		return -1
	case block.Kind == site.Cell:
		return -0.7
	}
	return when(others < 3, -0.2)
}

// isOpenEnded reports whether no punctuation closes the block.
func (m *match) isOpenEnded() bool {
	return strings.TrimSpace(m.text[m.tokens[len(m.tokens)-1].end:]) == ""
}

// isHeadline reports whether the block is written as a heading is, though it is not marked as one.
func (t *trial) isHeadline() bool {
	return t.isOpenEnded() && len(t.tokens) > len(t.name())+1 && phrase(t.tokens).every(func(w *token) bool { return w.shape != lower || w.is(function) })
}
