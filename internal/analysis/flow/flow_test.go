package flow

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/testkit/testsite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// leakySite has every kind of sink, and on four pages a template with two faults.
func leakySite(t *testing.T) (s *snapshot.Snapshot, root string) {
	template := func(name string) string {
		return `<nav><a href="/">Home</a> <a href="/login?next=` + name + `">Log in</a></nav>
			<footer><a href="/terms">Terms</a></footer>`
	}
	server := testsite.Serve(t, testsite.Routes{
		"/robots.txt": "User-agent: *\nDisallow: /login",
		"/":           template("home") + testsite.Page("/a", "/b", "/c", "/old", "/lost", "/ring", "/hidden", "/copy", "/staff"),
		"/a":          template("a") + testsite.Page("/terms", "/"),
		"/b":          template("b") + `<a href="/gone" rel="nofollow">Gone</a>`,
		"/c":          template("c") + `<a href="/out">Out</a>`,
		"/copy":       `<link rel="canonical" href="/a">` + testsite.Page("/a", "/b"),
		"/hidden":     `<meta name="robots" content="noindex">`,
		"/old":        testsite.Redirect("/older"),
		"/older":      testsite.Redirect("/a"),
		"/lost":       testsite.Redirect("/gone"),
		"/ring":       testsite.Redirect("/round"),
		"/round":      testsite.Redirect("/ring"),
		"/out":        testsite.Redirect("http://other.test/"),
		"/staff":      testsite.Reply(401, ""),
	})
	db := must(graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "test.db")))
	t.Cleanup(func() { db.Close() })
	must(crawler.Crawl(t.Context(), db, server.URL+"/", crawler.Options{}))
	return must(db.Library().Open(t.Context(), "")), server.URL
}

func TestInflowsAddUpUnderEveryModel(t *testing.T) {
	standard, _ := leakySite(t)
	for model := range snapshot.ClicksModel {
		s := must(standard.WithModel(model))
		for _, page := range s.Nodes() {
			inflows := must(Inflows(s, page))
			for _, parts := range [][]Inflow{inflows, ByRegion(inflows)} {
				sum := 0.0
				for _, part := range parts {
					sum += part.RankFlow
				}
				if math.Abs(sum-page.PageRank()) > 1e-9 {
					t.Errorf("%s, %s: the parts add up to %v, not %v", model, page.URL(), sum, page.PageRank())
				}
			}
		}
	}
}

func TestRankIsCreditedToOneWay(t *testing.T) {
	s, _ := leakySite(t)
	for path, want := range map[string]map[Via]int{
		"/":      {"CONTENT": 1, "NAV": 2, ByJump: 0},
		"/a":     {"CONTENT": 1, ByCanonical: 1, ByRedirect: 1, ByJump: 0},
		"/b":     {"CONTENT": 1, ByJump: 0},
		"/terms": {"CONTENT": 1, "FOOTER": 3},
	} {
		got := map[Via]int{}
		for _, sum := range ByRegion(must(Inflows(s, must(s.Page(path))))) {
			got[sum.Via] = sum.SourceCount
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(path, diff)
		}
	}
	if _, err := Inflows(s, s.Lookup("http://other.test/")); err == nil {
		t.Error("an external page has inflows")
	}
}

func TestLeaks(t *testing.T) {
	s, root := leakySite(t)
	leaks, got := must(Leaks(t.Context(), s, nil)), map[string]string{}
	for i, leak := range leaks {
		if i > 0 && leak.RankLost > leaks[i-1].RankLost {
			t.Errorf("%s comes too late", leak.To.URL())
		}
		path, _, _ := strings.Cut(strings.TrimPrefix(leak.To.URL(), root), "?")
		got[fmt.Sprint(path, " ", leak.Via)] += fmt.Sprintf("%s %d %d %.4f %s", leak.Sink, leak.SourceCount,
			leak.TargetCount, leak.RankLost/leak.RankFlow, strings.ReplaceAll(leak.Advice, root, ""))
	}
	const mend = "It answers 404: mend or remove the link, or redirect the URL to a live page."
	want := map[string]string{
		"/terms FOOTER":  "ERROR 4 1 1.0000 " + mend + " It is in the footer of 4 pages, so look for it in their template.",
		"/terms CONTENT": "ERROR 1 1 1.0000 " + mend,
		"/login NAV": "BLOCKED 4 4 1.0000 It is blocked by robots.txt: lift that if the page should rank, else link it " +
			"from fewer pages. The same link leads to 4 URLs like this one. It is in the nav of 4 pages, so look for it " +
			"in their template.",
		"/old CONTENT": "REDIRECT 1 1 0.2775 Link straight to /a.", // 1 - 0.85²
		"/lost CONTENT": "REDIRECT 1 1 1.0000 It redirects to /gone, which answers 404: point the link or the redirect " +
			"at an indexable page.",
		"/ring CONTENT": "REDIRECT 1 1 1.0000 Its redirects go in a circle: make them end on a live page.",
		"/out CONTENT": "REDIRECT 1 1 1.0000 It redirects off the site: link straight to http://other.test/, or remove " +
			"the link.",
		"/hidden CONTENT": "NOINDEX 1 1 1.0000 It is noindex: lift that if the page should rank, else link it from " +
			"fewer pages.",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTotalsAgreeWithLeaks(t *testing.T) {
	s, _ := leakySite(t)
	carried := map[Sink]float64{Error: must(s.Page("/gone")).PageRank()} // which only a redirect leads to
	for _, leak := range must(Leaks(t.Context(), s, nil)) {
		carried[leak.Sink] += leak.RankFlow
	}
	pages := map[Sink]int{Error: 2, Redirect: 6, Noindex: 1, Blocked: 4}
	for _, total := range Totals(s) {
		if total.PageCount != pages[total.Sink] || total.Sink != Redirect && math.Abs(total.RankFlow-carried[total.Sink]) > 1e-9 {
			t.Errorf("%+v, but its leaks carry %v", total, carried[total.Sink])
		}
	}
}
