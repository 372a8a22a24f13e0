package engine_test

import (
	"net/http"
	"testing"
	"time"

	"sitegraph/crawler"
	"sitegraph/internal/testkit/testsite"
)

func TestTheFirstPagesAreRequestedWhileTheSitemapIsRead(t *testing.T) {
	web, asked := testsite.Serve(t, routes{"/": page("/a", "/b", "/c", "/d"), "*": page()}), make(chan struct{})
	web.Set("/a", func(w http.ResponseWriter, r *http.Request) {
		close(asked)
		reply(http.StatusOK, page())(w, r)
	})
	web.Set("/robots.txt", reply(http.StatusNotFound, ""))
	web.Set("/sitemap.xml", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-asked:
		case <-time.After(10 * time.Second):
			t.Error("no page was requested before the sitemap answered")
		}
		equal(t, "early requests for later pages", timesAsked(web, "/c")+timesAsked(web, "/d"), 0)
		reply(http.StatusOK, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:x="http://www.w3.org/1999/xhtml">
			<url><loc>`+web.URL+`/a</loc><x:link rel="alternate" hreflang="de" href="`+web.URL+`/de"/></url></urlset>`)(w, r)
	})
	crawl(t, web.URL, crawler.Options{})
	for _, path := range []string{"/a", "/b", "/c", "/d", "/de"} { // Only the sitemap's link from /a leads to /de.
		equal(t, "requests for "+path, timesAsked(web, path), 1)
	}
}
