package picture

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// The most characters in a label, and in a path that stands outside the picture.
const (
	maxLabel = 28
	maxPath  = 120
)

var (
	indexFile  = regexp.MustCompile(`(?i)/(index|default)\.(x?html?|php|aspx?|jsp)$`)
	pageSuffix = regexp.MustCompile(`(?i)\.(x?html?|php|aspx?|jsp)$`)
)

// namer makes short labels from URLs. Titles are longer, and often alike in their first and last words.
type namer struct {
	home string
	uses map[string]int // how many pages have each last segment
}

func newNamer(s *snapshot.Snapshot) namer {
	return namer{s.Home(), lo.CountValuesBy(s.Nodes(), func(page *site.Page) string {
		_, name := lastSegments(page.URL())
		return name
	})}
}

// label returns a URL's last segment. It includes the folder if other pages have the same last segment.
func (n namer) label(url string) string {
	if url == n.home {
		return "Home"
	}
	folder, name := lastSegments(url)
	if name == "" {
		_, name, _ = strings.Cut(weburl.Unescape(url), "://")
		return shorten(strings.TrimPrefix(name, weburl.Split(n.home).Host), maxLabel)
	}
	if n.uses[name] > 1 && folder != "" {
		name = folder + "/" + name
	}
	return shorten(name, maxLabel)
}

// labels returns a label for each URL, and no two alike.
func (n namer) labels(urls []string) []string {
	labels := lo.Map(urls, func(url string, _ int) string { return n.label(url) })
	tellApart(labels, urls)
	return labels
}

// path returns a URL as people read it, without the home page's origin.
func (n namer) path(url string) string {
	if parts, home := weburl.Split(url), weburl.Split(n.home); parts.Scheme == home.Scheme && parts.Host == home.Host {
		return shorten(pathOf(url), maxPath)
	}
	return shorten(weburl.Unescape(url), maxPath)
}

// lastSegments returns no name for the root of a host.
func lastSegments(url string) (folder, name string) {
	parts := weburl.Split(url)
	path := indexFile.ReplaceAllString(parts.Path, "/")
	segments := strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
	if len(segments) == 0 {
		return "", ""
	}
	name = segments[len(segments)-1]
	if strings.HasSuffix(path, "/") {
		name += "/"
	}
	if len(segments) > 1 {
		folder = segments[len(segments)-2]
	}
	return weburl.Unescape(folder), weburl.Unescape(pageSuffix.ReplaceAllString(name, "") + parts.Query)
}

func pathOf(url string) string {
	parts := weburl.Split(url)
	return weburl.Unescape(parts.Path + parts.Query)
}

// shorten cuts the middle out of a long text. It also replaces what is not printable, which XML may not hold.
func shorten(text string, most int) string {
	runes := []rune(text)
	for i, r := range runes {
		if isJoiner := r == '\u200c' || r == '\u200d'; !unicode.IsGraphic(r) && !isJoiner { // Persian spelling needs the joiners.
			runes[i] = unicode.ReplacementChar
		}
	}
	if len(runes) <= most {
		return string(runes)
	}
	tail := (most - 1) / 3
	return string(runes[:most-1-tail]) + "…" + string(runes[len(runes)-tail:])
}
