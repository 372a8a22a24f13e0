package relevance

import (
	"slices"
	"sync"

	"sitegraph/internal/analysis/terms"
)

// key stands for a stem.
type key = terms.Key

// A stemmer counts the terms of some texts in one language. It is for one goroutine.
type stemmer struct {
	vocabularies map[terms.Language]*terms.Vocabulary[key]
	words        []string // those that were added since the last count
	keys         []key
}

var stemmers = sync.Pool{New: func() any { return &stemmer{vocabularies: map[terms.Language]*terms.Vocabulary[key]{}} }}

// termOf returns 0 for a word that says nothing.
func termOf(language terms.Language, word string) key {
	if len(word) <= 1 || language.IsStop(word) {
		return 0
	}
	return terms.KeyOf(language.Stem(word))
}

func (s *stemmer) add(text string) {
	for start, end := range terms.Words(text) {
		s.words = append(s.words, text[start:end])
	}
}

// count sets a vector to how often each term was added since the last count.
func (s *stemmer) count(language terms.Language, counts *vector) {
	vocabulary := s.vocabularies[language]
	if vocabulary == nil {
		vocabulary = terms.NewVocabulary(func(word string) key { return termOf(language, word) })
		s.vocabularies[language] = vocabulary
	}
	s.keys, s.words = vocabulary.AppendValues(s.keys[:0], s.words), s.words[:0]
	counts.setCounts(slices.DeleteFunc(s.keys, func(term key) bool { return term == 0 }))
}
