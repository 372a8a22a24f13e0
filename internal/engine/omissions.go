package engine

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// shownTraps is how many patterns get a note of their own.
const shownTraps = 3

// nonce matches a parameter that lets its holder act as the user, which a note must not show.
var nonce = regexp.MustCompile(`(?i)((?:nonce|token|csrf|key|hash)\w*=)[^&]+`)

// omission is a kind of page that was skipped unasked.
type omission struct {
	why     verdict
	exclude string // text that these URLs contain
}

// omissions says which pages the crawler skipped on its own account, and which flag would keep them out of a crawl.
func (f *frontier) omissions() (notes []string) {
	counts, examples := map[omission]int{}, map[omission]string{}
	for n := range f.all() {
		if kind, ok := f.omissionOf(n); ok {
			counts[kind]++
			examples[kind] = cmp.Or(examples[kind], f.url(n))
		}
	}
	kinds := slices.SortedFunc(maps.Keys(counts), func(a, b omission) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(examples[a], examples[b]))
	})
	traps := 0
	for _, kind := range kinds {
		skipped := fmt.Sprintf("Skipped %s such as %s", english.Count(counts[kind], "URL"), shorten(nonce.ReplaceAllString(examples[kind], "$1...")))
		if kind.why == skipAction {
			notes = append(notes, skipped+", which would probably change something; "+option.AllowActions+" requests them.")
		} else if kind.exclude == "" {
			notes = append(notes, skipped+": "+kind.why.reason+".")
		} else if traps++; traps <= shownTraps {
			notes = append(notes, fmt.Sprintf("%s: %s. To leave out the pattern, use %s %s",
				skipped, kind.why.reason, option.Exclude, english.ShellQuote(kind.exclude)))
		}
	}
	if traps > shownTraps {
		notes = append(notes, fmt.Sprintf("Skipped %s; see: %s",
			english.Count(traps-shownTraps, "more pattern"), option.SkippedCommand))
	}
	return notes
}

func (f *frontier) omissionOf(n *node) (omission, bool) {
	if n.State != site.Skipped || !n.Internal {
		return omission{}, false
	}
	parts := weburl.Split(f.url(n))
	switch why := f.why(n); why {
	case skipAction:
		return omission{why: why}, true
	case skipVariants:
		return omission{why, parts.Path + "?"}, true
	case skipFacets:
		return omission{why, f.traps.facetText(parts)}, true
	case skipPathFacets:
		return omission{why: why}, true
	case skipRepeats, skipEchoes, skipLongPath:
		return omission{why, growingText(f.url(n))}, true
	case skipLongURL, skipFar, skipRedirects, skipCalendar:
		return omission{why, leadingText(parts)}, true
	}
	return omission{}, false
}

// facetText names a facet by its first parameter, which many paths share, unless that also gives indexable pages.
func (t *traps) facetText(parts weburl.Parts) string {
	query := strings.TrimPrefix(parts.Query, "?")
	parts.Query = ""
	useful := map[string]bool{}
	if v := t.paths[parts.String()]; v != nil {
		for shape, y := range v.shapes {
			for name := range strings.SplitSeq(shape, "&") {
				useful[name] = useful[name] || y.finds > 0
			}
		}
	}
	separator := "?"
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, hasValue := strings.Cut(pair, "="); hasValue && !useful[name] && !pageParam.MatchString(pair) {
			if len(name) > 3 { // long enough not to be the end of another name
				separator = ""
			}
			return separator + name + "="
		}
		separator = "&"
	}
	return parts.Path + "?"
}

// growingText returns the shortest stretch of a path between two copies of a segment, both included.
func growingText(url string) string {
	segments := pathSegments(url)
	for width := 1; width < min(len(segments), maxSegments); width++ {
		for i := range len(segments) - width {
			if segments[i] == segments[i+width] {
				return "/" + strings.Join(segments[i:i+width+1], "/") + "/"
			}
		}
	}
	return "/" + strings.Join(segments[:min(len(segments), 2)], "/") + "/"
}

var leading = regexp.MustCompile(`^/[^0-9]{1,40}|^/[0-9]{1,4}/|^.{1,40}`)

// leadingText returns what a URL has before the first number, which is what calendars and counters change.
func leadingText(parts weburl.Parts) string { return leading.FindString(parts.Path + parts.Query) }

func shorten(url string) string {
	const most = 100
	if len(url) > most {
		return url[:most] + "..."
	}
	return url
}
