package graphql_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"sitegraph/graphql/internal/executor"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/library"
)

// textStore calls before whenever documents are read.
type textStore struct {
	site.Store
	before func()
}

func (s textStore) Documents(ctx context.Context, id site.CrawlID, pages []site.PageID) ([][]byte, error) {
	s.before()
	return s.Store.Documents(ctx, id, pages)
}

// process stands for a new process that keeps its artifacts in the folder. It answers a query with its data and errors.
func process(f fixture, folder string, beforeText func()) func(context.Context, string) string {
	server := executor.New(library.New(textStore{f.db.Library().Store(), beforeText}, folder), projects.Service{})
	return func(ctx context.Context, query string) string {
		answer := server.Execute(ctx, executor.Request{Query: query})
		return fmt.Sprint(string(answer.Data), answer.Errors)
	}
}

func teaShop(t *testing.T) fixture {
	const copied = "<p>If these are new to you, begin with sencha green tea, which forgives a hot kettle."
	return crawlSite(t, map[string]string{
		"/":  `<a href="/a">One</a> <a href="/b">Two</a> <a href="/sencha">Three</a> <a href="/gone">Four</a>`,
		"/a": copied, "/b": copied,
		"/sencha": "<title>Sencha green tea</title><h1>Sencha green tea</h1><p>Steamed leaves from Japan.",
	})
}

const suggestionsQuery = `{ crawl { suggestions(url: "/sencha") { rows { nodes { anchor } } } } }`

func TestACancelledQueryLeavesItsIndexBuilding(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	resume, folder := make(chan struct{}), t.TempDir()
	ask := process(teaShop(t), folder, func() {
		cancel()
		<-resume
	})
	if got := ask(ctx, suggestionsQuery); strings.Contains(got, "sencha") {
		t.Fatalf("the cancelled query got %s", got)
	}
	if got := ask(t.Context(), `{ crawl { builds { name activity } } }`); !strings.Contains(got,
		`{"name":"mentions","activity":"reading pages"}`) {
		t.Errorf("the builds are %s", got)
	}
	close(resume)
	if got := ask(t.Context(), suggestionsQuery); !strings.Contains(got, "sencha green tea") {
		t.Errorf("the later query got %s", got)
	}
}

func TestNothingIsWorkedOutTwice(t *testing.T) {
	f, folder := teaShop(t), t.TempDir()
	queries := []string{
		`{ crawl { audit { findings { nodes { check detail target page { url } } } hindrances { reason } passed } } }`,
		`{ crawl { audit(settings: {ignore: ["/a"]}) { findings { nodes { check page { url } } } } } }`,
		`{ crawl { duplicates { nodes { members { nodes { similarity sameAs page { url } } } } } } }`,
		`{ crawl { page(url: "/b") { duplicates { pageCount } findings { totalCount } } } }`,
		`{ crawl { clusters { nodes { name center { url } } } } }`,
		`{ crawl { search(query: "kettle") { nodes { url } } } }`,
	}
	var want []string
	for _, query := range queries {
		want = append(want, process(f, "", func() {})(t.Context(), query))
	}
	first := process(f, folder, func() {})
	for _, i := range []int{0, 4, 5} { // the audit's pass also finds the duplicates
		first(t.Context(), queries[i])
	}
	files, _ := os.ReadDir(folder)
	again := process(f, folder, func() { t.Error("text was read again") })
	for i, query := range queries {
		if got := again(t.Context(), query); got != want[i] || !strings.HasPrefix(got, `{"crawl":{`) {
			t.Errorf("%s gives %s, want %s", query, got, want[i])
		}
	}
	if after, _ := os.ReadDir(folder); len(files) != 6 || len(after) != 6 {
		t.Errorf("there are %d files and then %d, want those of the graph, audit, duplicates, clusters, their figures and index",
			len(files), len(after))
	}
}

func TestABuildThatPanicsIsTriedAgain(t *testing.T) {
	var once sync.Once
	ask := process(teaShop(t), t.TempDir(), func() { once.Do(func() { panic("a secret") }) })
	if got := ask(t.Context(), suggestionsQuery); strings.Contains(got, "sencha") || strings.Contains(got, "secret") {
		t.Errorf("the first query got %s", got)
	}
	if got := ask(t.Context(), suggestionsQuery); !strings.Contains(got, "sencha green tea") {
		t.Errorf("the second query got %s", got)
	}
}
