package graphql_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestFiltersMatchWhatIsShown(t *testing.T) {
	f := crawlSite(t, map[string]string{
		"/":     "<title>Home</title><a href=/%C4%8Daje>os</a> <a href=/a>most</a> <a href=/a></a> <a href=//www.friend.test/>os</a>",
		"/čaje": "<title>Teas</title><a href=/a>os</a> <a href=#top>Top</a>", "/a": "<title>Post One</title>",
	})
	for list, want := range map[string]int{
		`pages(filter: {urlContains: "ČAJE"})`:                        1,
		`pages(filter: {urlContains: "post one"})`:                    0,
		`pages(filter: {urlOrTitle: "post one"})`:                     1,
		`pages(filter: {type: HOME})`:                                 1,
		`links(filter: {anchorContains: "OS"})`:                       4,
		`links(filter: {anchorIs: "os"})`:                             3,
		`links(filter: {anchorIs: ""})`:                               1,
		`links(filter: {fromContains: "Čaje", self: false})`:          1,
		`links(filter: {toContains: "čaje"})`:                         2,
		`links(filter: {domain: "friend.test"})`:                      1,
		`links(where: "title == 'Teas'")`:                             2,
		`anchors(where: "title == 'Teas'", filter: {anchorIs: "os"})`: 1,
		`domains(where: "title == 'Teas'")`:                           0,
		`content(by: TITLE, textIs: "Tea")`:                           0,
		`content(by: TITLE, textIs: "Teas")`:                          1,
	} {
		f.expect(`{ crawl { list: `+list+` { totalCount } } }`, fmt.Sprintf(`{"crawl":{"list":{"totalCount":%d}}}`, want))
	}
	f.expect(`{ crawl { audit(filter: {checks: ["missing-h1"], urlOrTitle: "Čaje"}) { findings { nodes { page { title } } } } } }`,
		`{"crawl":{"audit":{"findings":{"nodes":[{"page":{"title":"Teas"}}]}}}}`)
}

func TestListsCarryTheirCommandsNotes(t *testing.T) {
	f := crawlSite(t, map[string]string{"/": "<title>Tea</title><a href=/a>tea</a>", "/a": "<p>Green tea"})
	f.expect(`{ crawl { content(by: TITLE) { warnings } } }`,
		`{"crawl":{"content":{"warnings":["Left out as without title text: 1 live page."]}}}`)
	f.expect(`{ crawl { search(query: "green", notLinkingTo: "/a") { warnings } } }`,
		strings.ReplaceAll(`{"crawl":{"search":{"warnings":["'notLinkingTo' left out 1 page."]}}}`, "'", "`"))
}
