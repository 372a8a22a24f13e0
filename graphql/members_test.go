package graphql_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/samber/lo"
)

type total struct{ TotalCount int }

// totalOf asks for the length of one of the crawl's lists.
func totalOf(t *testing.T, f fixture, format string, args ...any) int {
	t.Helper()
	query := "{ crawl { list: " + fmt.Sprintf(format, args...) + " { totalCount } } }"
	return decode[struct{ Crawl struct{ List total } }](t, f.data(query, nil)).Crawl.List.TotalCount
}

func TestSectionsListWhatTheirFiguresCount(t *testing.T) {
	f := nursery(t)
	for _, grouping := range []string{`by: TYPE`, `sections: [{name: "Old", pattern: "/old*"}, {name: "R", pattern: "/r*"}]`} {
		got := decode[struct {
			Crawl struct {
				Sections struct {
					Nodes []struct {
						Name                         string
						PageCount, LinksIn, LinksOut int
					}
				}
				SectionMatrix struct {
					Nodes []struct {
						From, To string
						Links    int
					}
				}
			}
		}](t, f.data(fmt.Sprintf(`{ crawl {
			sections(%[1]s) { nodes { name pageCount linksIn linksOut } } sectionMatrix(%[1]s) { nodes { from to links } }
		} }`, grouping), nil)).Crawl
		for _, section := range got.Sections.Nodes {
			pages := totalOf(t, f, "sectionPages(name: %q, %s)", section.Name, grouping)
			in := totalOf(t, f, "sectionLinks(to: %q, %s)", section.Name, grouping)
			out := totalOf(t, f, "sectionLinks(from: %q, %s)", section.Name, grouping)
			if pages != section.PageCount || in != section.LinksIn || out != section.LinksOut {
				t.Errorf("%+v lists %d pages, %d links in and %d out", section, pages, in, out)
			}
		}
		for _, cell := range got.SectionMatrix.Nodes {
			if links := totalOf(t, f, "sectionLinks(from: %q, to: %q, %s)", cell.From, cell.To, grouping); links != cell.Links {
				t.Errorf("%+v lists %d links", cell, links)
			}
		}
	}
}

func TestLeaksListTheirLinksAndPages(t *testing.T) {
	nursery(t).expect(`{ crawl {
		errors: leaks(sink: ERROR) { nodes { to { url } } }
		onFerns: leaks(where: "title == 'Ferns'") { nodes { to { url } } }
		leakLinks(url: "/old", via: CONTENT) { nodes { from { url } anchor } }
		inFooter: leakLinks(url: "/old", via: FOOTER) { totalCount }
		sinkPages(sink: NOINDEX) { nodes { url } }
	} }`, `{"crawl": {
		"errors": {"nodes": [{"to": {"url": "/gone"}}]},
		"onFerns": {"nodes": [{"to": {"url": "/ring"}}]},
		"leakLinks": {"nodes": [{"from": {"url": "/"}, "anchor": "Old"}]},
		"inFooter": {"totalCount": 0},
		"sinkPages": {"nodes": [{"url": "/hidden"}]}
	}}`)
}

func TestClustersSayWhatTheyLeaveOut(t *testing.T) {
	f := crawlSite(t, map[string]string{"/": "<title>Alone</title>"})
	got := decode[struct {
		Crawl struct{ Clusters struct{ Warnings []string } }
	}](t, f.data(`{ crawl { clusters { warnings } } }`, nil)).Crawl.Clusters.Warnings
	if !slices.Contains(got, "In no cluster: 1 live page.") {
		t.Errorf("got %q", got)
	}
}

func TestRouteEndsAddUpToTheSums(t *testing.T) {
	f := nursery(t)
	f.root = "keep URLs whole"
	type sums struct {
		URL                   string
		ActiveSum, PassiveSum float64
	}
	pages := decode[struct {
		Crawl struct{ Sums struct{ Nodes []sums } }
	}](t, f.data(`{ crawl { sums(power: 5, orderBy: {field: PASSIVE_SUM}) {
		nodes { url activeSum(power: 5) passiveSum(power: 5) }
	} } }`, nil)).Crawl.Sums.Nodes
	type end struct{ Routes float64 }
	routesOf := func(e end) float64 { return e.Routes }
	for i, page := range pages {
		if i > 0 && page.PassiveSum > pages[i-1].PassiveSum {
			t.Errorf("%s comes too late", page.URL)
		}
		ends := decode[struct {
			Crawl struct{ Out, In struct{ Nodes []end } }
		}](t, f.data(fmt.Sprintf(`{ crawl {
			out: routeEnds(url: %[1]q, power: 5) { nodes { routes } } in: routeEnds(url: %[1]q, power: 5, inward: true) { nodes { routes } }
		} }`, page.URL), nil)).Crawl
		if lo.SumBy(ends.Out.Nodes, routesOf) != page.ActiveSum || lo.SumBy(ends.In.Nodes, routesOf) != page.PassiveSum {
			t.Errorf("%+v has the ends %+v", page, ends)
		}
	}
	if len(pages) != 12 || pages[0].PassiveSum == 0 {
		t.Errorf("got %+v", pages)
	}
}
