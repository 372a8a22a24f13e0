package picture

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
)

const (
	renamings = 3  // how often equal labels are renamed, before those that are still equal get numbers
	maxLeadIn = 12 // how many characters that they share may stand before the one that tells them apart
)

// tellApart changes the labels that are equal, so that each starts where its URL begins to differ from the others'.
// Ten pages /LANG/docs/intro are then "de/docs/intro", "fr/docs/intro" and so on. The URLs must all differ.
func tellApart(labels, urls []string) {
	for round := 0; ; round++ {
		clashes := equalLabels(labels)
		if len(clashes) == 0 {
			return
		}
		for _, clash := range clashes {
			if round < renamings {
				rename(labels, urls, clash)
			} else {
				number(labels, clash)
			}
		}
	}
}

// equalLabels returns the places of each label that stands more than once.
func equalLabels(labels []string) (clashes [][]int) {
	first, clashOf := make(map[string]int, len(labels)), map[string]int{}
	for i, label := range labels {
		earlier, seen := first[label]
		if !seen {
			first[label] = i
			continue
		}
		if !lo.HasKey(clashOf, label) {
			clashOf[label], clashes = len(clashes), append(clashes, []int{earlier})
		}
		clashes[clashOf[label]] = append(clashes[clashOf[label]], i)
	}
	return clashes
}

func rename(labels, urls []string, clash []int) {
	texts := lo.Map(clash, func(place, _ int) []rune { return []rune(weburl.Unescape(urls[place])) })
	start, cut := leadIn(texts[0], sharedLength(texts))
	for i, place := range clash {
		labels[place] = shorten(lo.Ternary(cut, "…", "")+string(texts[i][start:]), maxLabel)
	}
}

func number(labels []string, clash []int) {
	for i, place := range clash {
		labels[place] += " (" + strconv.Itoa(i+1) + ")"
	}
}

// sharedLength returns how many characters all the texts begin with. It leaves at least one of each.
func sharedLength(texts [][]rune) int {
	for n := 0; ; n++ {
		if slices.ContainsFunc(texts, func(text []rune) bool { return n+1 >= len(text) || text[n] != texts[0][n] }) {
			return n
		}
	}
}

// leadIn returns where to start a label that must show the character at a place: with its path segment if that is
// near, else with a word. It reports whether that cuts a segment.
func leadIn(text []rune, place int) (start int, cut bool) {
	earliest := max(place-maxLeadIn, 0)
	for start = place; start >= earliest; start-- {
		if start == 0 || text[start-1] == '/' && !strings.ContainsRune("/?", text[start]) {
			return start, false
		}
	}
	for start = earliest; start < place; start++ {
		if !unicode.IsLetter(text[start]) && !unicode.IsDigit(text[start]) {
			return start + 1, true
		}
	}
	return earliest, true
}
