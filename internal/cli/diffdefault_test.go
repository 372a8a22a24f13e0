package cli

import (
	"testing"

	"sitegraph/internal/testkit/testsite"
)

func TestDiffTakesTheLastComparableCrawlOfTheSite(t *testing.T) {
	s := newSession(t)
	shop := testsite.Serve(t, testsite.Routes{"/": linking("/a", "/b"), "*": linking()})
	other := testsite.Serve(t, testsite.Routes{"/": linking()})
	s.run(exitDone, "crawl", shop.URL)
	wantAll(t, s.run(exitFailed, "diff").stderr, "no crawl of this site before crawl 1")

	s.run(exitDone, "crawl", other.URL)
	s.run(exitDone, "crawl", shop.URL, "--max-pages", "1")
	s.run(exitDone, "crawl", shop.URL)
	wantAll(t, s.out("diff"), "Crawl 1 (", "to crawl 4 (")
	wantAll(t, s.out("diff", "--crawl", "3"), "Crawl 1 (", "to crawl 3 (")
}

func TestDiffNamesNewErrors(t *testing.T) {
	s := newSession(t)
	old := testsite.Serve(t, testsite.Routes{"/": linking("/a", "/gone"), "/a": linking()})
	next := testsite.Serve(t, testsite.Routes{"/": linking("/a", "/gone"), "/a": linking("/gone")})
	s.run(exitDone, "crawl", old.URL)
	s.run(exitDone, "crawl", next.URL)
	wantAll(t, s.out("diff", "1", "2"), "0 changed", "New errors of broken-link: 1\n  /a  ")
}
