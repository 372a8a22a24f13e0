package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// session runs commands in process, on a database of its own.
type session struct {
	t     *testing.T
	dir   string
	stdin string
}

type outcome struct{ stdout, stderr string }

func newSession(t *testing.T) *session {
	s := &session{t: t, dir: t.TempDir()}
	t.Setenv("SITEGRAPH_DB", s.file("test.db"))
	return s
}

// shopSession has crawled the example shop.
func shopSession(t *testing.T) *session {
	s := newSession(t)
	s.run(exitDone, "crawl", "../../examples/shop")
	return s
}

// siteSession has crawled a server with those pages. A page that is a number answers with that status.
func siteSession(t *testing.T, pages map[string]any) *session {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := pages[r.URL.Path].(type) {
		case string:
			if !strings.HasPrefix(page, "http") {
				w.Header().Set("Content-Type", "text/html; charset=utf-8")
			}
			fmt.Fprint(w, strings.ReplaceAll(page, "HOST", r.Host))
		case int:
			w.WriteHeader(page)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	s := newSession(t)
	s.run(exitDone, "crawl", server.URL, "--retries", "0")
	return s
}

func (s *session) file(name string) string { return filepath.Join(s.dir, name) }

func (s *session) write(name, content string) string {
	s.t.Helper()
	if err := os.WriteFile(s.file(name), []byte(content), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return s.file(name)
}

func (s *session) run(status int, args ...string) outcome {
	s.t.Helper()
	var stdout, stderr strings.Builder
	if got := Run(s.t.Context(), args, strings.NewReader(s.stdin), &stdout, &stderr); got != status {
		s.t.Fatalf("%q: exit status %d, want %d\n%s%s", args, got, status, &stdout, &stderr)
	}
	return outcome{stdout.String(), stderr.String()}
}

func (s *session) out(args ...string) string {
	s.t.Helper()
	return s.run(exitDone, args...).stdout
}

// column returns one field of each row, joined by spaces, with the example shop's URLs as paths.
func (s *session) column(field string, args ...string) string {
	s.t.Helper()
	var rows []map[string]any
	if err := json.Unmarshal([]byte(s.out(append(args, "--format", "json")...)), &rows); err != nil {
		s.t.Fatalf("%q: %v", args, err)
	}
	var values []string
	for _, row := range rows {
		values = append(values, strings.TrimPrefix(fmt.Sprint(row[field]), "http://localhost"))
	}
	return strings.Join(values, " ")
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func TestEveryHelpHasAnExample(t *testing.T) {
	s := newSession(t)
	wantAll(t, s.out("--help"), "Examples:\n  sitegraph crawl")
	for _, command := range Commands().Commands() {
		name := command.Name()
		_, examples, _ := strings.Cut(s.out(name, "--help"), "Examples:\n")
		wantAll(t, examples, "sitegraph "+name)
	}
}

func TestWrongUsageIsFoundBeforeTheDatabaseIsOpened(t *testing.T) {
	s := newSession(t)
	notes := s.write("notes.txt", strings.Repeat("no database\n", 100))
	for args, want := range map[string]string{
		"orphan":                  "orphans",
		"pages --colour":          "--colour",
		"pages extra":             "extra",
		"pages --format xml":      "jsonl",
		"pages --sort rank":       "pageRank",
		"pages --limit -1":        "--limit",
		"pages --state gone":      "FETCHED",
		"links --kind image,x":    "ANCHOR",
		"page":                    "URL",
		"deep --min-depth -1":     "--min-depth",
		"sums --power 33":         "--power",
		"export site.txt":         ".gexf",
		"copy":                    "--to",
		"delete ":                 "ID",
		"query {} --variables [":  "JSON",
		"query {} --crawl 2":      "crawl(id:",
		"serve --addr 8080":       "--addr",
		"serve --metrics-addr 9":  "--metrics-addr",
		"worker --metrics-addr 9": "--metrics-addr",
		"serve --log-format xml":  "json",
		"worker --log-level all":  "debug",
	} {
		got := s.run(exitUsage, append(strings.Split(args, " "), "--db", notes)...)
		if wantAll(t, got.stderr, want); strings.Count(got.stderr, "\n") != 1 || got.stdout != "" {
			t.Errorf("%s printed %q", args, got)
		}
	}
	wantAll(t, s.run(exitFailed, "pages", "--db", notes).stderr, "notes.txt")
}

func TestFailuresNameTheirCause(t *testing.T) {
	s := shopSession(t)
	for want, args := range map[string][]string{
		"/nothing":      {"page", "/nothing"},
		"/gone":         {"links", "--to", "/gone"},
		`"7"`:           {"pages", "--crawl", "7"},
		`"8"`:           {"delete", "8"},
		"no click path": {"path", "/teas/matcha.html"},
		"typo.db":       {"pages", "--db", s.file("typo.db")},
		"no folder":     {"export", s.file("missing/site.dot")},
		"none.graphql":  {"query", "@" + s.file("none.graphql")},
	} {
		wantAll(t, s.run(exitFailed, args...).stderr, want)
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestAClosedPipeIsQuietAndAFullDiskIsNot(t *testing.T) {
	shopSession(t)
	for _, args := range [][]string{{"links", "--format", "csv"}, {"pages"}, {"summary"}, {"page", "/"}, {"--help"}} {
		for err, want := range map[error]int{syscall.EPIPE: exitDone, syscall.ENOSPC: exitFailed} {
			var stderr strings.Builder
			got := Run(t.Context(), args, nil, failingWriter{err}, &stderr)
			if got != want || strings.Count(stderr.String(), "\n") != want {
				t.Errorf("%q with %v: exit status %d and %q", args, err, got, &stderr)
			}
		}
	}
}

func TestAnInterruptedCommand(t *testing.T) {
	shopSession(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := Run(ctx, []string{"links"}, nil, io.Discard, io.Discard); got != exitInterrupted {
		t.Errorf("exit status %d", got)
	}
}

func TestSuggestionsKeepTheDatabaseButNotItsPassword(t *testing.T) {
	for db, want := range map[string]string{
		"":                           "sitegraph pages",
		"Tom's site.db":              `sitegraph pages --db 'Tom'\''s site.db'`,
		"bolt://neo4j:s@c@db.test":   "sitegraph pages --db bolt://db.test",
		"bolt://neo4j:a/b c@db.test": "sitegraph pages --db bolt://db.test",
	} {
		if got := (&app{dbFlag: db}).suggest("pages"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
