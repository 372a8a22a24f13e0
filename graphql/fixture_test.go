package graphql_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/graphql"
)

// fixture is a database with one crawl of a test server.
type fixture struct {
	*testing.T
	db   *graphdb.DB
	root string
}

func openDB(t *testing.T) *graphdb.DB {
	t.Helper()
	db, err := graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// crawlSite serves and crawls pages. A body of "-> /path" redirects, "403" is that status, and ROOT is the server.
func crawlSite(t *testing.T, pages map[string]string) fixture {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, found := pages[r.URL.Path]
		target, redirects := strings.CutPrefix(body, "-> ")
		switch {
		case !found:
			http.NotFound(w, r)
		case redirects:
			http.Redirect(w, r, target, http.StatusMovedPermanently)
		case body == "403":
			w.WriteHeader(http.StatusForbidden)
		default:
			if !strings.HasSuffix(r.URL.Path, ".xml") {
				w.Header().Set("Content-Type", "text/html")
			}
			fmt.Fprint(w, strings.ReplaceAll(body, "ROOT", "http://"+r.Host))
		}
	}))
	t.Cleanup(server.Close)
	f := fixture{t, openDB(t), server.URL}
	f.crawl()
	return f
}

func (f fixture) crawl() {
	f.Helper()
	if _, err := crawler.Crawl(f.Context(), f.db, f.root+"/", crawler.Options{}); err != nil {
		f.Fatal(err)
	}
}

func nursery(t *testing.T) fixture {
	return crawlSite(t, map[string]string{
		"/": `<title>Nursery</title><nav><a href="/roses">Roses</a> <a href="/ferns">Ferns</a></nav>
			<p>See our <a href="/roses#red" rel="help">red roses</a> now. <a href="/gone">Offers</a>
			<a href="/old">Old</a> <a href="/staff">Staff</a> <a href="http://other.test/" rel="nofollow">Friend</a>`,
		"/roses": `<title>Roses</title><a href="/">Home</a> <a href="/ferns">Ferns</a> <a href="/print">Print</a>`,
		"/ferns": `<title>Ferns</title><a href="/roses">Roses</a> <a href="/ring">Ring</a>
			<p>Ferns like the shade, and they should be watered whenever the top of the soil feels dry to the touch.
			Most of them will live through the winter if you leave their old leaves on until the spring has come.`,
		"/print":  `<link rel="canonical" href="/roses"><title>Roses</title>`,
		"/old":    "-> /older",
		"/older":  "-> /roses",
		"/ring":   "-> /round",
		"/round":  "-> /ring",
		"/staff":  "403",
		"/lost":   `<title>Lost</title>`,
		"/hidden": `<meta name="robots" content="noindex"><title>Hidden</title>`,
		"/sitemap.xml": `<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
			<url><loc>ROOT/lost</loc></url><url><loc>ROOT/hidden</loc></url></urlset>`,
	})
}

// ring is a site whose every page links to that many of the following ones.
func ring(t *testing.T, size, links int) fixture {
	path := func(i int) string { return "/" + strings.TrimPrefix(fmt.Sprint(i%size), "0") }
	pages := map[string]string{}
	for i := range size {
		for step := 1; step <= links; step++ {
			pages[path(i)] += fmt.Sprintf(`<a href="%s">to %s</a> `, path(i+step), path(i+step))
		}
	}
	return crawlSite(t, pages)
}

type response struct {
	Data   json.RawMessage
	Errors []struct {
		Message    string
		Extensions struct{ Code, Limit string }
	}
}

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

// ask runs a query, and gives the response with URLs cut down to their paths.
func (f fixture) ask(query string, variables map[string]any) response {
	f.Helper()
	data, err := graphql.Execute(f.Context(), f.db, query, variables)
	answer := decode[response](f, []byte(strings.ReplaceAll(string(data), f.root, "")))
	if (err != nil) != (len(answer.Errors) > 0) {
		f.Fatalf("Execute returned the error %v with %s", err, data)
	}
	return answer
}

// data runs a query that must succeed.
func (f fixture) data(query string, variables map[string]any) json.RawMessage {
	f.Helper()
	answer := f.ask(query, variables)
	if answer.Errors != nil {
		f.Fatalf("%s: %+v", query, answer.Errors)
	}
	return answer.Data
}

func (f fixture) expect(query, want string) {
	f.Helper()
	if diff := cmp.Diff(decode[any](f, []byte(want)), decode[any](f, f.data(query, nil))); diff != "" {
		f.Errorf("%s (-want +got):\n%s", query, diff)
	}
}
