package server

import (
	"encoding/csv"
	"net/http"
	"strings"
	"testing"

	"sitegraph/crawler"
	"sitegraph/internal/service/question"
	"sitegraph/internal/testkit/testsite"
)

func TestEveryQuestionCanBeDownloaded(t *testing.T) {
	db, root := start(t)
	shop := testsite.Serve(t, testsite.Routes{"/": testsite.Page("/a", "/b"), "/a": testsite.Page("/"), "/b": testsite.Page()})
	must(crawler.Crawl(t.Context(), db, shop.URL, crawler.Options{}))
	required := map[string]string{"diff": "old=1", "flow": "url=/a", "page": "url=/a", "path": "to=/a", "search": "query=a",
		"routes": "url=/a", "text": "url=/a", "whatif": `changes={"from":"/a","to":"/b"}`}
	for _, entry := range question.All() {
		status, header, body := get(t, root+"/export/1/tables/"+entry.Name+".csv?model=textbook&"+required[entry.Name], "")
		text, hasMark := strings.CutPrefix(body, "\uFEFF")
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if status != http.StatusOK || header.Get("Content-Disposition") != "attachment" || !hasMark || err != nil || len(rows) == 0 {
			t.Errorf("%s: got %d with %q", entry.Name, status, body)
		}
	}
	_, _, body := get(t, root+"/export/1/tables/pages.csv?filter.minDepth=1&sort=-URL&limit=1", "")
	if lines := strings.Split(strings.TrimSpace(body), "\n"); len(lines) != 2 || !strings.HasPrefix(lines[1], shop.URL+"/b,") {
		t.Errorf("filtered, sorted and cut, the pages are %q", body)
	}
	for path, want := range map[string]int{
		"pages": 400, "nothing.csv": 404, "pages.csv?colour=red": 400, "pages.csv?sort=colour": 400, "clusters.csv?sort=colour": 400,
		"pages.csv?filter.state=x": 400, "path.csv": 400, "path.csv?to=/c": 404, "diff.csv?old=2": 404, "sums.csv?power=0": 400,
		"suggest.csv?limit=0": 400, "whatif.csv?changes=x": 400, "issues.csv?" + strings.Repeat("filter.urls=a&", 2000): 400,
	} {
		if status, header, _ := get(t, root+"/export/1/tables/"+path, ""); status != want || header.Get("Content-Disposition") != "" {
			t.Errorf("%.40s: got %d with %v", path, status, header)
		}
	}
}

func TestTablesKeepToRoles(t *testing.T) {
	s := newStage(t)
	loose := must(crawler.Crawl(t.Context(), s.db, s.site, crawler.Options{})).ID // in no project
	for _, who := range callers {
		want := []int{401, 404, 200}[min(who, user)]
		s.send(who, want, "GET /export/"+s.crawl+"/tables/pages.csv", "")
	}
	s.send(owner, 404, "GET /export/"+s.crawl+"/tables/diff.csv?old="+loose, "")
	s.send(operator, 200, "GET /export/"+s.crawl+"/tables/diff.csv?old="+loose, "")
}
