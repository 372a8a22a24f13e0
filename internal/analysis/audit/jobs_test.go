package audit_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
	"sitegraph/internal/testkit/testsketch"
)

// sketch makes a sound site from lines such as "/a ANCHOR /b", and then applies the edits for each path.
func sketch(edits map[string]func(*site.Record), lines ...string) *snapshot.Snapshot {
	return testsketch.New(func(page *site.Record) {
		page.Charset, page.Title, page.H1, page.Description = "utf-8", new(page.URL), new(page.URL), new(page.URL)
		for _, key := range []string{"*", strings.TrimPrefix(page.URL, testsketch.Origin)} {
			if edit := edits[key]; edit != nil {
				edit(page)
			}
		}
	}, lines...)
}

// repeated writes each line n times, with the numbers from 1 in place of # and the next number in place of +.
func repeated(n int, lines ...string) (all []string) {
	for i := 1; i <= n; i++ {
		for _, line := range lines {
			all = append(all, strings.NewReplacer("#", fmt.Sprint(i), "+", fmt.Sprint(i+1)).Replace(line))
		}
	}
	return all
}

type edits = map[string]func(*site.Record)

func answering(status int) func(*site.Record) {
	return func(page *site.Record) { page.Response = site.Response{Status: status} }
}

func with(figures site.Figures, edit func(*site.Record)) func(*site.Record) {
	return func(page *site.Record) {
		edit(page)
		page.Figures = &figures
	}
}

func movedTo(path string) func(*site.Record) {
	return func(page *site.Record) {
		page.Response = site.Response{Status: 301, RedirectTo: testsketch.Origin + path}
	}
}

func canonical(path string) func(*site.Record) {
	return func(page *site.Record) { page.Canonical = testsketch.Origin + path }
}

func undescribed(page *site.Record) { page.Description = nil }

func jobsOf(s *snapshot.Snapshot, settings audit.Settings) (titles []string) {
	for _, job := range must(audit.Priorities(context.Background(), s, settings)) {
		titles = append(titles, job.Title)
	}
	return titles
}

func TestEachFaultMakesItsJob(t *testing.T) {
	flat := repeated(12, "/ ANCHOR /a#")
	plus := func(lines ...string) []string { return slices.Concat(flat, lines) }
	hidden := func(page *site.Record) { page.Noindex, page.Sources = true, page.Sources|site.FromSitemap }
	titled := func(page *site.Record) { page.Title = new("Tea") }
	for want, s := range map[string]*snapshot.Snapshot{
		"": sketch(edits{"/cart/": hidden, "/tag/tea/": undescribed}, plus("/thank-you/", "/cart/", "/ ANCHOR /tag/tea/")...),

		"The site tells search engines not to list it":     sketch(edits{"*": hidden}, flat...),
		"1 page may be noindex by mistake":                 sketch(edits{"/a1": hidden}, flat...),
		"The server fails on 1 page":                       sketch(edits{"/a1": answering(500)}, flat...),
		"2 URLs redirect in a circle":                      sketch(edits{"/a1": movedTo("/a2"), "/a2": movedTo("/a1")}, flat...),
		"1 page has a broken canonical":                    sketch(edits{"/a1": canonical("/x"), "/x": answering(404)}, plus("/x")...),
		"1 page names the home page as canonical":          sketch(edits{"/a1": canonical("/")}, flat...),
		"2 products worth promoting are orphans":           sketch(nil, plus("/product/x/", "/product/y/", "/thank-you/")...),
		"1 page links to an error":                         sketch(edits{"/x": answering(404)}, plus("/a1 ANCHOR /x")...),
		"1 page shows a broken image":                      sketch(edits{"/x.png": answering(404)}, plus("/a1 IMAGE /x.png")...),
		"1 page has no title":                              sketch(edits{"/a1": func(page *site.Record) { page.Title = nil }}, flat...),
		"2 pages share their title with another":           sketch(edits{"/a1": titled, "/a2": titled}, flat...),
		"13 pages worth promoting have no description":     sketch(edits{"*": undescribed}, plus("/ ANCHOR /tag/tea/")...),
		"3 pages lie 4 to 6 clicks down":                   sketch(nil, plus(append(repeated(4, "/b# ANCHOR /b+"), "/a1 ANCHOR /b1")...)...),
		"6 articles have no link from another page's text": sketch(nil, repeated(6, "/ ANCHOR /blog/post-#/")...),
		"Filters and sorting make 3 indexable copies of 1 list": sketch(edits{"/tea": titled, "/tea?sort=1": titled},
			append([]string{"/ ANCHOR /tea"}, repeated(3, "/tea ANCHOR /tea?sort=#")...)...),
		"1 broken link in the template shows on 12 pages": sketch(edits{"/x": answering(404)}, plus(repeated(12, "/a# ANCHOR /x")...)...),
		"1 URL with visitors or backlinks ends in an error": sketch(
			edits{"/old": with(site.Figures{ReferringDomains: new(4)}, movedTo("/x")), "/x": answering(404)}, plus("/old REDIRECT /x")...),
		"Pagination buries 6 products": sketch(nil,
			append([]string{"/ ANCHOR /page/1/"}, repeated(8, "/page/#/ ANCHOR /page/+/", "/page/#/ ANCHOR /product/tea-#/")...)...),
		"1 page that matters most gets few links": testsketch.WithKeywords(sketch(nil, flat...),
			site.Keyword{URL: testsketch.Origin + "/a1", Priority: new(9)}, site.Keyword{URL: testsketch.Origin + "/a2", Priority: new(2)}),
	} {
		if got := strings.Join(jobsOf(s, audit.Settings{}), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTagPagesThatHoldTheRankAreOneJob(t *testing.T) {
	s := sketch(nil, repeated(6, "/ ANCHOR /blog/post-#/", "/blog/post-#/ ANCHOR /tag/t#/", "/tag/t#/ ANCHOR /blog/post-#/")...)
	rank := 0.0
	for _, page := range s.Nodes() {
		if strings.Contains(page.URL(), "/tag/") {
			rank += page.PageRank()
		}
	}
	want := fmt.Sprintf("Tag and archive pages hold %.0f%% of the rank", 100*rank)
	if got := jobsOf(s, audit.Settings{}); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJobsAreOrderedByGainAndObeyTheSettings(t *testing.T) {
	s := sketch(edits{"*": undescribed, "/x": answering(404), "/old": with(site.Figures{Clicks: new(90)}, answering(404))},
		append(repeated(200, "/ ANCHOR /a#"), "/lost", "/old", "/a1 ANCHOR /x")...)
	const clicks, orphan = "1 URL with visitors or backlinks ends in an error", "1 page worth promoting is an orphan"
	if got, want := jobsOf(s, audit.Settings{}), []string{clicks, orphan, "1 page links to an error"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	settings := audit.Settings{Ignore: []string{"/x", "/a*"}, Checks: []audit.CheckSettings{{Check: "orphan-page", Off: true}}}
	if got, want := jobsOf(s, settings), []string{clicks, "2 pages worth promoting have no description"}; !slices.Equal(got, want) {
		t.Errorf("with settings: got %q", got)
	}
}

func TestFindingsOnPagesWorthPromotingComeFirst(t *testing.T) {
	s := sketch(edits{"*": undescribed, "/a2": with(site.Figures{Clicks: new(5)}, undescribed)},
		append(repeated(2, "/ ANCHOR /a#", "/a# ANCHOR /tag/tea/"), "/tag/tea/ ANCHOR /")...)
	results := must(audit.Run(t.Context(), s, []*audit.Check{audit.Find("missing-description")}))
	var paths []string
	for _, finding := range audit.NewReport(s, results).Findings {
		paths = append(paths, strings.TrimPrefix(finding.Page.URL(), testsketch.Origin))
	}
	if got := strings.Join(paths, " "); got != "/a2 / /a1 /tag/tea/" {
		t.Errorf("got %s", got)
	}
}

// BenchmarkPriorities takes a deep site whose template has a broken link, and whose pages share their titles in pairs.
func BenchmarkPriorities(b *testing.B) {
	const size, fanOut = 100_000, 10
	small := sketch(edits{"/x": answering(404)}, "/ ANCHOR /x", "/a")
	pages, links := make([]site.Record, size), make([][]site.Link, size)
	for i := range pages {
		pages[i] = small.At(site.PageID(min(i, 2))).Record()
		if i >= 2 {
			pages[i].ID, pages[i].URL, pages[i].Title = site.PageID(i), fmt.Sprint(testsketch.Origin, "/a", i), new(fmt.Sprint(i/2))
		}
		for n := 1; n <= fanOut; n++ {
			links[i] = append(links[i], site.Link{To: site.PageID((i*fanOut + n) % size)})
		}
		links[i] = append(links[i], site.Link{To: 1})
	}
	for b.Loop() {
		b.StopTimer()
		s := snapshot.Analyse(nil, small.Crawl, site.TableOf(pages, links))
		query.Summarise(s) // A summary has these figures anyway.
		b.StartTimer()
		must(audit.Priorities(b.Context(), s, audit.Settings{}))
	}
}
