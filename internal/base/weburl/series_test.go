package weburl

import (
	"strings"
	"testing"
)

func TestSeriesPutsAStarForThePageNumber(t *testing.T) {
	const host = "https://page-2.example"
	for _, want := range strings.Fields(`/page/*/ /blog/page-*.html /de/seite/* /news/p* /tag/tea/page/*/index.html
		/2024/page/*/ /news_page_*.php /?paged=* /teas?sort=a&page=* /teas?per_page=20&page=* /teas.html?p=*
		/?query-3-page=* /list?pageNumber=*&q=7 /forum?start=* /page/3/?offset=*`) {
		if got := Series(host + strings.Replace(want, "*", "12", 1)); got != host+want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
	for _, path := range strings.Fields(`/ /?p=12 /blog/?p=1234 /?page_id=7 /teas?per_page=20 /teas?pagesize=20 /p/123
		/homepage/7 /?frontpage=1 /page/7/a-post /page-404-explained /2024/05/ /teas?page=last`) {
		if got := Series(host + path); got != "" {
			t.Errorf("%s is taken for a page of %s", path, got)
		}
	}
}

func TestEveryPageWordIsLookedFor(t *testing.T) {
	for word := range strings.SplitSeq(strings.Trim(pageWord, "(?:)"), "|") {
		for _, form := range []string{"/" + word, "/a-" + word + "_", "/" + strings.ToUpper(word) + "/", "/p"} {
			if got, want := Series("http://a.test"+form+"2"), "http://a.test"+form+"*"; got != want {
				t.Errorf("got %q, want %s", got, want)
			}
		}
	}
}
