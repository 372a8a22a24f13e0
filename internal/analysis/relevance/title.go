package relevance

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// These match what manuals put around a heading: its number, and a link to it. The sign of "C#" is no link.
var (
	headingNumber = regexp.MustCompile(`^((Chapter|Part|Appendix)[ \x{A0}][\dA-Z]+\.|([A-Z]\.)?(\d+\.)+)[ \x{A0}]`)
	headingLink   = regexp.MustCompile(`(?: ?[¶\x{F0C1}]| #|(\S\S)#)$`)
)

// BareHeading returns a heading without its number and its link to itself.
func BareHeading(heading string) string {
	// A regular expression is slow, so it is tried only on the few headings that have its signs.
	if heading = strings.TrimSpace(heading); strings.Contains(heading, ". ") || strings.Contains(heading, ".\u00a0") {
		heading = headingNumber.ReplaceAllString(heading, "")
	}
	if last, _ := utf8.DecodeLastRuneInString(heading); last == '¶' || last == '\uf0c1' || last == '#' {
		heading = headingLink.ReplaceAllString(heading, "$1")
	}
	return heading
}

// NameOf returns words for a new link to a page: its h1, else its title, else the end of its URL.
func NameOf(page *site.Page) string {
	return BareHeading(cmp.Or(textOf(page.H1()), textOf(page.Title()), Slug(page)))
}

// Slug returns the words at the end of a page's path.
func Slug(page *site.Page) string {
	folder, file := path.Split(strings.TrimSuffix(weburl.Split(page.URL()).Path, "/"))
	if file = strings.TrimSuffix(file, path.Ext(file)); file == "index" {
		file = ""
	}
	return slugSpaces.Replace(weburl.Unescape(cmp.Or(file, path.Base(folder))))
}

var slugSpaces = strings.NewReplacer("-", " ", "_", " ", "+", " ")

func textOf(text *string) string { return *cmp.Or(text, new("")) }
