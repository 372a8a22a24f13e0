package mention

import (
	"slices"
	"strings"

	"sitegraph/internal/analysis/terms"
)

// This file judges whether a match is a whole name in its sentence, or part of the name of something else, as "bread" is
// in "bread crumbs". It goes by the words on each side.

// A match is a name's place in a block.
type match struct {
	grammar     *grammar
	text        string // of the block
	offset      int    // of the block in the document
	tokens      []token
	words       float64 // how many of the tokens say something
	first, last int
}

func (m *match) name() phrase { return m.tokens[m.first : m.last+1] }

func (m *match) anchor() string { return m.text[m.tokens[m.first].start:m.tokens[m.last].end] }

// nothing stands beyond the ends of a block.
var nothing = &token{word: &word{class: function}}

func (m *match) at(i int) *token {
	if i < 0 || i >= len(m.tokens) {
		return nothing
	}
	return &m.tokens[i]
}

// before returns the nth word before the name, if only spaces and apostrophes lie between them.
func (m *match) before(n int) *token {
	for i := range n {
		if joint := m.at(m.first - i).joint; joint != spaced && joint != elided {
			return nothing
		}
	}
	return m.at(m.first - n)
}

// after returns the nth word after the name, if only spaces and apostrophes lie between them.
func (m *match) after(n int) *token {
	for i := range n {
		if joint := m.at(m.last + 1 + i).joint; joint != spaced && joint != elided && joint != unquoted {
			return nothing
		}
	}
	return m.at(m.last + n)
}

// cutsWord reports whether a match starts or ends inside a word.
func (m *match) cutsWord() bool {
	first, last, next := m.at(m.first), m.at(m.last), m.at(m.last+1)
	return first.joint == glued || first.joint == elided && !m.at(m.first-1).is(function) ||
		next.joint == glued || next.joint == elided && m.grammar.language != "tr" ||
		strings.HasPrefix(m.text[last.end:], "()") || strings.HasPrefix(m.text[last.end:], "- ") ||
		first.start > 0 && strings.ContainsRune("-./#@$\\", rune(m.text[first.start-1]))
}

// bySize returns the first odds for a name of one word, else the second.
func (m *match) bySize(single, longer odds) odds {
	if m.name().isSingle() {
		return single
	}
	return longer
}

// edges judges both ends of a match. Pairs holds the neighbouring words of the site's titles.
func (m *match) edges(pairs *titleWords) odds {
	if pairs.joins(m.before(1), m.at(m.first)) || pairs.joins(m.at(m.last), m.after(1)) {
		return never
	}
	// "Cream of chicken soup" is another thing, where the site has pages on cream. "A bowl of" is not.
	owner := m.before(2)
	isOwned := m.before(1).folded == "of" && owner.isContent() && !owner.is(measure|generic|pointer) && pairs.count(owner.stem) > 0
	return when(isOwned, -1.2) + m.leftEdge() + m.rightEdge()
}

// joins reports whether two words that say something stand side by side in a title.
func (w *titleWords) joins(a, b *token) bool {
	const loose = describing | filler | pointer | verb | measure
	return a.isContent() && b.isContent() && !a.is(loose) && !b.is(loose) && a.script == spacedScript &&
		w.count(terms.Join(a.stem, b.stem)) > 0
}

// pointsToPage reports whether the next word says that the name is that of a page, and is not itself part of a longer
// name, as in "module name".
func (m *match) pointsToPage() bool {
	second := m.after(2)
	return m.after(1).is(pointer) && m.at(m.last+2).joint != glued && (m.grammar.order != headLast || !isNoun(second) || second.is(verbOrNoun))
}

// isProper reports whether a word's capital marks it as part of a name.
func isProper(t *token) bool { return t.shape != lower && t.shape != number && !t.opening }

func (m *match) leftEdge() odds {
	previous := m.before(1)
	switch {
	case m.at(m.first).joint == touching:
		return m.unspacedBefore()
	case previous == nothing:
		return 0
	case previous.taken:
		return -2.5
	case m.grammar.order == headLast:
		return m.englishBefore(previous)
	case previous.is(linker) && previous.folded[0] != 'c' && m.before(2).isContent() && !m.before(2).is(measure|pointer):
		return m.bySize(-2, -0.8)
	case !previous.isContent() || previous.is(measure|pointer|verb):
		return 0
	case isProper(previous):
		return -2.5
	case m.grammar.order == headFirst:
		return -0.2
	}
	return m.bySize(-0.5, -0.2)
}

func (m *match) rightEdge() odds {
	next := m.after(1)
	switch {
	case m.at(m.last+1).joint == touching:
		return m.unspacedAfter()
	case next == nothing || m.pointsToPage():
		return 0
	case next.script == hangul:
		return m.bySize(-2.5, -1.5) // A noun without a particle qualifies the next.
	case next.shape == number || next.shape == identifier:
		return when(m.at(m.last).shape != lower, -3) - 0.5 // a model or a version
	case next.taken:
		return -1.5
	case isProper(next) && next.folded != "i" && (!next.is(function) || m.grammar.language != "de"):
		return when(m.grammar.language != "de", never) - 2
	case m.grammar.order == headLast:
		return m.englishAfter(next)
	case m.grammar.order == headFirst:
		return m.headFirstAfter(next)
	case !next.isContent() || m.grammar.order == closedUp:
		return 0
	}
	return m.bySize(-0.5, -0.2)
}

// headFirstAfter judges the word after a name in a language where that word may narrow it, as in "pan rallado".
func (m *match) headFirstAfter(next *token) odds {
	switch {
	case next.is(linker) && m.after(2).isContent():
		return m.bySize(-3, when(next.folded[0] == 'd', -1.2)-1.2)
	case !next.isContent() || next.is(verb|describing) || strings.HasSuffix(next.folded, "ment") || strings.HasSuffix(next.folded, "mente"):
		return 0
	case m.after(2).is(determiner):
		return -0.3 // a verb with its object
	}
	return m.bySize(-2.5, -1.5)
}

func (m *match) englishBefore(previous *token) odds {
	first := m.at(m.first)
	switch {
	case previous.is(subject) && !previous.is(determiner|measure) || previous.folded == "to" && first.is(verb|verbOrNoun|homonym):
		return when(!first.isPlural(), m.bySize(-3, -1)) // the name is used as a verb
	case slices.Contains([]string{"this", "these", "following", "same", "such", "other"}, previous.folded):
		return -1.2 // The source means a thing of its own, or any of the kind.
	case previous.possessive:
		return -0.8
	case previous.joint == glued && !previous.is(measure|function|describing) && previous.shape != number:
		return m.bySize(-2.5, -1.5) // "gluten-free"
	case !previous.isContent() || previous.is(measure) || previous.shape == identifier && previous.folded[0] <= '9':
		return 0
	case previous.is(defining):
		return -3
	case previous.is(describing):
		return m.bySize(-0.3, -0.1)
	case previous.is(pointer):
		return -0.5
	case isProper(previous):
		return -3.5
	case previous.is(verb) || m.before(2).is(subject) || previous.adverb:
		return 0
	case previous.is(verbOrNoun):
		return when(!previous.opening && !previous.isPlural() && !isConjunction(m.before(2)), -1.5)
	case previous.participle:
		return m.bySize(-0.6, -0.2)
	case m.before(2).isContent() && m.before(2).isPlural() && !m.before(2).is(measure|verb|verbOrNoun) && !previous.isPlural():
		return m.bySize(-2, -1.2) // a verb after its subject
	case previous.hasEnding("ed", "ing", "ful", "ous", "able", "ible", "less", "est"):
		return m.bySize(-2, -1)
	}
	return m.bySize(-3.5, -2.8)
}

func (m *match) englishAfter(next *token) odds {
	last, second := m.at(m.last), m.after(2)
	hasObject := second.is(determiner) || second.shape == number || second.is(describing) && m.after(3).isContent()
	isOne := isIndefinite(m.before(1)) || isIndefinite(m.before(2)) && m.before(1).is(describing)
	switch {
	case last.isPlural() && last.is(verb|verbOrNoun) && (next.is(determiner) || next.hasEnding("ing")):
		return -3 // "the platform supports it"
	case next.is(determiner) && !next.is(subject) && !last.isPlural():
		return m.bySize(when(!m.before(1).isContent() && !m.before(1).is(determiner), -2.5), -0.3) // "toast the bread"
	case next.folded == "of":
		return when(isProper(second) && !last.isPlural(), -2) + m.bySize(-1.5, -1)
	case isConjunction(next) && !last.isPlural() && second.isContent() && isNoun(m.after(3)):
		return m.bySize(-1.5, -0.7) // "chicken or beef stock"
	case m.at(m.last+2).joint == glued:
		return -2
	case next.folded == "from" && (second.is(determiner) || second.taken):
		return -0.6 // It may be another maker's.
	case !next.isContent() || next.adverb || next.is(irregular):
		return 0
	case next.is(verb):
		return when(!next.isPlural() && !last.isPlural() && !hasObject, -1.5) // It would agree, if it were the verb.
	case isOne && next.isPlural():
		return -0.2 // After "a", a word in -s can only be a verb.
	case next.is(verbOrNoun) && (hasObject || next.isPlural() != last.isPlural() && (second != nothing || last.isPlural())):
		return when(!hasObject && !last.isPlural(), m.bySize(-1.5, -0.6))
	case next.endsInEd || next.participle && !next.is(homonym):
		return when(isNoun(second), -2) - 0.2
	case next.is(describing) && !isNoun(second):
		return -0.3
	case hasObject && next.isPlural() != last.isPlural():
		return -0.4 // a verb with its object
	case last.isPlural():
		return m.bySize(-2, -1)
	}
	return never
}

func (w *word) hasEnding(endings ...string) bool {
	const shortestStem = 3
	for _, ending := range endings {
		if len(w.folded) >= shortestStem+len(ending) && strings.HasSuffix(w.folded, ending) {
			return true
		}
	}
	return false
}

func isIndefinite(t *token) bool {
	return t.folded == "a" || t.folded == "an" || t.folded == "each" || t.folded == "every" || t.folded == "one"
}

func isConjunction(t *token) bool {
	return t.folded == "and" || t.folded == "or" || t.folded == "then" || t.folded == "to"
}

// isNoun reports whether nothing speaks against an English word being a noun.
func isNoun(t *token) bool {
	return t.isContent() && !t.is(verb|describing) && !t.adverb && !t.endsInEd
}

// isFormOfVerb reports whether an English word is the participle of a verb that the lexicon has.
func (g *grammar) isFormOfVerb(folded string) bool {
	for _, ending := range []string{"ing", "ed"} {
		if rest, found := strings.CutSuffix(folded, ending); found && len(rest) > 1 {
			return (g.classes[rest]|g.classes[rest+"e"]|g.classes[rest[:len(rest)-1]]|g.classes[rest[:len(rest)-1]+"y"])&(verb|verbOrNoun) != 0
		}
	}
	return false
}
