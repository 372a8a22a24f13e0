package relevance

import (
	"regexp"
	"strings"

	"sitegraph/internal/site"
	"sitegraph/internal/weburl"
)

var (
	listingPath = regexp.MustCompile(`(?i)(` + strings.Join([]string{
		`/(page|pages|seite|pagina|strona|sida|side)[/_-]?\d+(\.html?)?`,
		`/((product|post|blog)[_-])?(tags?|tagged|category|categories|authors?|labels?)(/[^/]+)?`,
		`/(schlagwort|kategorie|categorie|categoria|etiqueta|etiquette)(/[^/]+)?`,
		`/archives?(\.html?)?`,
		`/(19|20)\d\d(/(0?[1-9]|1[0-2])(/[0-3]?\d)?)?`,
	}, "|") + `)(/|/index\.\w+)?$`)
	listingQuery = regexp.MustCompile(`(?i)[?&]((page|paged|pg|pagenum|seite|pagina|offset|start)=\d+(&|$)|(tag|cat|author)=)`)
)

// Listing reports whether a page is, by its URL, an archive of a tag, category, author or date, or a further page of a
// list. A program writes those, so an editor can't add a link to one.
func (x *Index) Listing(page *site.Page) bool {
	return page.Measures != nil && x.Listings[page.Measures.Node]
}

func isListing(url string) bool {
	parts := weburl.Split(url)
	return listingPath.MatchString(parts.Path) || listingQuery.MatchString(parts.Query)
}
