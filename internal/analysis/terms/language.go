package terms

import (
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
	"github.com/samber/lo"
	"golang.org/x/text/unicode/norm"
)

// Language is an ISO 639 code such as "de", or "" where it is not known.
type Language string

// LanguageOf returns the language of a tag such as "de-AT".
func LanguageOf(tag string) Language {
	code, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(tag)), "_", "-"), "-")
	switch {
	case code == "nb" || code == "nn":
		return "no"
	case len(code) < 2 || len(code) > 3 || code == "und" || code == "mul" || code == "zxx":
		return ""
	}
	return Language(code)
}

var stemmers = map[Language]func(*snowballstem.Env) bool{
	"ar": arabic.Stem, "da": danish.Stem, "de": german.Stem, "en": english.Stem, "es": spanish.Stem, "fi": finnish.Stem,
	"fr": french.Stem, "ga": irish.Stem, "hu": hungarian.Stem, "it": italian.Stem, "nl": dutch.Stem, "no": norwegian.Stem,
	"pt": portuguese.Stem, "ro": romanian.Stem, "ru": russian.Stem, "sv": swedish.Stem, "ta": tamil.Stem, "tr": turkish.Stem,
}

// longestStemmed spares the stemmers, which copy a word at each step, what can't be a word.
const longestStemmed = 64

// Stem returns a word's stem, folded. In a language without a stemmer, and for a number or an identifier
// such as "max_rows", that is the folded word.
func (l Language) Stem(word string) string {
	stem := stemmers[l]
	if stem == nil || len(word) > longestStemmed || strings.Contains(word, "_") || isNumber(word) {
		return Fold(word)
	}
	// The stemmers' rules are written with accents, so folding comes last.
	env := snowballstem.NewEnv(norm.NFC.String(strings.ToLower(strings.ReplaceAll(word, string(softHyphen), ""))))
	stem(env)
	return Fold(env.Current())
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

// IsStop reports whether a word says nothing about a subject, as "the" and "here" don't.
func (l Language) IsStop(word string) bool {
	if l == "ja" && strings.TrimFunc(word, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) == "" {
		return true // particles and endings
	}
	return lo.HasKey(stopWords[l], Fold(word))
}
