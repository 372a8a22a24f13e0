package suggest

import (
	"context"
	"fmt"
	"testing"

	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/testkit/testsite"
)

func TestAcceptingListAfterListDoesNotCrowdAPage(t *testing.T) {
	const trees = 4
	for name, c := range map[string]struct {
		before string // each sentence
		want   int
	}{"a paragraph for each": {"<p>", 3}, "all in one paragraph": {" ", 2}} {
		t.Run(name, func(t *testing.T) {
			routes, paths, body := testsite.Routes{}, []string{"/diary"}, "<p>"
			for i := range trees {
				path := fmt.Sprint("/", i)
				routes[path], paths = article(fmt.Sprintf("pear%d dwarf trees", i), "<p>They ripen late."), append(paths, path)
				body += fmt.Sprintf("%sWe grow pear%d dwarf trees.", c.before, i)
			}
			routes["/"], routes["/diary"] = testsite.Page(paths...), article("Diary", body)
			s, _ := crawl(t, testsite.Serve(t, routes).URL)
			open := func(context.Context, string) (*snapshot.Snapshot, error) { return s, nil }

			first := find(t, s, Options{})
			if len(first) != c.want {
				t.Fatalf("the first list has %d links, want %d", len(first), c.want)
			}
			for i, row := range first {
				decision := tasks.Decision{From: row.From.URL(), To: row.To.URL(), Anchor: row.Anchor}
				if _, err := tasks.Decide(t.Context(), s, open, []tasks.Decision{decision}); err != nil {
					t.Fatal(err)
				}
				if left := find(t, s, Options{}); len(left) != c.want-i-1 {
					t.Fatalf("%d links are offered once %d are accepted", len(left), i+1)
				}
			}
			if result, err := Find(t.Context(), s, Options{}); err != nil || result.Found != 0 {
				t.Errorf("links that can't be offered count as found: %+v, %v", result, err)
			}
		})
	}
}
