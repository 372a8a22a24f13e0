package engine

import (
	"slices"
	"strings"
	"unicode"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// maxDeepFacets is how many pages with three filters or more a section may have, even if they are indexable.
const maxDeepFacets = 500

var skipPathFacets = verdict{site.CauseTrap, "it is one of the endless combinations of filters in its path"}

// pathFacets ends filters that are part of the path, as in /shoes/red/large. What tells those from folders is that
// they combine: a list offers red and large, and its red view offers large again. A node's filters field counts them.
type pathFacets struct {
	sections map[string]*facetSection // by the host and the first word of the unfiltered list's path
	of       map[*node]*facetSection  // for the pages that have filters

	offerer *node           // the last page whose offers were worked out
	offers  map[string]bool // the words that its links add to its own path
}

// facetSection is what is known of the combinations in one part of a site.
type facetSection struct {
	yield
	words map[string]bool // of the filters
	deep  int
}

// pathWords splits a path at everything but letters, digits and escapes, since filters are also joined by + or -.
func pathWords(url string) []string {
	return strings.FieldsFunc(weburl.Split(url).Path, func(r rune) bool {
		return r != '%' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// without returns the words of a that b lacks.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return slices.Contains(b, word) })
}

func allIn(words []string, set map[string]bool) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !set[word] })
}

func (p *pathFacets) sectionOf(list string) *facetSection {
	key := weburl.Split(list).Host + "/"
	if words := pathWords(list); len(words) > 0 {
		key += words[0]
	}
	if p.sections[key] == nil {
		p.sections[key] = &facetSection{words: map[string]bool{}}
	}
	return p.sections[key]
}

// classify counts the filters of a page that is about to be requested, by the page that first linked it.
func (p *pathFacets) classify(n *node, pages *pages) {
	parent := pages.at(n.parent)
	if n.filters = 0; n.Sources != 0 || !n.Internal || parent == n || parent.filters == 0 && len(pages.url(n)) <= len(pages.url(parent)) {
		return
	}
	own, above := pathWords(pages.url(n)), pathWords(pages.url(parent))
	added, dropped := without(own, above), without(above, own)
	if len(own) == 0 || len(above) == 0 {
		return
	}
	if parent.filters > 0 && len(dropped) <= 2 && (allIn(added, p.of[parent].words) || isNextPage(pages.url(n))) {
		p.of[n] = p.of[parent]
		n.filters = uint8(min(max(int(parent.filters)+min(max(len(own)-len(above), -1), 1), 2), maxSegments))
		return
	}
	list := pages.at(parent.parent)
	if len(added) == 0 || len(dropped) > 0 || isNextPage(pages.url(n)) || !p.offered(list, pages, added) ||
		len(without(pathWords(pages.url(list)), above)) > 0 || len(above) == len(pathWords(pages.url(list))) {
		return
	}
	n.filters, p.of[n] = 2, p.sectionOf(pages.url(list))
	if section := p.of[n]; !allIn(added, section.words) {
		for word := range p.offers {
			section.words[word] = true
		}
	}
}

func isNextPage(url string) bool { return weburl.Series(url) != "" }

// offered reports whether a list's links add all those words to its path.
func (p *pathFacets) offered(list *node, pages *pages, words []string) bool {
	if p.offerer != list {
		p.offerer, p.offers = list, map[string]bool{}
		own := pathWords(pages.url(list))
		for _, edge := range pages.edgesOf(list) {
			if to := pages.at(edge.to()); to.Internal && edge.step() != assetLink {
				if longer := pathWords(pages.url(to)); len(without(own, longer)) == 0 {
					for _, word := range without(longer, own) {
						p.offers[word] = true
					}
				}
			}
		}
	}
	return allIn(words, p.offers)
}

// learn counts a live page that has filters.
func (p *pathFacets) learn(n *node, find bool) {
	section := p.of[n]
	section.yield = section.plus(find)
	if n.filters > 2 {
		section.deep++
	}
}

func (p *pathFacets) exhausted(n *node) bool {
	if n.filters == 0 {
		return false
	}
	section := p.of[n]
	return section.duds >= duds+dudsPerFind*section.finds || n.filters > 2 && section.deep >= maxDeepFacets
}
