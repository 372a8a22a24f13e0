package server

import (
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"sitegraph/crawler"
	"sitegraph/internal/testkit/testsite"
)

func TestImportFilesGoesOnWhenItsClientLeaves(t *testing.T) {
	db, root := start(t)
	client, leave := context.WithCancel(t.Context())
	left := make(chan struct{})
	site := testsite.Serve(t, testsite.Routes{"/": testsite.Page(), "/new": func(w http.ResponseWriter, r *http.Request) {
		leave()
		<-left
		testsite.Reply(200, testsite.Page())(w, r)
	}})
	crawl := must(crawler.Crawl(t.Context(), db, site.URL, crawler.Options{}))
	post := func(ctx context.Context, query string) string {
		request := must(http.NewRequestWithContext(ctx, http.MethodPost, root+"/graphql", strings.NewReader(`{"query":"`+query+`"}`)))
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err.Error()
		}
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
	wantIn(t, post(client, `mutation{importFiles(files:{name:\"a\" text:\"/new\"}){pageCount}}`), "context canceled")
	wantIn(t, post(t.Context(), `{crawl{importJob{state}}}`), "FETCHING")
	close(left)
	for !strings.Contains(post(t.Context(), `{crawl{importJob{endedAt}}}`), `"endedAt":"`) {
		time.Sleep(time.Millisecond)
	}
	wantIn(t, post(t.Context(), `{crawl{id state complete importJob{state result{newPageCount}}}}`),
		`"id":"`+crawl.ID+`","state":"FINISHED","complete":true,"importJob":{"state":"FINISHED","result":{"newPageCount":1}}`)
}

func TestOnlyThePreviewOfTheReportMayBeFramed(t *testing.T) {
	db, root := start(t)
	crawl := must(crawler.Crawl(t.Context(), db, testsite.Serve(t, testsite.Routes{"/": testsite.Page()}).URL, crawler.Options{}))
	_, header, body := get(t, root+"/export/"+crawl.ID+"/report/preview", "")
	wantIn(t, header.Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'self'")
	_, header, download := get(t, root+"/export/"+crawl.ID+"/report.html", "")
	wantIn(t, header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
	if body != download || !strings.Contains(body, "Site report") {
		t.Error("the preview is not the report")
	}
}
