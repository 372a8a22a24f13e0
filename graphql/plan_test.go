package graphql_test

import "testing"

func TestPlan(t *testing.T) {
	f := crawlSite(t, map[string]string{
		"/": "<a href=/a>a</a>", "/a": "<a href=/b>b</a><a href=/c>c</a>", "/b": "<h1>Beech</h1>", "/c": "<h1>Cedar</h1>",
	})
	f.expect(`{ crawl { plan(maxDepth: 1) { possible lowerBound links { nodes { anchor depth depthAfter } } } } }`,
		`{"crawl":{"plan":{"possible":true,"lowerBound":2,"links":{"nodes":[
			{"anchor":"Beech","depth":2,"depthAfter":1},{"anchor":"Cedar","depth":2,"depthAfter":1}]}}}}`)
	f.expect(`{ crawl { plan(maxDepth: 1, perPage: 1) { possible remaining { nodes { h1 } } links { totalCount } } } }`,
		`{"crawl":{"plan":{"possible":false,"remaining":{"nodes":[{"h1":"Cedar"}]},"links":{"totalCount":0}}}}`)
}
