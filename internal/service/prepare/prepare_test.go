package prepare

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/internal/snapshot/library"
	"sitegraph/internal/testkit/testsite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOnlyEachSitesNewestCrawlIsPrepared(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	db, folder := must(graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))), t.TempDir()
	defer db.Close()
	routes := testsite.Routes{"/": testsite.Page("/a"), "/a": testsite.Page("/")}
	shop, blog := testsite.Serve(t, routes).URL, testsite.Serve(t, routes).URL
	for _, start := range []string{shop, blog, shop} {
		must(crawler.Crawl(t.Context(), db, start, crawler.Options{}))
	}
	p, rounds := &preparer{library: library.New(db.Library().Store(), folder)}, 0
	for p.prepareNext(t.Context()) {
		rounds++
	}
	// buildsOn reports whether the questions about a crawl, asked in another process, still have anything to build.
	buildsOn := func(id string) bool {
		before, s := len(must(os.ReadDir(folder))), must(library.New(db.Library().Store(), folder).Open(t.Context(), id))
		for _, step := range steps {
			if err := step(t.Context(), s); err != nil {
				t.Fatal(err)
			}
		}
		return len(must(os.ReadDir(folder))) > before
	}
	if got := []bool{buildsOn("1"), buildsOn("2"), buildsOn("3")}; rounds != 2 || !slices.Equal(got, []bool{true, false, false}) {
		t.Errorf("%d crawls were prepared, and those that still needed builds are %v", rounds, got)
	}
}
