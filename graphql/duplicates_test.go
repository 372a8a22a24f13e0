package graphql_test

import "testing"

func TestDuplicates(t *testing.T) {
	const text = "<p>Our green tea is picked by hand in spring, steamed at once and shipped within a week."
	f := crawlSite(t, map[string]string{
		"/":    "<a href=/tea>Tea</a> <a href=/tea-copy>Copy</a>",
		"/tea": "<title>Tea</title>" + text, "/tea-copy": "<title>Copy</title>" + text,
	})
	f.expect(`{ crawl { duplicates { totalCount nodes {
			similarity keepPage { title } members { nodes { keep page { title duplicates { pageCount } } } } } } } }`,
		`{"crawl":{"duplicates":{"totalCount":1,"nodes":[{"similarity":100,"keepPage":{"title":"Tea"},"members":{"nodes":[
			{"keep":true,"page":{"title":"Tea","duplicates":{"pageCount":2}}},
			{"keep":false,"page":{"title":"Copy","duplicates":{"pageCount":2}}}]}}]}}}`)
}
