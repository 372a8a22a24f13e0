package fetch

import (
	"regexp"

	"sitegraph/internal/extract"
	"sitegraph/internal/site"
	"sitegraph/internal/weburl"
)

const logoutWords = `(log|sign)[-_+ ]?(out|off)|end[-_ ]?session|abmelden|ausloggen|(se )?d[eé]connect(er)?|` +
	`d[eé]connexion|cerrar[-_ ]?sesi[oó]n|uitloggen|wyloguj|odhl[aá]sit( se)?|выйти`

var (
	// The words must stand alone or in camel case, so that /blog-outline and /design-office are pages.
	logoutURL    = regexp.MustCompile(`(^|[^\pL])(?i:` + logoutWords + `)($|[^\p{Ll}])|\p{Ll}(Log|Sign)[Oo](ut|ff)`)
	logoutAnchor = regexp.MustCompile(`(?i)^[^\pL]*(` + logoutWords + `)[^\pL]*$`)
)

// LooksLikeLogout reports whether a request for the URL would probably end the session.
func LooksLikeLogout(url string) bool {
	parts := weburl.Split(url)
	return logoutURL.MatchString(weburl.Unescape(parts.Path + parts.Query))
}

func logoutLinks(page *extract.Page) (urls []string) {
	for i, link := range page.Links {
		if link.Kind == site.Anchor && logoutAnchor.MatchString(page.Document.Anchor(i)) {
			urls = append(urls, link.URL)
		}
	}
	return urls
}
