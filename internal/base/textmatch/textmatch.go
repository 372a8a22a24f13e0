// Package textmatch finds what a user typed into a filter, in texts and URLs as people see them. The app's match.js
// has the same rule.
package textmatch

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"sitegraph/internal/base/weburl"
)

// Needle is text to look for. Letter case doesn't count, nor whether an accent is a character of its own. An empty
// Needle is in every text.
type Needle struct {
	plain, decoded string
}

// New returns the Needle for some typed text.
func New(typed string) Needle {
	return Needle{plain: fold(typed), decoded: fold(weburl.Unescape(typed))}
}

// In reports whether a text has the needle.
func (n Needle) In(text string) bool {
	return n.plain == "" || strings.Contains(fold(text), n.plain)
}

// InURL reports whether a URL has the needle, as it is or decoded, since browsers show the decoded form.
func (n Needle) InURL(url string) bool {
	if n.In(url) {
		return true
	}
	hasEscapes := strings.Contains(url, "%") || n.decoded != n.plain
	return hasEscapes && strings.Contains(fold(weburl.Unescape(url)), n.decoded)
}

// fold goes through upper case, so that letters with two small forms, such as σ and ς, become one.
func fold(text string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, norm.NFC.String(text))
}
