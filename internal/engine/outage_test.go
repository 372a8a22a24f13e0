package engine_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/internal/engine"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
	"sitegraph/internal/testkit/testsite"
)

const signInForm = "<title>Sign in</title><form><input name=user><input type=password></form>"

// guardedTree serves 120 pages, all in its sitemap, and gives the refusal wherever refuses says so. That is told
// how many pages were asked for before.
func guardedTree(t *testing.T, refusal http.HandlerFunc, refuses func(r *http.Request, before int64) bool) *testsite.Site {
	const size = 120
	var count atomic.Int64
	web := testsite.Serve(t, routes{"/login": signInForm, "*": func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/p"))
		if refuses(r, count.Add(1)-1) {
			refusal(w, r)
			return
		}
		var children []string
		for child := 4*n + 1; child <= 4*n+4 && child < size; child++ {
			children = append(children, fmt.Sprint("/p", child))
		}
		reply(200, page(children...))(w, r)
	}})
	web.Sitemap(numbered("/p%d", size)[1:]...)
	return web
}

func expectWholeTree(t *testing.T, c crawled) {
	t.Helper()
	s := query.Summarise(c.Snapshot)
	equal(t, "pages, live ones and orphans", []int{c.Len(), s.Live, c.orphans()}, []int{120, 120, 0})
	equal(t, "gaps", c.Completeness.Why(), "")
}

var refusals = map[string]http.HandlerFunc{
	"401":         reply(401, ""),
	"sign-in":     reply(302, "", "Location", "/login?from=1"),
	"403":         reply(403, ""),
	"408":         reply(408, ""),
	"503":         reply(503, ""),
	"dropped":     testsite.Drop,
	"empty":       reply(200, ""),
	"maintenance": reply(200, "<title>Wartungsarbeiten</title><a href=/status>Status</a>"),
	"themed":      reply(200, "<title>Acme</title><h1>We'll be back!</h1>"+page(numbered("/p%d", 15)...)),
	"upgrade":     reply(200, "<title>Acme</title>The shop gets new shelves. Please check back soon."),
	"blank":       reply(200, "<html><body></body></html>"),
	"holding":     reply(302, "", "Location", "/"),
	"challenge":   reply(200, "<title>Just a moment...</title><a href=/help>Help</a>"),
}

func TestAnOutageLeavesNoTrace(t *testing.T) {
	for name, refusal := range refusals {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			web := guardedTree(t, refusal, func(_ *http.Request, before int64) bool { return before >= 10 && before < 34 })
			db := newDB(t)
			c := crawlInto(t, db, web.URL, crawler.Options{Pace: crawler.Pace{Retries: new(0)}})
			if !c.Completeness.Complete() { // a late normal answer may have broken the streak
				c = resume(t, db, "", crawler.ResumeOptions{Retry: true})
			}
			expectWholeTree(t, c)
		})
	}
}

func expectPause(t *testing.T, db *graphdb.DB, err error, parts ...string) {
	t.Helper()
	if site.CodeOf(err) != site.Conflict || !hasAll(err.Error(), parts) {
		t.Fatalf("got %v, want %q", err, parts)
	}
	paused := load(t, db, "")
	equal(t, "state", paused.Crawl.State, site.CrawlPaused)
	for p := range paused.All() {
		if !p.Live() && p.State() != site.Queued || p.Live() && *p.Title() != "A page" {
			t.Errorf("%s is stored as %s", p.URL(), describe(p, "state status title"))
		}
	}
}

// impatient returns a Runner that pauses at once when its site closes.
func impatient(db *graphdb.DB) engine.Runner {
	return engine.Runner{Library: db.Library(), OutageWait: time.Millisecond}
}

func TestASiteThatStaysClosedPausesTheCrawl(t *testing.T) {
	for name, refusal := range refusals {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var open atomic.Bool
			web, db := guardedTree(t, refusal, func(_ *http.Request, before int64) bool { return before >= 10 && !open.Load() }), newDB(t)
			options := crawler.Options{Pace: crawler.Pace{Concurrency: 100}}
			_, err := impatient(db).Crawl(t.Context(), web.URL, options)
			expectPause(t, db, err, "turns the crawl away", "which was fine before", "sitegraph resume")
			_, err = impatient(db).Resume(t.Context(), "", crawler.ResumeOptions{})
			expectPause(t, db, err, "turns the crawl away", "sitegraph resume")
			open.Store(true)
			expectWholeTree(t, resume(t, db, "", crawler.ResumeOptions{}))
		})
	}
}

func TestALongRetryAfterPausesAtOnce(t *testing.T) {
	var open atomic.Bool
	web := guardedTree(t, reply(429, "", "Retry-After", "3600"), func(_ *http.Request, before int64) bool {
		return before >= 10 && !open.Load()
	})
	db := newDB(t)
	_, err := crawler.Crawl(t.Context(), db, web.URL, crawler.Options{})
	expectPause(t, db, err, "429", "a wait of 1 hour", "crawler.Resume")
	atMost(t, web, 10+38)
	open.Store(true)
	expectWholeTree(t, resume(t, db, "", crawler.ResumeOptions{}))
}

func TestOnePageThatAsksForALongWaitDoesNotPauseForEver(t *testing.T) {
	web := testsite.Serve(t, routes{"/": page("/shop", "/a"), "/a": page(), "/shop": reply(503, "", "Retry-After", "86400")})
	db := newDB(t)
	_, err := crawler.Crawl(t.Context(), db, web.URL, crawler.Options{})
	expectPause(t, db, err, "24 hours", "crawler.Resume")
	resume(t, db, "", crawler.ResumeOptions{}).expect("status", map[string]string{"/shop": "503", "/a": "200"})
}

func TestALoginThatExpiresPausesTheCrawl(t *testing.T) {
	session := func(value string) crawler.Login { return crawler.Login{Header: http.Header{"Cookie": {value}}} }
	for name, refusal := range map[string]http.HandlerFunc{
		"401": reply(401, ""), "form": reply(200, signInForm), "redirect": reply(302, "", "Location", "/welcome"),
	} {
		t.Run(name, func(t *testing.T) {
			// The home and half of the pages are public, so normal answers never stop coming.
			web, db := guardedTree(t, refusal, func(r *http.Request, before int64) bool {
				cookie := r.Header.Get("Cookie")
				return strings.ContainsAny(r.URL.Path[len(r.URL.Path)-1:], "12569") && cookie != "new" && (cookie != "old" || before >= 60)
			}), newDB(t)
			_, err := impatient(db).Crawl(t.Context(), web.URL, crawler.Options{Login: session("old")})
			expectPause(t, db, err, "does not take the login", "sitegraph resume")
			_, err = impatient(db).Resume(t.Context(), "", crawler.ResumeOptions{Login: session("typo")})
			expectPause(t, db, err, "does not take the login", "sitegraph resume")
			expectWholeTree(t, resume(t, db, "", crawler.ResumeOptions{Login: session("new")}))
		})
	}
}

func TestResumingWithAWrongLoginPausesAlsoWhereThatGives404(t *testing.T) {
	web, db := guardedTree(t, reply(404, ""), func(r *http.Request, _ int64) bool { return r.Header.Get("Cookie") != "right" }), newDB(t)
	login := func(value string) crawler.Login { return crawler.Login{Header: http.Header{"Cookie": {value}}} }
	crawlInto(t, db, web.URL, crawler.Options{Login: login("right"), Pace: crawler.Pace{MaxPages: 20}})
	more := crawler.Pace{MaxPages: 999}
	if _, err := crawler.Resume(t.Context(), db, "", crawler.ResumeOptions{Login: login("typo"), Pace: more}); !strings.Contains(fmt.Sprint(err), "does not take the login") {
		t.Fatal(err)
	}
	expectWholeTree(t, resume(t, db, "", crawler.ResumeOptions{Login: login("right"), Pace: more}))
}

func TestANoticeFromTheFirstRequestOnIsMendedByRetry(t *testing.T) {
	for _, name := range []string{"maintenance", "themed", "empty"} {
		var open atomic.Bool
		web, db := guardedTree(t, refusals[name], func(*http.Request, int64) bool { return !open.Load() }), newDB(t)
		equal(t, name+": complete", crawlInto(t, db, web.URL, crawler.Options{}).Completeness.Complete(), false)
		open.Store(true)
		c := resume(t, db, "", crawler.ResumeOptions{Retry: true})
		equal(t, name+": orphans", c.orphans(), 0)
		equal(t, name+": gaps", c.Completeness.Why(), "")
	}
}

func TestAMembersAreaIsAnOrdinaryPartOfTheSite(t *testing.T) {
	web := testsite.Serve(t, routes{
		"/": page(append(numbered("/members/%d", 60), "/staff", "/blank", "/care")...), "/login": signInForm,
		"/staff": reply(401, ""), "/blank": "", "/care": "<title>Bike maintenance</title>", "*": reply(302, "", "Location", "/login"),
	})
	for _, login := range []crawler.Login{{}, {User: url.UserPassword("ann", "guest")}} {
		c := crawl(t, web.URL, crawler.Options{Login: login})
		c.expect("status", map[string]string{"/members/59": "302", "/staff": "401", "/blank": "200", "/care": "200", "/login": "200"})
		equal(t, "gaps", c.Completeness.Why(), "")
		c.noted("61 pages answered 401 or led to a sign-in page")
	}
	atMost(t, web, 2*2*63+80)
}

func TestACrawlThatSeesOnlyAWallSaysSo(t *testing.T) {
	toLogin := testsite.Serve(t, routes{"/": reply(302, "", "Location", "/login"), "/login": signInForm + page("/a", "/b", "/c"), "*": page()})
	crawl(t, toLogin.URL, crawler.Options{}).noted("leads to a sign-in page", "--auth")
	crawl(t, toLogin.URL+"/login", crawler.Options{Login: crawler.Login{User: url.User("ann")}}).noted("did not take the login")
	crawl(t, testsite.Serve(t, routes{"/": signInForm}).URL, crawler.Options{}).noted("leads to a sign-in page")

	down, db := testsite.Serve(t, routes{"/": "<h1>Down for maintenance</h1>", "/a": page()}), newDB(t)
	c := crawlInto(t, db, down.URL, crawler.Options{})
	c.noted("maintenance notice")
	equal(t, "complete", c.Completeness.Complete(), false)
	down.Set("/", page("/a"))
	equal(t, "live pages", query.Summarise(resume(t, db, "", crawler.ResumeOptions{Retry: true}).Snapshot).Live, 2)
}

func TestAWithheldSitemapIsAGapThatRetryCloses(t *testing.T) {
	web, db := testsite.Serve(t, routes{"/": page(), "/lost": page(), "/de/": page(), "/sitemap.xml": reply(503, "")}), newDB(t)
	c := crawlInto(t, db, web.URL, crawler.Options{Pace: crawler.Pace{Retries: new(0)}})
	equal(t, "complete", c.Completeness.Complete(), false)
	web.Set("/sitemap.xml", "<urlset><url><loc>/lost</loc></url>"+translated("/", "/de/")+"</urlset>")
	c = resume(t, db, "", crawler.ResumeOptions{Retry: true})
	c.expect("orphan", map[string]string{"/lost": "NO_LINKS", "/de/": "HREFLANG_ONLY"})
	equal(t, "gaps and notes", append([]string{c.Completeness.Why()}, c.Crawl.Notes...), []string{""})
	equal(t, "requests", len(web.Requested()), 3)
}
