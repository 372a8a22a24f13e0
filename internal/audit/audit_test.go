package audit_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/internal/audit"
	"sitegraph/internal/bridge"
	"sitegraph/internal/testsite"
)

var page = testsite.Page

const noindex = "<meta name=robots content=noindex>"

// A trial is a site, and what one check must make of it.
type trial struct {
	check, name string
	routes      testsite.Routes
	listed      []string
	want        string // each finding as its path, with >path for a target; then ? if the check could not run
}

func status(code int) http.HandlerFunc { return testsite.Reply(code, "") }

var trials = []trial{
	{"broken-link", "once a target", testsite.Routes{"/": page("/b", "/a", "/a#x")}, nil, "/>/a />/b"},
	{"broken-link", "behind a redirect", testsite.Routes{"/": page("/a"), "/a": testsite.Redirect("/b")}, nil, "/a>/b"},
	{"broken-link", "a login", testsite.Routes{"/": page("/a"), "/a": status(401)}, nil, ""},
	{"broken-link", "turned away", testsite.Routes{"/": page("/a"), "/a": status(403)}, nil, "?"},
	{"broken-link", "found though incomplete", testsite.Routes{"/": page("/a"), "/a": status(501)}, nil, "/>/a ?"},
	{"broken-listed-url", "missing", testsite.Routes{"/": page()}, []string{"/a"}, "/a"},
	{"broken-listed-url", "gone on purpose", testsite.Routes{"/": page("/b"), "/a": status(410)}, []string{"/a"}, ""},
	{"orphan-page", "unlinked", testsite.Routes{"/": page("/a"), "*": page()}, []string{"/a", "/b"}, "/b"},
	{"orphan-page", "noindex", testsite.Routes{"/": page(), "/a": noindex}, []string{"/a"}, ""},
	{"orphan-page", "staging", testsite.Routes{"*": noindex}, []string{"/a"}, "?"},
	{"deep-page", "four clicks", testsite.Routes{
		"/": page("/1"), "/1": page("/2"), "/2": page("/3"), "/3": page("/4"), "/4": page(),
	}, nil, "/4"},
	{"deep-page", "three clicks and a redirect", testsite.Routes{
		"/": page("/1"), "/1": page("/2"), "/2": page("/3"), "/3": testsite.Redirect("/4"), "/4": page(),
	}, nil, ""},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (tr trial) run(t *testing.T) string {
	web := testsite.Serve(t, tr.routes)
	db := must(graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "test.db")))
	defer db.Close()
	must(crawler.Crawl(t.Context(), db, web.URL, crawler.Options{URLs: tr.listed}))
	s := must(bridge.Library(db).Open(t.Context(), ""))
	result := must(audit.Run(t.Context(), s, []*audit.Check{audit.Find(tr.check)}))[0]
	var found []string
	for _, finding := range result.Findings {
		found = append(found, strings.TrimSuffix(finding.Page.URL+">"+finding.Target, ">"))
	}
	if result.Hindrance != "" {
		found = append(found, "?")
	}
	return strings.ReplaceAll(strings.Join(found, " "), web.URL, "")
}

func TestChecks(t *testing.T) {
	for _, tr := range trials {
		t.Run(tr.check+"/"+tr.name, func(t *testing.T) {
			if got := tr.run(t); got != tr.want {
				t.Errorf("got %q, want %q", got, tr.want)
			}
		})
	}
}

func TestEveryCheckIsDescribedAndTriedBothWays(t *testing.T) {
	fires, passes := map[string]bool{}, map[string]bool{}
	for _, tr := range trials {
		fires[tr.check] = fires[tr.check] || strings.Contains(tr.want, "/")
		passes[tr.check] = passes[tr.check] || tr.want == ""
	}
	for _, check := range audit.Checks {
		if audit.Find(check.Name) != check || !regexp.MustCompile(`^[a-z\d]+(-[a-z\d]+)*$`).MatchString(check.Name) {
			t.Errorf("the name %q is taken or malformed", check.Name)
		}
		if check.Why == "" || check.Advice == "" || check.Categories == 0 || !fires[check.Name] || !passes[check.Name] {
			t.Errorf("%s needs a why, advice, a category, a trial that it fires in and one that it passes", check.Name)
		}
	}
}

func TestAGateJudgesOnlyWhatItWatches(t *testing.T) {
	results := []audit.Result{
		{Check: audit.Find("broken-link"), Hindrance: "incomplete"},
		{Check: audit.Find("orphan-page"), Hindrance: "incomplete", Findings: make([]audit.Finding, 1)},
		{Check: audit.Find("deep-page")},
	}
	for list, want := range map[string]string{
		"info,deep-page": "0 0 0", "Warning": "1 0 0", "error": "0 0 1", "error, Broken-Link": "0 1 0", "orphan-page": "1 0 0",
	} {
		v := must(audit.ParseGate([]string{list})).Judge(results)
		if got := fmt.Sprint(len(v.Tripped), len(v.Failed), len(v.Unsure)); got != want {
			t.Errorf("%s: tripped, failed and unsure are %s, want %s", list, got, want)
		}
	}
}
