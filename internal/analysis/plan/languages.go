package plan

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// languages divides a site by the languages that its templates know of, so it goes by what pages declare and by their
// folders, and not by their text.
type languages struct {
	of    []string         // by node; a page that gives none is in the site's main language
	homes map[string]int32 // the home page of each language that has one
}

var languageFolder = regexp.MustCompile(`^/([a-z]{2})([-_][a-zA-Z]{2})?/`)

func (g *goal) findLanguages() *languages {
	l := &languages{of: make([]string, len(g.nodes)), homes: map[string]int32{}}
	counts := map[string]int{} // of the pages outside a language's folder
	for v, page := range g.nodes {
		folder := g.folderLanguage(page)
		if l.of[v] = cmp.Or(declaredLanguage(page), folder); folder == "" && l.of[v] != "" {
			counts[l.of[v]]++
		}
	}
	main := ""
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if counts[name] > counts[main] {
			main = name
		}
	}
	for v, page := range g.nodes {
		l.of[v] = cmp.Or(l.of[v], main)
		if page.Type() != site.Home || !page.Promotable() && !isStart(page) {
			continue
		}
		if home, ok := l.homes[l.of[v]]; !ok || g.depth[v] < g.depth[home] {
			l.homes[l.of[v]] = int32(v)
		}
	}
	return l
}

func declaredLanguage(page *site.Page) string {
	if page.Lang() == nil {
		return ""
	}
	return string(terms.LanguageOf(*page.Lang()))
}

// folderLanguage returns "de" for a page under /de/, if that is a home page.
func (g *goal) folderLanguage(page *site.Page) string {
	parts := weburl.Split(page.URL())
	if len(parts.Path) < len("/de/") || !strings.ContainsRune("/-_", rune(parts.Path[3])) { // The expression is slow.
		return ""
	}
	match := languageFolder.FindStringSubmatch(parts.Path)
	if match == nil {
		return ""
	}
	if home := g.snap.Lookup(parts.Origin() + match[0]); home == nil || home.Type() != site.Home {
		return ""
	}
	return match[1]
}

// languageName returns the name of a page's language in that language, as a switcher shows it.
func (g *goal) languageName(page *site.Page) string {
	tag, err := language.Parse(g.languages.of[page.Node()])
	if err != nil {
		return g.nameOf(page)
	}
	return cmp.Or(display.Self.Name(tag), strings.ToUpper(tag.String()))
}

// languageRules gives two kinds of language switcher: one from hreflang, and one between the home pages.
func (g *goal) languageRules() []*rule {
	switcher := &rule{
		kind: translations, anchor: g.languageName,
		title: "Add a language switcher that links each page to its translations",
		cause: "Translations are named in hreflang, which a visitor can't click.",
		advice: "On every page, show a plain link to each URL that its hreflang names, with the language's name as its words. " +
			"A switcher that needs a script or a form doesn't count.",
	}
	credited := query.CreditedPages(g.snap)
	for _, page := range g.snap.WithLinks(site.Alternate) {
		if !page.InGraph() {
			continue
		}
		var targets []int32
		for _, link := range page.Links() {
			if link.Kind == site.Alternate && stays(page) && stays(g.snap.At(credited[link.To])) {
				targets = append(targets, node(g.snap.At(credited[link.To])))
			}
		}
		g.offer(switcher, node(page), targets...)
	}
	menu := &rule{
		kind: languageHomes, anchor: g.languageName,
		title: "Link the home pages of all languages to each other",
		cause: "A home page has no link to that of another language.",
		advice: "On the home page of each language, show a plain link to that of every other, with the language's name as its words. " +
			"A switcher that needs a script or a form doesn't count.",
	}
	homes := slices.Collect(maps.Values(g.languages.homes))
	for _, home := range homes {
		g.offer(menu, home, homes...)
	}
	return []*rule{switcher, menu}
}

// strandedLanguages gives a rule for the languages that have pages out of reach, and no page near enough for an editor
// to link them from. It links the front page of each from the home page.
func (d *draft) strandedLanguages() *rule {
	r := &rule{
		kind: languageHomes, scope: "home", anchor: d.languageName,
		title:  "Link the site's other languages from the home page",
		cause:  "No page in their language is near enough to link these pages from.",
		advice: "In the home page's header or footer, link the front page of each of these languages, with the language's name as its words.",
	}
	left, home := d.left(), d.snap.Lookup(d.snap.Home())
	if len(left) == 0 || home == nil || !home.InGraph() {
		return r
	}
	stranded := map[string]bool{}
	for _, v := range left {
		stranded[d.languages.of[v]] = true
	}
	delete(stranded, d.languages.of[home.Node()])
	fronts := map[string]int32{}
	for v, page := range d.nodes {
		name := d.languages.of[v]
		if d.isEditable(int32(v)) && int(d.depth[v]) < d.limit {
			delete(stranded, name)
		}
		if front, ok := fronts[name]; page.Promotable() && (!ok || len(page.URL()) < len(d.nodes[front].URL())) {
			fronts[name] = int32(v)
		}
	}
	for name := range stranded {
		if front, ok := fronts[name]; ok && !d.added.has(edge{node(home), front}) {
			d.offer(r, node(home), front)
		}
	}
	r.links = sortEdges(r.links)
	return r
}
