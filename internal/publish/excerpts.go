package publish

import (
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"sitegraph/internal/publish/markup"
)

// PartKind says what becomes of a piece of text. Its values are the names in the GraphQL schema.
type PartKind string

// The kinds of part.
const (
	Kept    PartKind = "KEPT"
	Added   PartKind = "ADDED"
	Removed PartKind = "REMOVED"
)

// Part is a piece of an excerpt.
type Part struct {
	Text string
	Kind PartKind
}

// excerptReach is how many tokens an excerpt has on each side of a change. A space is a token too.
const excerptReach = 24

// token matches a tag, the end of a Markdown link, a word or any other character, so that a link's markup is never
// matched in pieces against the words around it.
var token = regexp.MustCompile(`(?s)<[^<>]*>|\]\([^()\s]*\)|[\pL\pM\pN]+|.`)

// Excerpts returns each stretch of the text that changes, word by word. A diff by lines is hard to read here, since a
// line is often a whole paragraph, and sometimes the whole page.
func (c *Change) Excerpts() (excerpts [][]Part) {
	before, after := tokensOf(c.Before), tokensOf(c.After)
	var parts []Part
	add := func(kind PartKind, tokens []string) {
		if len(tokens) > 0 {
			parts = append(parts, Part{strings.Join(tokens, ""), kind})
		}
	}
	end := 0
	for i, edit := range lcs.DiffLines(before, after) {
		kept := before[end:edit.Start]
		if i > 0 && (len(kept) > 2*excerptReach || endsParagraph(kept)) {
			add(Kept, textAfter(kept))
			excerpts, parts = append(excerpts, parts), nil
		}
		if parts == nil {
			kept = textBefore(kept)
		}
		add(Kept, kept)
		add(Removed, before[edit.Start:edit.End])
		add(Added, after[edit.ReplStart:edit.ReplEnd])
		end = edit.End
	}
	if parts == nil {
		return nil
	}
	add(Kept, textAfter(before[end:]))
	return append(excerpts, parts)
}

func tokensOf(content []byte) []string {
	text, _ := markup.Text(content) // Only texts that decode are changed.
	return token.FindAllString(strings.ReplaceAll(text, "\r\n", "\n"), -1)
}

func endsParagraph(tokens []string) bool { return strings.Contains(strings.Join(tokens, ""), "\n\n") }

// textAfter returns the start of some tokens, up to the end of the line or to an ellipsis.
func textAfter(tokens []string) []string {
	near := tokens[:min(len(tokens), excerptReach)]
	if lineEnd := slices.Index(near, "\n"); lineEnd >= 0 {
		return near[:lineEnd]
	}
	if len(near) < len(tokens) {
		return append(slices.Clone(near), "…")
	}
	return near
}

// textBefore is textAfter, read backwards.
func textBefore(tokens []string) []string {
	near := slices.Clone(tokens[max(0, len(tokens)-excerptReach-1):])
	slices.Reverse(near)
	near = textAfter(near)
	slices.Reverse(near)
	return near
}
