package graphql_test

import (
	"fmt"
	"strings"
	"testing"
)

// hub returns a site whose home page links to so many others.
func hub(others int) map[string]string {
	pages := map[string]string{}
	var links strings.Builder
	for i := range others {
		pages[fmt.Sprint("/", i)] = "A page"
		fmt.Fprintf(&links, "<a href=/%d>page</a>", i)
	}
	pages["/"] = links.String()
	return pages
}

func TestADiffIsWithThePreviousCrawlByDefault(t *testing.T) {
	pages := hub(2)
	f := crawlSite(t, pages)
	pages["/1"], pages["/new"] = "<a href=/new>new</a>", "New"
	f.crawl()
	f.expect(`{ crawl { comparable previous { id previous { id } } trend { id } latest: trend(last: 1) { id } diff { addedCount } } }`,
		`{"crawl": {"comparable": true, "previous": {"id": "1", "previous": null}, "trend": [{"id": "1"}, {"id": "2"}],
		"latest": [{"id": "2"}], "diff": {"addedCount": 1}}}`)
}

func TestBothCrawlsOfADiffAreRankedByOneModel(t *testing.T) {
	f := crawlSite(t, map[string]string{"/": `<main><a href=/a>a</a></main><footer><a href=/b>b</a></footer>`, "/a": "A", "/b": "B"})
	f.crawl()
	f.expect(`{ crawl(model: REGIONS) { diff(old: 1) { rankChanges { totalCount } } } }`,
		`{"crawl": {"diff": {"rankChanges": {"totalCount": 0}}}}`)
}

func TestASummaryOfChosenPages(t *testing.T) {
	f := crawlSite(t, map[string]string{"/": `<a href=/a>a</a> <a href=/gone>gone</a>`, "/a": `<a href=/gone>gone</a>`})
	f.expect(`{ crawl { all: summary { liveCount brokenLinkCount } summary(where: "depth == 1") { liveCount brokenLinkCount } } }`,
		`{"crawl": {"all": {"liveCount": 2, "brokenLinkCount": 2}, "summary": {"liveCount": 1, "brokenLinkCount": 1}}}`)
}
