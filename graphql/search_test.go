package graphql_test

import "testing"

func TestSearch(t *testing.T) {
	f := crawlSite(t, map[string]string{
		"/":  "<a href=/a>one</a> <a href=/b>two</a>",
		"/a": "<title>Kůň</title><p>Žlutý kůň stojí.",
		"/b": "<h1>Barn</h1><p>A kun.",
	})
	f.expect(`{ crawl { search(query: "KUN", first: 1) {
			totalCount pageInfo { hasNextPage } nodes { title snippet highlights { start end } } } } }`,
		`{"crawl":{"search":{"totalCount":2,"pageInfo":{"hasNextPage":true},
			"nodes":[{"title":"Kůň","snippet":"Žlutý kůň stojí.","highlights":[{"start":6,"end":9}]}]}}}`)
	f.expect(`{ crawl { search(query: "kun", notLinkingTo: "/a") { nodes { page { h1 } snippet } } } }`,
		`{"crawl":{"search":{"nodes":[{"page":{"h1":"Barn"},"snippet":"A kun."}]}}}`)
	f.expect(`{ crawl { search(query: "\"*") { totalCount } } }`, `{"crawl":{"search":{"totalCount":0}}}`)
}
