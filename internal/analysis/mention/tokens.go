package mention

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"sitegraph/internal/analysis/terms"
)

// key stands for a word or a phrase.
type key = terms.Key

// joint is what parts a token from the one before it.
type joint uint8

const (
	broken   joint = iota // punctuation, which no name spans
	unquoted              // a closing quotation mark and a space, which no name spans either
	comma                 // a name may span it, as in "Salt, Fat and Acid"
	spaced                // a space
	touching              // nothing, in a script without spaces
	elided                // an apostrophe, as in "l'huile"
	glued                 // they make one word, as in "os.path" and "e-mail"
)

func jointOf(gap string) joint {
	switch gap {
	case "", "・", "\u200b", "\u200c":
		return touching
	case " ", "\u00a0", "\u202f", "® ", "™ ":
		return spaced
	case "” ", "» ":
		return unquoted
	case ", ":
		return comma
	case "'", "’":
		return elided
	case ".", "-", "‐", "‑", "–", "/", "\\", ":", "::", "@", "&", "=", "־":
		return glued
	}
	return broken
}

// shape is how a word is written.
type shape uint8

const (
	lower shape = iota // also in a script without capitals
	capitalised
	capitals   // throughout
	identifier // as "max_rows", "QuerySet" and "K2" are
	number
)

func shapeOf(written string) shape {
	var letters, uppers, others int
	for _, r := range written {
		switch {
		case unicode.IsUpper(r):
			letters, uppers = letters+1, uppers+1
		case unicode.IsLetter(r):
			letters++
		case unicode.IsDigit(r) || r == '_':
			others++
		}
	}
	first, _ := utf8.DecodeRuneInString(written)
	switch {
	case letters == 0:
		return number
	case others == 0 && uppers == 0:
		return lower
	case others == 0 && uppers == 1 && unicode.IsUpper(first):
		return capitalised
	case others == 0 && uppers == letters:
		return capitals
	}
	return identifier
}

// A word is what is known of a written word wherever it stands. In a script without spaces it is one character.
type word struct {
	folded   string
	stem     key
	singular key
	bare     []key // its stems without the prefixes that Arabic and Hebrew write for "and", "in" and the like
	class    class
	shape    shape
	script   script

	// The edges of a match ask these of its neighbours again and again.
	plural, adverb, endsInEd, participle bool
}

func newWord(g *grammar, written string) *word {
	folded := terms.Fold(written)
	singular := g.singular(folded)
	w := &word{
		folded: folded, stem: terms.KeyOf(g.stem(written)), singular: terms.KeyOf(singular),
		class: g.classOf(folded, singular), shape: shapeOf(written), script: scriptOf(written),
	}
	w.participle = g.isFormOfVerb(folded)
	w.plural = strings.HasSuffix(folded, "s") && w.singular != terms.KeyOf(folded)
	w.adverb, w.endsInEd = w.hasEnding("ly") && !w.hasEnding("ply", "mily", "lly") || w.hasEnding("ally", "ully"), w.hasEnding("ed")
	for _, bare := range withoutPrefixes(folded) {
		w.bare = append(w.bare, terms.KeyOf(g.stem(bare)))
	}
	return w
}

func (w *word) is(c class) bool { return w.class&c != 0 }

// isContent reports whether a word says something about a subject.
func (w *word) isContent() bool { return !w.is(function) && w.shape != number }

func (w *word) isPlural() bool { return w.plural }

// A token is a word in its place.
type token struct {
	*word
	start, end int
	joint      joint
	opening    bool // it is the first of its sentence
	possessive bool // it takes in an English 's
	taken      bool // it is in a link or in code
}

// A tokenizer remembers the words that it has met. It is for one goroutine.
type tokenizer struct {
	vocabularies map[*grammar]*terms.Vocabulary[*word]
	buffer       []token

	written []string // each token's word, until they are looked up together
	words   []*word
}

var tokenizers = sync.Pool{New: func() any { return &tokenizer{vocabularies: map[*grammar]*terms.Vocabulary[*word]{}} }}

// split returns the tokens of a text.
func (t *tokenizer) split(g *grammar, text string) []token { return t.splitInto(nil, g, text) }

// splitInto is like split, but reuses the memory of some tokens.
func (t *tokenizer) splitInto(tokens []token, g *grammar, text string) []token {
	vocabulary := t.vocabularies[g]
	if vocabulary == nil {
		vocabulary = terms.NewVocabulary(func(written string) *word { return newWord(g, strings.Clone(written)) })
		t.vocabularies[g] = vocabulary
	}
	tokens = t.cut(tokens[:0], g, text)
	t.words = vocabulary.AppendValues(t.words[:0], t.written)
	for i, w := range t.words {
		tokens[i].word = w
	}
	return tokens
}

// cut appends the tokens of a text without their words, and lists how those are written.
func (t *tokenizer) cut(tokens []token, g *grammar, text string) []token {
	last := 0
	t.written = t.written[:0]
	for start, end := range terms.Units(text) {
		gap := text[min(last, start):start]
		if end < len(text) && (text[end] == '+' || text[end] == '#') {
			end += len(signAfter(text[end:]))
		}
		if text[start:end] == "s" && len(tokens) > 0 && g.language == "en" && jointOf(gap) == elided {
			previous := &tokens[len(tokens)-1]
			previous.end, previous.possessive, last = end, true, end
			continue
		}
		if len(tokens) > 0 && gap == " & " {
			tokens, t.written, gap = append(tokens, token{start: last + 1, end: last + 2, joint: spaced}), append(t.written, g.and), " "
		}
		next := token{start: start, end: end, opening: true}
		if len(tokens) > 0 && gap == " " {
			next.joint, next.opening = spaced, false
		} else if len(tokens) > 0 {
			next.joint = jointOf(gap)
			next.opening = next.joint == broken && strings.ContainsAny(gap, ".!?:。！？")
		}
		tokens, t.written, last = append(tokens, next), append(t.written, text[start:end]), end
	}
	return tokens
}

// signAfter returns the sign that belongs to the word before a text, as in "C++" and "C#".
func signAfter(text string) string {
	rest := strings.TrimLeft(text, "+#")
	if next, _ := utf8.DecodeRuneInString(rest); unicode.IsLetter(next) || unicode.IsDigit(next) {
		return ""
	}
	return text[:len(text)-len(rest)]
}

// A phrase is a run of tokens.
type phrase []token

func startKey(stem key) key { return terms.Join(terms.EmptyKey, stem) }

// extendKey returns the key of a phrase with one more token. Hyphens and spaces give the same key.
func extendKey(k key, t *token) key {
	if t.joint == comma {
		k = terms.Join(k, ',')
	}
	return terms.Join(k, t.stem)
}

// key returns what a phrase is looked up by, which is the same for all its inflections.
func (p phrase) key() key {
	k := startKey(p[0].stem)
	for i := 1; i < len(p); i++ {
		k = extendKey(k, &p[i])
	}
	return k
}

// A spelling holds short hashes of a phrase: as it is written, case and accents aside, and in the singular.
type spelling struct{ exact, singular uint32 }

func (p phrase) spelling() spelling {
	exact, singular := terms.EmptyKey, terms.EmptyKey
	for _, t := range p {
		exact, singular = terms.Join(exact, terms.KeyOf(t.folded)), terms.Join(singular, t.singular)
		if t.possessive {
			exact = terms.Join(exact, '\'')
		}
	}
	return spelling{uint32(exact >> 32), uint32(singular >> 32)}
}

// withoutArticle returns a phrase without the "the" or "our" that opens it.
func (p phrase) withoutArticle() phrase {
	if len(p) > 1 && p[0].is(determiner) && p[1].joint != glued {
		return p[1:]
	}
	return p
}

// words returns about how many words of a phrase say something, counting numbers. A word of praise doesn't.
func (p phrase) words() float64 {
	words := 0.0
	for _, t := range p {
		if !t.is(function | filler) {
			words += wordsPerToken[t.script]
		}
	}
	return words
}

// isSingle reports whether a phrase is one word, which may easily be meant in another sense.
func (p phrase) isSingle() bool { return p.words() < 1.5 }

func (p phrase) every(holds func(*token) bool) bool {
	for i := range p {
		if !holds(&p[i]) {
			return false
		}
	}
	return true
}
