package cli

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/samber/lo"
)

func (s *session) saveCheck(settings string) {
	s.out("query", `mutation { saveCheck(settings: {`+settings+`}) { id } }`)
}

func (s *session) report(args ...string) string {
	s.out(append([]string{"export", s.file("report.html")}, args...)...)
	return string(lo.Must(os.ReadFile(s.file("report.html"))))
}

func TestSavedSettingsHoldUnlessOthersAreGiven(t *testing.T) {
	s := storeSession(t)
	s.saveCheck(`check: "broken-link" off: true`)
	s.saveCheck(`check: "missing-h1" severity: ERROR ignore: "/about*"`)
	s.out("query", `mutation { saveIgnored(patterns: [" /urn.html ", ""]) { id } }`)

	for _, out := range []string{s.out("priorities"), s.report(), s.out("query", "{ crawl { audit { issues { check } } } }")} {
		if strings.Contains(out, "gone.html") || strings.Contains(out, "broken-link") {
			t.Errorf("a check that is off is reported:\n%.2000s", out)
		}
	}
	s.wantPaths("/ /cup /kettle", "issues", "missing-h1", "--sort", "url")
	s.wantColumn("ERROR", "severity", "checks", "missing-h1", "--crawl", "1")
	wantAll(t, s.run(exitTripped, "issues", "--fail-on", "error").stderr, "tripped: missing-h1")
	wantAll(t, s.run(exitTripped, "issues", "--fail-on", "broken-link").stderr, "tripped: broken-link")

	config := s.write("config.yml", "ignore: []\nchecks:\n  missing-h1: on\n")
	s.wantPaths("/ /about /cup /kettle /urn", "issues", "missing-h1", "--sort", "url", "--config", config)
	s.wantPaths("", "issues", "broken-link", "--config", config)
	wantAll(t, s.out("query", `{ crawl { audit(settings: {checks: {check: "broken-link"}}) { issues { check } } } }`), "broken-link")

	s.saveCheck(`check: "broken-link"`)
	s.wantPaths("/cup", "issues", "broken-link")
}

func TestWrongSettingsAreNotSaved(t *testing.T) {
	s := storeSession(t)
	many := strings.Join(lo.Times(201, func(i int) string { return `"/` + strings.Repeat("a", i) + `"` }), " ")
	for settings, want := range map[string]string{
		`check: "long-titel"`:                   "long-title",
		`check: "flash" limit: 3`:               "no limit",
		`check: "long-title" limit: -1`:         "0 or more",
		`check: "flash" ignore: "/a\n/b"`:       "no URL pattern",
		`check: "flash" ignore: [` + many + `]`: "200 URL patterns",
	} {
		got := s.run(exitFailed, "query", `mutation { saveCheck(settings: {`+settings+`}) { id } }`)
		wantAll(t, got.stdout+got.stderr, want)
	}
	if strings.Contains(s.out("query", "{ sites { checks { changed } } }"), "true") {
		t.Error("a refused setting was saved")
	}
}

func TestBackupsAndCopiesKeepSettingsLetterheadAndHandovers(t *testing.T) {
	s := storeSession(t)
	var logo bytes.Buffer
	lo.Must0(png.Encode(&logo, image.NewGray(image.Rect(0, 0, 4, 2))))
	s.saveCheck(`check: "broken-link" off: true`)
	wantAll(t, s.out("sites", "letterhead", "--author", "Ann Lee", "--logo", s.write("logo.png", logo.String())), "Ann Lee", "Logo: yes")
	wantAll(t, s.run(exitUsage, "export", s.file("a.xlsx"), "--hand-over").stderr, "is for the report")
	s.report("--hand-over")
	s.out("crawl", s.dir)

	s.out("copy", "--to", s.file("copy.db"))
	s.out("backup", s.file("backup"))
	s.out("restore", s.file("backup"), "--db", s.file("restored.db"))
	for _, db := range []string{"copy.db", "restored.db"} {
		wantAll(t, s.report("--db", s.file(db)), "Ann Lee", `class="logo"`, "Since the report of")
		s.wantPaths("", "issues", "broken-link", "--db", s.file(db))
	}
	wantAll(t, s.report(), "The trend over 2 crawls")
}
