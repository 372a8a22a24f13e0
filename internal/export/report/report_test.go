package report

import (
	"fmt"
	"strings"
	"testing"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testsite"
)

// reportOn returns the report on a site whose sitemap lists that many orphans, and one of its sections by ID.
func reportOn(t *testing.T, routes testsite.Routes, orphans int, options Options) (string, func(id string) string) {
	t.Helper()
	sitemap := `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for i := range orphans {
		routes[fmt.Sprint("/lonely-", i)] = fmt.Sprintf("<title>&lt;b id=planted>%d</title>", i)
		sitemap += fmt.Sprintf("<url><loc>/lonely-%d</loc></url>", i)
	}
	routes["/sitemap.xml"] = testsite.Reply(200, sitemap+"</urlset>", "Content-Type", "application/xml")
	var out strings.Builder
	if err := Write(t.Context(), &out, testcrawl.Site(t, "/", routes), options); err != nil {
		t.Fatal(err)
	}
	return out.String(), func(id string) string {
		_, rest, _ := strings.Cut(out.String(), `<section id="`+id+`">`)
		section, _, _ := strings.Cut(rest, "</section>")
		return section
	}
}

func requireAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestReport(t *testing.T) {
	whole, section := reportOn(t, testsite.Routes{"/": testsite.Page("/a", "/gone"), "/a": testsite.Page("/")}, 1, Options{})
	requireAll(t, section("summary"), "3 working pages")
	requireAll(t, whole, "<strong>1</strong> Orphan\n", "<strong>1</strong> Broken link\n")
	requireAll(t, section("jobs"), "1 page worth promoting is an orphan", "/lonely-0", "&lt;b id=planted&gt;0")
	if strings.Index(whole, `<section id="jobs">`) != strings.Index(whole, "<section") {
		t.Error("the report does not open with the jobs")
	}
	requireAll(t, section("fixes"), "Broken link", "Urgent", "/gone")
	requireAll(t, section("orphans"), "/lonely-0", "&lt;b id=planted&gt;0", "No page links to it", "the sitemap")
	if strings.Contains(whole, "<b id") || strings.Contains(whole, "<script") || strings.Contains(whole, "suspects") ||
		strings.Contains(whole, "<code>sitegraph") {
		t.Error("the report has a page's markup, a script, a needless doubt or a command")
	}
	if strings.Count(whole, " src=") != 3 || strings.Count(whole, ` src="data:image/svg`) != 3 {
		t.Error("the report does not hold its three pictures")
	}
}

func TestLongListsAreCutAndDoubtsGoWithOrphans(t *testing.T) {
	routes := testsite.Routes{"/": testsite.Page("/denied"), "/denied": testsite.Reply(403, "")}
	_, section := reportOn(t, routes, maxOrphans+5, Options{})
	requireAll(t, section("orphans"), "only suspects", fmt.Sprintf("the %d that matter most, of %d", maxOrphans, maxOrphans+5))
	if rows := strings.Count(section("orphans"), `<td class="page">`); rows != maxOrphans {
		t.Errorf("%d orphans are listed", rows)
	}
}

func TestWithoutASitemapOrphansAreUnknown(t *testing.T) {
	s := testcrawl.Site(t, "/", testsite.Routes{"/": testsite.Page()})
	home := s.At(0).Record()
	home.Sources = site.FromStart
	var out strings.Builder
	if err := Write(t.Context(), &out, s.Altered(site.TableOf([]site.Record{home}, [][]site.Link{nil})), Options{}); err != nil {
		t.Fatal(err)
	}
	requireAll(t, out.String(), "<strong>?</strong> Orphans", "could not look")
}

func TestChecksThatAreOffStayOut(t *testing.T) {
	options := Options{Audit: audit.Settings{Checks: []audit.CheckSettings{{Check: "broken-link", Off: true}}}}
	if _, section := reportOn(t, testsite.Routes{"/": testsite.Page("/gone")}, 0, options); strings.Contains(section("fixes"), "Broken link") {
		t.Error("a check that is off is reported")
	}
}

func TestAdviceNamesNoCommand(t *testing.T) {
	for _, check := range audit.Checks {
		if got := withoutCommand(check.Advice); got == "" || strings.Contains(got, "sitegraph") || strings.Contains(got, " --") || strings.Contains(got, "`") {
			t.Errorf("%s: %q", check.Name, got)
		}
	}
}

func TestTheLastBarGathersTheRest(t *testing.T) {
	var depths []query.Tally[int]
	for depth := range 12 {
		depths = append(depths, query.Tally[int]{Value: depth, Count: 1})
	}
	bars := depthBars(depths)
	if got, want := bars[len(bars)-1], (bar{"8 or more", 4, longestBar, true}); len(bars) != maxBars || got != want || bars[3].Deep {
		t.Errorf("got %v", bars)
	}
}
