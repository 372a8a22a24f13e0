package graphql_test

import (
	"fmt"
	"strings"
	"testing"
)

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

func TestAPlanHasJobs(t *testing.T) {
	f := crawlSite(t, map[string]string{
		"/": "<a href=/page/2/>Older</a><a href=/a>a</a>", "/page/2/": "<a href=/page/3/>Older</a>", "/page/3/": "<a href=/x>x</a><a href=/y>y</a>",
		"/x": "<h1>X</h1>", "/y": "<h1>Y</h1>", "/a": "<a href=/b>b</a>", "/b": "<a href=/c>c</a>", "/c": "<h1>Cedar</h1>",
	})
	f.expect(`{ crawl { plan(maxDepth: 2, notTo: ["/b"]) { fixCount jobs { nodes {
			fix title pageCount pages { nodes { h1 } } links { nodes { fix anchor } } } } } } }`,
		`{"crawl":{"plan":{"fixCount":1,"jobs":{"nodes":[
			{"fix":"pagination:home","title":"On the home page, link every page of its list","pageCount":2,
				"pages":{"nodes":[{"h1":"X"},{"h1":"Y"}]},"links":{"nodes":[{"fix":"pagination:home","anchor":"3"}]}},
			{"fix":null,"title":"On /, link /c","pageCount":1,
				"pages":{"nodes":[{"h1":"Cedar"}]},"links":{"nodes":[{"fix":null,"anchor":"Cedar"}]}}]}}}}`)
	f.expect(`{ crawl { plan(maxDepth: 2, where: "h1 == 'Cedar'") { pageCount fixCount } } }`, `{"crawl":{"plan":{"pageCount":1,"fixCount":0}}}`)
}

// A query's jobs are resolved at the same time, so this fails under the race detector if they share anything.
func TestTheJobsOfAPlanAreResolvedApart(t *testing.T) {
	const jobs = 40
	pages := map[string]string{}
	for i := range jobs {
		pages["/"] += fmt.Sprintf("<a href=/hub%d>hub</a>", i)
		pages[fmt.Sprint("/hub", i)] = fmt.Sprintf("<a href=/step%d>step</a>", i)
		pages[fmt.Sprint("/step", i)] = fmt.Sprintf("<a href=/leaf%d>leaf</a>", i)
		pages[fmt.Sprint("/leaf", i)] = fmt.Sprintf("<h1>Leaf %d</h1>", i)
	}
	answer := string(crawlSite(t, pages).data(`{ crawl { plan(maxDepth: 2, perPage: 1, notTo: ["/step*"]) { jobs(first: 100) { nodes {
		pages(first: 2) { nodes { h1 } } links(first: 2) { nodes { anchor } } } } } } }`, nil))
	for i := range jobs {
		job := fmt.Sprintf(`{"pages":{"nodes":[{"h1":"Leaf %d"}]},"links":{"nodes":[{"anchor":"Leaf %[1]d"}]}}`, i)
		if !strings.Contains(answer, job) {
			t.Fatalf("no job %s in %s", job, answer)
		}
	}
}
