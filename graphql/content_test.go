package graphql_test

import "testing"

func TestContentAnchorsAndOutline(t *testing.T) {
	f := crawlSite(t, map[string]string{
		"/":    "<title>Shop</title><a href=/t/a>Tea</a> or <a href=/t/b>Tea</a><a href=//www.friend.test/>Ann's</a>",
		"/t/a": "<title>Tea</title>", "/t/b": "<title>Tea</title>",
	})
	f.expect(`{ crawl { content(by: TITLE, textContains: "TEA") { nodes { text count pages(first: 1) { totalCount } } } } }`,
		`{"crawl":{"content":{"nodes":[{"text":"Tea","count":2,"pages":{"totalCount":2}}]}}}`)
	f.expect(`{ crawl { anchors(ambiguous: true) { nodes { text pageCount links { nodes { order } } } }
			toB: anchors(to: "/t/b") { nodes { links { nodes { before } } } } domains { nodes { text externalCount } } } }`,
		`{"crawl":{"anchors":{"nodes":[{"text":"Tea","pageCount":2,"links":{"nodes":[{"order":1},{"order":2}]}}]},
			"toB":{"nodes":[{"links":{"nodes":[{"before":"Tea or "}]}}]},
			"domains":{"nodes":[{"text":"friend.test","externalCount":1}]}}}`)
	f.expect(`{ crawl { content(by: TITLE, orderBy: {field: COUNT, direction: ASC}) { nodes { text } }
			anchors(orderBy: {field: TEXT, direction: ASC}) { nodes { text } }
			deepPages(minDepth: 1, filter: {urlContains: "/t/b"}) { totalCount } } }`,
		`{"crawl":{"content":{"nodes":[{"text":"Shop"},{"text":"Tea"}]},
			"anchors":{"nodes":[{"text":"Ann's"},{"text":"Tea"}]},"deepPages":{"totalCount":1}}}`)
	f.expect(`{ crawl { audit(filter: {checks: ["missing-h1"]}) {
			findings(orderBy: {field: URL, direction: ASC}, first: 1) { nodes { page { title } } } } } }`,
		`{"crawl":{"audit":{"findings":{"nodes":[{"page":{"title":"Shop"}}]}}}}`)
	f.expect(`{ crawl { outline(levels: 2, folders: true) { nodes { number section pageCount page { title } } } } }`,
		`{"crawl":{"outline":{"nodes":[{"number":1,"section":"1","pageCount":3,"page":{"title":"Shop"}},
			{"number":null,"section":"1.1","pageCount":2,"page":null}]}}}`)
}
