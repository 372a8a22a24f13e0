package graphql_test

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"sitegraph/graphql"
)

func TestImportFiles(t *testing.T) {
	f := crawlSite(t, map[string]string{"/": "<a href=/a>a</a>", "/a": "<a href=/>home</a>", "/lost": "<p>"})
	const query = `mutation($files: [FileInput!]!) { importFiles(files: $files) {
		newPageCount files { kind usedCount unused { reason count } }
		crawl { pages(filter: {underlinked: true}) { nodes { clicks orphan } } } } }`
	const export = "Page,Clicks,Impressions\n/lost,7,9\nTotal,7,9\n"
	for _, c := range []struct {
		file map[string]any
		want string
	}{
		{map[string]any{"name": "go.mod"}, "needs either"},
		{map[string]any{"name": "a.csv", "text": "item,price"}, "a.csv: it holds no URLs"},
		{map[string]any{"name": "a", "base64": base64.StdEncoding.EncodeToString([]byte(export))},
			`{"newPageCount":1,"files":[{"kind":"SEARCH_CONSOLE","usedCount":1,"unused":[{"reason":"without a URL",` +
				`"count":1}]}],"crawl":{"pages":{"nodes":[{"clicks":7,"orphan":"NO_LINKS"}]}}}`},
	} {
		got, _ := graphql.Execute(t.Context(), f.db, query, map[string]any{"files": []any{c.file}})
		if !strings.Contains(string(got), c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAMutationNeedsPOST(t *testing.T) {
	query := url.QueryEscape(`mutation { importFiles(files: [{name: "a", text: "/a"}]) { pageCount } }`)
	response := httptest.NewRecorder()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://localhost/?query="+query, nil)
	if graphql.Handler(openDB(t)).ServeHTTP(response, request); response.Code != http.StatusMethodNotAllowed {
		t.Errorf("got %d %s", response.Code, response.Body)
	}
}
