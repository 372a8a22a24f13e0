package mention

import (
	"math"
	"slices"
	"strings"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/site"
)

// This file judges whether a match is the whole name of its target.

// titleOdds compares the words with the target's title. Words that are only a part of it may name a wider thing, as
// "pizza" does beside "Pan pizza", or another of its kind.
func (t *trial) titleOdds(titles *titleWords) odds {
	name := t.name()
	switch {
	case t.contradictsTitle():
		return never
	case t.isSold():
		return 0
	case t.isPart():
		return when(!t.has(bySection) && !name.echoes(t.fragments.text(t.fragment)), -0.9)
	}
	inTitle := func(w *token) bool { return !w.isContent() || t.title.has(w) }
	isWhole := t.has(byTitle|byShortTitle) || t.title.every(func(w *token) bool { return !w.isContent() || w.is(filler) || name.has(w) })
	rivals := 0.0
	if len(name) == 1 {
		rivals = float64(max(0, titles.count(name[0].stem)-1))
	}
	switch {
	case t.has(byTitle):
		return -0.35 * math.Log1p(rivals)
	case isWhole:
		return -math.Log1p(rivals)
	case name.every(inTitle):
		return t.bySize(when(rivals > 0, never)-0.5, -1)
	case t.has(byQuery | bySubtitle):
		return 0
	case !slices.ContainsFunc(name, func(w token) bool { return w.isContent() && t.title.has(&w) }):
		return -1
	}
	return -0.3
}

// subtitleOdds doubts the first part of a heading where the URL goes by the rest, as in "Views: an index" at /index/.
func (t *trial) subtitleOdds(headings headingFacts) odds {
	if !t.has(byTitle) || t.links != 0 || t.targetType != site.PlainPage || headings&hasSubtitle == 0 {
		return 0
	}
	slug := relevance.Slug(t.target)
	return when(len(slug) > len("p123456") && !t.name().echoes(slug), -1.2)
}

// echoes reports whether an id, such as "term-context-manager", has a word of a phrase.
func (p phrase) echoes(id string) bool {
	const stemLength = 5
	id = strings.ToLower(id)
	return !p.every(func(t *token) bool {
		return !t.isContent() || !strings.Contains(id, t.folded[:min(len(t.folded), stemLength)])
	})
}

func (p phrase) has(word *token) bool {
	return slices.ContainsFunc(p, func(t token) bool { return t.stem == word.stem })
}

// contradictsTitle reports whether the title and the sentence go on after the words in the same way but to another end,
// as "hiking trails in Scotland" and "hiking trails in Portugal" do.
func (t *trial) contradictsTitle() bool {
	at := slices.IndexFunc(t.title, func(w token) bool { return w.stem == t.at(t.last).stem })
	if at < 0 || at+2 >= len(t.title) || !t.title[at+1].is(function) || t.title[at+1].stem != t.after(1).stem {
		return false
	}
	for n := 2; t.after(n) != nothing; n++ {
		if t.after(n).isContent() {
			return !t.title.has(t.after(n))
		}
	}
	return false
}
