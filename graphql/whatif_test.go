package graphql_test

import (
	"strings"
	"testing"
)

func TestWhatif(t *testing.T) {
	f := nursery(t)
	f.expect(`{ crawl { whatif(changes: [{from: "/", to: "/lost"}, {action: REMOVE, from: "*", to: "/ferns"}]) {
		winners(first: 1) { nodes { url depth depthAfter orphan orphanAfter page { title } } }
		newOrphans { totalCount nodes { url pageRankAfter pageRankChangePercent orphanAfter newOrphan } }
	} } }`, `{"crawl": {"whatif": {
		"winners": {"nodes": [{"url": "/", "depth": 0, "depthAfter": 0, "orphan": null, "orphanAfter": null,
			"page": {"title": "Nursery"}}]},
		"newOrphans": {"totalCount": 1, "nodes": [{"url": "/ferns", "pageRankAfter": null, "pageRankChangePercent": -100,
			"orphanAfter": "NO_LINKS", "newOrphan": true}]}
	}}}`)
	answer := f.ask(`{ crawl { whatif(changes: [{from: "/", to: "/lost"}, {from: "/typo", to: "/"}]) { warnings } } }`, nil)
	if len(answer.Errors) != 1 || !strings.HasPrefix(answer.Errors[0].Message, "change 2: ") {
		t.Errorf("got %+v", answer.Errors)
	}
}

func TestEachCrawlFieldHasItsOwnModel(t *testing.T) {
	f := nursery(t)
	type crawl struct{ Page struct{ PageRank float64 } }
	got := decode[struct{ Plain, Named, Textbook crawl }](t, f.data(`{
		plain: crawl { ...rank } named: crawl(model: DEFAULT) { ...rank } textbook: crawl(model: TEXTBOOK) { ...rank }
	} fragment rank on Crawl { page(url: "/roses") { pageRank } }`, nil))
	if got.Plain != got.Named || got.Plain == got.Textbook {
		t.Errorf("got %+v", got)
	}
}
