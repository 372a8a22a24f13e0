package linkdata

import (
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// defaultBase is the base of bare paths when nothing names a host. A crawl of a folder uses the same one.
const defaultBase = "http://localhost/"

// addresses turns the names in a file into URLs.
type addresses struct {
	names    []string
	base     string
	urls     []string // of each name, read on its own; "" if it is no web address
	resolver *weburl.Resolver
}

func newAddresses(rows *rowSet, starts []string) *addresses {
	a := &addresses{names: rows.names.values, resolver: weburl.NewResolver(nil)}
	if a.base = findBase(rows, starts); a.base == "" {
		a.base = defaultBase
		rows.report.note("No source names a host, so paths are on %s; %s with a full URL gives another.", a.base, option.Starts)
	}
	// If most names are URLs, a plain word is probably a total or a comment. Otherwise it is the name of a page.
	plain := len(a.names) - lo.CountBy(a.names, isURL)
	a.urls = make([]string, len(a.names))
	for i, name := range a.names {
		if isURL(name) || 2*plain > len(a.names) || isWord(name) && plain > maxRemarks {
			a.urls[i], _ = weburl.Typed(name, a.base) // the row is then left out, and counted
		}
	}
	return a
}

// maxRemarks is the most plain words among URLs that are taken as totals or comments. If there are more, they are taken
// as paths without a leading slash.
const maxRemarks = 4

func isWord(name string) bool { return !strings.ContainsAny(name, " :") }

// findBase returns the root of the first start or source that names a host, or "".
func findBase(rows *rowSet, starts []string) string {
	for _, start := range starts {
		if root := rootOf(start); root != "" {
			return root
		}
	}
	return rows.root
}

func rootOf(name string) string {
	if url, err := weburl.Typed(name, ""); err == nil {
		return weburl.Split(url).Origin() + "/"
	}
	return ""
}

// ends returns the source and target URLs of a row. If the source is a full URL or an absolute path, a relative target
// is resolved against it, like an href.
func (a *addresses) ends(r row) (from, to string) {
	from, to = a.urls[r.from], a.urls[r.to]
	source, target := a.names[r.from], a.names[r.to]
	switch {
	case from == "" || strings.Contains(target, "://"):
	case target == "": // it was a bare fragment
		to = from
	case to != "" && !strings.HasPrefix(target, "/") && rootOf(target) != "":
	case source[0] == '/' || strings.Contains(source, "://"):
		a.resolver.Page(from, nil)
		to, _, _ = a.resolver.Resolve(target)
	}
	return from, to
}

// findStarts returns the URLs of the start pages: those typed, else the root of the base, else the first source.
func (a *addresses) findStarts(typed []string, known func(string) bool, first string) ([]string, error) {
	if len(typed) == 0 {
		if root := underEitherScheme(a.base, known); root != "" {
			return []string{root}, nil
		}
		return []string{first}, nil
	}
	starts := make([]string, len(typed))
	for i, text := range typed {
		url, err := weburl.Typed(text, a.base)
		if err != nil {
			return nil, site.Errorf(site.Invalid, "%s: %v", option.Starts, err)
		}
		if starts[i] = underEitherScheme(url, known); starts[i] == "" {
			return nil, site.Errorf(site.NotFound, "%s: the file has no page %s; its first is %s", option.Starts, url, first)
		}
	}
	return starts, nil
}

func underEitherScheme(url string, known func(string) bool) string {
	_, rest, _ := strings.Cut(url, "://")
	return lo.FindOrElse([]string{url, "https://" + rest, "http://" + rest}, "", known)
}
