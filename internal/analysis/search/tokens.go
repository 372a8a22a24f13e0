package search

import (
	"cmp"
	"iter"
	"strings"
	"unicode/utf8"

	"sitegraph/internal/analysis/terms"
)

// key stands for a folded word, or for a whole name.
type key = terms.Key

// anchorKey returns the key of a word or name when it is said by a link.
func anchorKey(k key) key { return ^k }

type token struct {
	key        key
	signed     key  // of the word with its sign, as in "c++" and "c#"; else 0
	start, end int  // in bytes, without the sign
	place      int  // in words
	joined     bool // it goes on a run of characters in a script without spaces
}

// exact returns the key that tells "c++" from "c".
func (t token) exact() key {
	return cmp.Or(t.signed, t.key)
}

// tokenizer remembers the keys of the words that are slow to fold. It is for one goroutine.
type tokenizer map[string]key

// tokens yields a text's words. In a script without spaces each character is one, and a gap in a run of
// them takes a place, so that a search for a run doesn't match across punctuation.
func (t tokenizer) tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		place, runEnd := 0, -1
		for start, end := range terms.Units(text) {
			next := token{key: t.keyOf(text[start:end]), start: start, end: end}
			if sign := signAfter(text, start, end); sign != "" {
				next.signed = t.keyOf(text[start:end] + sign)
			}
			if text[start] >= utf8.RuneSelf && startsUnspaced(text[start:]) {
				if next.joined = runEnd == start; runEnd >= 0 && !next.joined {
					place++
				}
				runEnd = end
			} else {
				runEnd = -1
			}
			next.place = place
			if place++; !yield(next) {
				return
			}
		}
	}
}

func startsUnspaced(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return terms.Unspaced(first)
}

// signAfter returns the "++" or "#" that makes a name of a single letter.
func signAfter(text string, start, end int) string {
	switch {
	case end-start != 1 || text[start] < 'A':
		return ""
	case strings.HasPrefix(text[end:], "++"):
		return "++"
	case strings.HasPrefix(text[end:], "#"):
		return "#"
	}
	return ""
}

func (t tokenizer) keyOf(word string) key {
	k, ascii := terms.LowerKey(word)
	if ascii {
		return k
	}
	k, known := t[word]
	if !known {
		k, _ = terms.LowerKey(terms.Fold(word))
		t[strings.Clone(word)] = k
	}
	return k
}

// nameOf returns the key of a whole text.
func (t tokenizer) nameOf(text string) key {
	name := terms.EmptyKey
	for word := range t.tokens(text) {
		name = terms.Join(name, word.exact())
	}
	return name
}
