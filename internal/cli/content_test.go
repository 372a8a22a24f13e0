package cli

import "testing"

func TestContentAnchorsAndOutline(t *testing.T) {
	s := siteSession(t, map[string]any{
		"/":    "<title>Shop</title><a href=/t/a>Tea</a> <a href=/t/b>Tea</a> <a href=/t/b>Cups</a> <a href=//friend.test/></a>",
		"/t/a": "<title>Tea</title>", "/t/b": "<title>Tea</title>",
	})
	for want, got := range map[string]string{
		"Tea Shop":      s.column("text", "content", "--by", "title"),
		"2 1 1":         s.column("count", "anchors"),
		"Cups Tea":      s.column("text", "anchors", "--to", "/t/b", "--sort", "-order"),
		"Tea":           s.column("text", "anchors", "--ambiguous"),
		"friend.test":   s.column("text", "anchors", "--by", "domain"),
		"1 1.1.1 1.1.2": s.column("section", "outline"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	wantAll(t, s.out("outline"), "1.1 ", "/t/ ")
	wantAll(t, s.out("content", "--by", "h1"), "No live page has any h1 text.")
}

func TestDuplicates(t *testing.T) {
	const text = "<p>Our green tea is picked by hand in spring, steamed at once and shipped within a week."
	s := siteSession(t, map[string]any{
		"/": "<a href=/tea>Tea</a> <a href=/tea-copy>Copy</a>", "/tea": text, "/tea-copy": text,
	})
	s.wantColumn("true false", "keep", "duplicates")
	s.wantColumn("100 100", "similarity", "duplicates", "--min-similarity", "100")
	wantAll(t, s.out("duplicates"), "/tea-copy", "2 pages in 1 group")
	wantAll(t, s.run(exitUsage, "duplicates", "--min-similarity", "5").stderr, "--min-similarity")
}

func TestReportsSayWhatTheCrawlLacks(t *testing.T) {
	s, home := faultySession(t)
	s.run(exitDone, "crawl", home, "--max-depth", "0")
	for _, command := range [][]string{{"duplicates"}, {"search", "tea"}, {"content"}, {"anchors"}, {"outline"}} {
		wantAll(t, s.out(command...), "The crawl is incomplete")
	}
	s.run(exitDone, "import-links", s.write("links.csv", "from,to\nhttp://shop.test/,http://shop.test/a\n"))
	for _, command := range [][]string{{"duplicates"}, {"search", "tea"}, {"content"}} {
		wantAll(t, s.out(command...), "holds no page's text")
	}
	wantAll(t, s.out("issues", "noindex-page", "canonical-loop", "broken-image", "mixed-content"), "0 checks passed")
}
