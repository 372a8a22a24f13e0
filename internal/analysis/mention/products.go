package mention

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sitegraph/internal/site"
)

// This file tells a product's name from the common noun that it is made of, as "Trail Runner" from "every trail runner".

var (
	// quantifiers speak of a whole kind. "Each" is not one, since a shop says it of its own goods.
	quantifiers = strings.Fields("every any many most chaque cualquier qualquer ogni qualsiasi elke iedere")
	// ownersWords say that the shop means its own product, however it writes the name.
	ownersWords = strings.Fields("our notre nos nuestro nuestra nuestros nuestras nostro nostra nostri nostre nosso nossa ons onze")
	// fusedArticles are German prepositions with an article in them.
	fusedArticles = strings.Fields("am beim im ins vom zum zur")
)

// capitalisesName reports whether a page's sentences write a name of several words with its capitals, and never without.
func capitalisesName(document *site.Document, name string) bool {
	_, rest, _ := strings.Cut(name, " ")
	if rest == strings.ToLower(rest) || strings.Contains(document.Text, strings.ToLower(name)) {
		return false
	}
	for i, block := range document.Blocks {
		before, after, found := strings.Cut(document.BlockText(i), " "+name)
		previous, _ := utf8.DecodeLastRuneInString(before)
		if found && block.IsCopy() && block.Heading == 0 && unicode.IsLower(previous) && strings.Contains(after, ".") {
			return true
		}
	}
	return false
}

// follows reports whether one of the words leads to the name, with at most an adjective between them.
func (m *match) follows(words []string) bool {
	return slices.Contains(words, m.before(1).folded) || m.before(1).is(describing) && slices.Contains(words, m.before(2).folded)
}

// isCommonNoun reports whether words in lower case mean a kind of thing or person, and not the product of that name.
func (t *trial) isCommonNoun() bool {
	if t.targetType != site.Product || t.has(byKeyword) || t.shape == lower || t.grammar.language == "de" ||
		!t.name().every(func(w *token) bool { return w.shape == lower || w.opening }) {
		return false
	}
	return t.follows(quantifiers) || t.has(asBrand) && !t.follows(ownersWords)
}

// isWholeGermanProduct reports whether a word after an article is a product's whole title. German closes up its
// compounds, so even a short noun is no part of a longer name.
func (t *trial) isWholeGermanProduct() bool {
	return t.grammar.language == "de" && t.targetType == site.Product && t.has(byTitle) && !t.at(t.first).is(homonym) &&
		(t.before(1).is(determiner) || t.follows(fusedArticles))
}
