package cli

import "testing"

func TestWhatifReportsAndStoresNothing(t *testing.T) {
	s := shopSession(t)
	before := s.out("pages", "--format", "csv")
	s.stdin = "Action;From;To\r\nremove;*;/about.html\r\n;/;/gift-boxes.html\r\n"
	wantAll(t, s.out("whatif", "-"), "After 2 changes:", "1 new orphan.", "Winners", "Losers", "New orphans", "NO_LINKS")
	if got := s.column("url", "whatif", "-", "--sort", "-newOrphan", "--limit", "1"); got != "/about.html" {
		t.Errorf("the new orphan is %s", got)
	}
	wantAll(t, s.out("whatif", "-", "--region", "aside"), "0 new orphans", "line 2: there is no such link")
	if s.out("pages", "--format", "csv") != before {
		t.Error("the crawl changed")
	}
}

func TestModelFlag(t *testing.T) {
	s := shopSession(t)
	standard := s.column("pageRank", "pages")
	if s.column("pageRank", "pages", "--model", "default") != standard {
		t.Error("naming the default model changes the ranks")
	}
	if s.column("pageRank", "pages", "--model", "content") == standard {
		t.Error("the content model gives the default ranks")
	}
	wantAll(t, s.run(exitFailed, "pages", "--model", "clicks").stderr, "sitegraph import")
	wantAll(t, s.run(exitUsage, "pages", "--model", "best").stderr, "TEXTBOOK")
	wantAll(t, s.run(exitUsage, "query", "{crawls{id}}", "--model", "textbook").stderr, "crawl(model:")
}
