package report

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/site"
)

const textWidth = 160 // columns of a URL, a title or a piece of evidence

var severityLabels = map[audit.Severity]string{audit.Error: "Urgent", audit.Warning: "Important", audit.Info: "Minor"}

var orphanCauses = map[site.Orphan]string{
	site.NoLinks:         "No page links to it",
	site.NofollowOnly:    "Only nofollow links lead to it",
	site.OnlyFromOrphans: "Only other orphans link to it",
	site.HreflangOnly:    "It is only named as a translation",
}

var sourceLabels = map[string]string{
	"START": "start pages", "LINK": "a link", "SITEMAP": "the sitemap",
	"LIST": "an imported list", "LOG": "the server's log", "FOLDER": "the site's files",
}

var (
	acronym = regexp.MustCompile(`\b(h1|html|https?|urls?|json|ld|id|seo|dom)\b`)
	// commandHint matches a last sentence that tells what to type, which is of no use to the report's reader.
	commandHint = regexp.MustCompile("\\. [^.]*(sitegraph | --|`).*$")
)

// wording returns the template's functions for the site with that home page.
func wording(home string) template.FuncMap {
	return template.FuncMap{
		"count":    english.Count,
		"noun":     noun,
		"number":   english.Number,
		"site":     siteName,
		"text":     func(text string) string { return shorten(withoutOrigin(text, home)) },
		"path":     func(address string) string { return shorten(readable(tablewrite.Relative(address, home))) },
		"name":     checkName,
		"plain":    withoutCommand,
		"needless": needless,
		"severity": func(s audit.Severity) string { return severityLabels[s] },
		"cause":    func(o site.Orphan) string { return orphanCauses[o] },
		"sources":  sources,
		"passage":  passageOf,
		"gain":     gain,
		"day":      day,
		"logo":     LogoURL,
		"fix":      fixName,
		"sub":      func(a, b int) int { return a - b },
	}
}

func day(t time.Time) string { return t.UTC().Format("2 January 2006") }

// noun returns the singular or the plural of a noun, as n requires.
func noun(n int, singular string) string {
	_, form, _ := strings.Cut(english.Count(n, singular), " ")
	return form
}

func shorten(text string) string { return tablewrite.Shorten(tablewrite.Clean(text), textWidth) }

func siteName(home string) string {
	_, rest, _ := strings.Cut(home, "://")
	return shorten(readable(strings.TrimSuffix(cmp.Or(rest, home), "/")))
}

func withoutOrigin(text, home string) string {
	return strings.ReplaceAll(text, weburl.Split(home).Origin()+"/", "/")
}

// readable decodes a URL as a browser's address bar does, unless that would hide characters.
func readable(address string) string {
	decoded, err := url.PathUnescape(address)
	if err != nil || !utf8.ValidString(decoded) || strings.ContainsFunc(decoded, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return address
	}
	return decoded
}

// checkName turns "missing-h1" into "Missing H1".
func checkName(c *audit.Check) string {
	name := acronym.ReplaceAllStringFunc(strings.ReplaceAll(c.Name, "-", " "), strings.ToUpper)
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "URLS", "URLs")
}

// fixName turns "all-pages:/blog/" into "All pages: /blog/".
func fixName(name string) string {
	kind, scope, _ := strings.Cut(name, ":")
	return shorten(strings.TrimSuffix(lo.Capitalize(strings.ReplaceAll(kind, "-", " "))+": "+scope, ": "))
}

func withoutCommand(advice string) string { return commandHint.ReplaceAllString(advice, ".") }

// needless says why an orphan can stay one, or returns "".
func needless(page *site.Page) string {
	if reason := audit.NeedsNoLink(page); reason != "" {
		return strings.ToUpper(reason[:1]) + reason[1:]
	}
	return ""
}

func sources(page *site.Page) string {
	labels := lo.FilterMap(site.SourceNames, func(name string, i int) (string, bool) {
		return sourceLabels[name], page.Sources()&(1<<i) != 0
	})
	return strings.Join(labels, ", ")
}

// passage is a sentence, split at the words to link.
type passage struct{ Before, Anchor, After string }

func passageOf(s *suggest.Suggestion) passage {
	before, after, _ := strings.Cut(s.Context, s.Anchor)
	return passage{tablewrite.Clean(before), tablewrite.Clean(s.Anchor), tablewrite.Clean(after)}
}

func gain(s *suggest.Suggestion) string {
	switch part := s.RelativeGain(); {
	case part == nil:
		return "its first"
	case *part < 0.01:
		return "under 1%"
	default:
		return fmt.Sprintf("+%s%%", english.Number(int(*part*100+0.5)))
	}
}
