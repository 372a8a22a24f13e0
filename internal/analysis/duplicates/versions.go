package duplicates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/unionfind"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// Versions knows which pages are alike for a reason other than copying: they are spellings of one URL, such as
// / and /index.html, or hreflang joins them.
type Versions struct {
	spellings map[*site.Page]*site.Page // the one to keep, for each of the others
	hreflang  map[[2]site.PageID]bool
	sets      []int // by ID; the same for the pages that name each other by hreflang
}

// NewVersions takes a crawl's pages and the two ends of each of its hreflang links.
func NewVersions(pages Pages, hreflang map[[2]site.PageID]bool) *Versions {
	sets := unionfind.New(pages.Len())
	// Only reciprocal links join pages. Otherwise an x-default that points to the home page would join the whole site.
	for pair := range hreflang {
		if hreflang[[2]site.PageID{pair[1], pair[0]}] {
			sets.Join(int(pair[0]), int(pair[1]))
		}
	}
	return &Versions{findSpellings(pages), hreflang, lo.Times(pages.Len(), sets.Root)}
}

// Joined reports whether two pages are the same page, or versions of it for different languages or countries.
func (v *Versions) Joined(a, b *site.Page) bool {
	return v.sets[a.ID] == v.sets[b.ID] || v.hreflang[[2]site.PageID{a.ID, b.ID}] || v.hreflang[[2]site.PageID{b.ID, a.ID}]
}

// Spelling returns the page at the preferred variant of a page's URL, which is usually the page itself.
func (v *Versions) Spelling(page *site.Page) *site.Page { return cmp.Or(v.spellings[page], page) }

// Rivals returns the pages in a set of similar pages that compete with another one, because they are not versions of
// the same page.
func (v *Versions) Rivals(pages []*site.Page) []*site.Page {
	pages = lo.Filter(pages, func(page *site.Page, _ int) bool { return v.Spelling(page) == page })
	return lo.Filter(pages, func(page *site.Page, _ int) bool {
		return slices.ContainsFunc(pages, func(other *site.Page) bool { return !v.Joined(page, other) })
	})
}

// findSpellings treats indexable pages as variants of one page if they have the same TwinKey and title.
func findSpellings(pages Pages) map[*site.Page]*site.Page {
	var indexable []*site.Page
	for id := range site.PageID(pages.Len()) {
		if page := pages.At(id); page.Indexable() {
			indexable = append(indexable, page)
		}
	}
	spellings := map[*site.Page]*site.Page{}
	for _, pages := range Alike(indexable, func(page *site.Page) string { return TwinKey(page.URL()) + "\n" + lo.FromPtr(page.Title()) }) {
		keep := slices.MinFunc(pages, spellingOrder)
		for _, page := range pages {
			if page != keep {
				spellings[page] = keep
			}
		}
	}
	return spellings
}

// spellingOrder puts a folder's URL before that of its index file, however the site links them: the folder's is
// the one that people type and that other sites link to.
func spellingOrder(a, b *site.Page) int {
	return cmp.Or(len(indexFile(weburl.Split(a.URL()).Path))-len(indexFile(weburl.Split(b.URL()).Path)), keepOrder(a, b))
}

// TwinKey is the same for URLs that differ only in scheme, www, letter case, a last slash or an index file's name.
func TwinKey(url string) string {
	parts := weburl.Split(url)
	return strings.TrimPrefix(parts.Host, "www.") + strings.ToLower(PlainPath(parts.Path)) + parts.Query
}

// PlainPath drops the name of an index file and a last slash.
func PlainPath(path string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path, indexFile(path)), "/")
}

var (
	indexNames      = []string{"index", "default"}
	indexExtensions = []string{"html", "htm", "shtml", "xhtml", "php", "asp", "aspx", "jsp", "cfm"}
)

// indexFile returns a path's last part if servers answer for a folder with such a file, and else "".
func indexFile(path string) string {
	file := path[strings.LastIndexByte(path, '/')+1:]
	name, extension, _ := strings.Cut(strings.ToLower(file), ".")
	if slices.Contains(indexNames, name) && slices.Contains(indexExtensions, extension) {
		return file
	}
	return ""
}
