package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
)

const secret = "s3cret"

func serveSite(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, ".") { // robots.txt and the sitemap
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// chain leads from / to /x, /xx and /xxx. Each title holds the request's User-Agent.
func chain(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "<title>%s</title>", r.UserAgent())
	if len(r.URL.Path) < len("/xxx") {
		fmt.Fprintf(w, "<a href=%sx>next</a>", r.URL.Path)
	}
}

func (s *session) wantLive(url, want string) {
	s.t.Helper()
	if got := strings.ReplaceAll(s.column("url", "pages", "--live", "--sort", "url"), url, ""); got != want {
		s.t.Errorf("the live pages are %q, want %q", got, want)
	}
}

func TestSinceReusesUnchangedPages(t *testing.T) {
	s, url := newSession(t), serveSite(t, func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("ETag", `"1"`); r.Header.Get("If-None-Match") == `"1"` {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		chain(w, r)
	})
	s.out("crawl", url)
	for _, flags := range [][]string{{"--since", "1"}, {"--config", s.write("site.yaml", "since: 2")}} {
		if out := s.out(append([]string{"crawl", url}, flags...)...); !strings.Contains(out, "3 pages unchanged") {
			t.Errorf("with %s the summary is:\n%s", flags, out)
		}
		s.wantLive(url, "/ /x /xx /xxx")
	}
}

func TestCrawlFlagsChooseThePages(t *testing.T) {
	s, url := newSession(t), serveSite(t, chain)
	for flags, want := range map[string]string{
		"--timeout 5":                "/ /x /xx /xxx",
		"--max-depth 0":              "/",
		"--max-pages 2":              "/ /x",
		"--exclude xxx":              "/ /x /xx",
		"--max-depth 0 --start /xx":  "/ /xx",
		"--no-follow --urls a.txt":   "/ /xxx",
		"--max-depth 1 --crawl 1234": "/ /x",
	} {
		t.Chdir(filepath.Dir(s.write("a.txt", "/xxx\r\n")))
		if out := s.out(append([]string{"crawl", url}, strings.Fields(flags)...)...); strings.Contains(out, "--crawl") {
			t.Errorf("the summary points to another crawl:\n%s", out)
		}
		s.wantLive(url, want)
	}
}

func TestAFailedCrawlStoresNothing(t *testing.T) {
	s, url := shopSession(t), serveSite(t, http.NotFound)
	wantAll(t, s.run(exitFailed, "crawl", url).stderr, "404")
	wantAll(t, s.run(exitFailed, "crawl", url, "--urls", s.file("none.txt")).stderr, "none.txt")
	for _, flag := range []string{"--max-pages=0", "--concurrency=0", "--rate=-1", "--timeout=soon", "--retries=x"} {
		name, _, _ := strings.Cut(flag, "=")
		wantAll(t, s.run(exitUsage, "crawl", url, flag).stderr, name)
	}
	if got := s.column("id", "crawls"); got != "1" {
		t.Errorf("the crawls are %q", got)
	}
}

func TestResumeAfterAnInterruption(t *testing.T) {
	s := newSession(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	url := serveSite(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/xx" {
			cancel()
		}
		chain(w, r)
	})
	var out strings.Builder
	if got := Run(ctx, []string{"crawl", url, "--exclude", "xxx"}, nil, &out, &strings.Builder{}); got != exitInterrupted {
		t.Fatalf("exit status %d", got)
	}
	wantAll(t, out.String(), "paused", "sitegraph resume 1")
	wantAll(t, s.out("resume"), "finished")
	s.wantLive(url, "/ /x /xx")
	wantAll(t, s.run(exitDone, "resume", "1").stderr, "has finished")
	wantAll(t, s.run(exitFailed, "resume", "9").stderr, `"9"`)
}

func TestLoginsAreSentButNeitherPrintedNorStored(t *testing.T) {
	var mended atomic.Bool
	s, url := newSession(t), serveSite(t, func(w http.ResponseWriter, r *http.Request) {
		switch _, password, _ := r.BasicAuth(); {
		case password != secret || r.Header.Get("X-Key") != secret:
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/xx" && !mended.Load():
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			chain(w, r)
		}
	})
	start := strings.Replace(url, "://", "://ann:"+secret+"@", 1)
	seen := fmt.Sprint(s.run(exitDone, "crawl", start, "--header", "X-Key: "+secret, "--retries", "0"))
	s.wantLive(url, "/ /x")
	mended.Store(true)
	t.Setenv("KEY", secret)
	config := s.write("c.yaml", "max-depth: 9\nauth: ann:${KEY}\nheaders:\n  X-Key: ${KEY}\n")
	seen += fmt.Sprint(s.run(exitDone, "resume", "--retry", "--config", config))
	s.wantLive(url, "/ /x /xx /xxx")
	stored, err := os.ReadFile(s.file("test.db"))
	if err != nil || strings.Contains(seen+string(stored), secret) {
		t.Errorf("the secret was printed or stored (%v):\n%s", err, seen)
	}
}

func TestUsageErrorsHoldNoSecret(t *testing.T) {
	s := shopSession(t)
	t.Chdir(s.dir)
	s.write("cookie.yaml", "cookies: id="+secret)
	s.write("star.yaml", "auth: *"+secret)
	s.write("header.yaml", "header: "+secret)
	for _, args := range []string{
		"crawl . --header X-Key: ?", "crawl --header X-Key: ?", "crawl . --header Authorization:Bearer ?",
		"crawl . --header ?", "crawl . -header=X-Key:?", "crawl . ---header=X-Key:?", "crawl . --heder=X-Key:?",
		"crawl . --auth ?", "crawl . --auth ann ?", "crawl . -uann:?", "crawl . --cookies=id=?",
		"crawl . --cookie-file id=?", "crawl . --rate --auth=ann:?", "crawl . ann:?@shop.test",
		"resume --header X-Key: ?", "resume 1 --auth ann ?", "ann:?@shop.test", "pages http://ann:?@shop.test",
		"crawl . --config cookie.yaml", "crawl . --config star.yaml", "crawl . --config header.yaml",
	} {
		got := s.run(exitUsage, strings.Fields(strings.ReplaceAll(args, "?", secret))...)
		if strings.Contains(fmt.Sprint(got), secret) || strings.Count(got.stderr, "\n") != 1 {
			t.Errorf("%s printed %q", args, got)
		}
	}
}

func TestConfigGivesWhatTheCommandLineDoesNot(t *testing.T) {
	s, url := newSession(t), serveSite(t, chain)
	s.write("list.txt", "/xxx\n")
	config := s.write("c.yaml", "\ufeffurl: "+url+"\r\nmaxDepth: 0\r\nno_sitemaps: yes\r\nuser-agent: bot\r\nurls: [list.txt]\r\n")
	s.out("crawl", "--config", config)
	s.wantLive(url, "/ /xxx")
	s.out("crawl", "--config", config, "--max-depth", "1")
	s.wantLive(url, "/ /x /xxx")
	if got := s.column("title", "page", "/"); got != "bot" {
		t.Errorf("the User-Agent was %q", got)
	}
}

func TestConfigErrorsNameTheirLine(t *testing.T) {
	s := newSession(t)
	for text, want := range map[string]string{
		"rate: 1\ncolour: red":  `line 2: "colour"`,
		"rate: 1\nrate: 2":      "line 2: rate takes one value",
		"max-depth: deep":       "line 1: --max-depth can't take that value: use a whole number",
		"auth: ${NO_SUCH_NAME}": "line 1: the variable ${NO_SUCH_NAME} is not set",
		"- rate":                "line 1: expected YAML",
		"rate: [":               "not valid YAML",
	} {
		wantAll(t, s.run(exitUsage, "crawl", s.dir, "--config", s.write("c.yaml", text)).stderr, "c.yaml", want)
	}
}

func TestBrokenLinksAreThoseThatTheSummaryCounts(t *testing.T) {
	s, url := newSession(t), serveSite(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, "<a href=/gone>a</a><a href=/moved>b</a><img src=/picture>")
		case "/moved", "/picture":
			http.Redirect(w, r, "/lost", http.StatusFound)
		case "/gone":
			w.WriteHeader(http.StatusGone)
		default:
			http.NotFound(w, r)
		}
	})
	wantAll(t, s.out("crawl", url, "--check-assets"), "2 broken links")
	if got := s.column("toStatus", "links", "--broken"); got != "410 404" {
		t.Errorf("the statuses are %q", got)
	}
	wantAll(t, s.out("links", "--broken"), "410", "REDIRECT")
}

func TestAJSONExportHoldsTheRowsOfTheLists(t *testing.T) {
	s := shopSession(t)
	s.out("export", s.file("shop.json"))
	file, _ := os.ReadFile(s.file("shop.json"))
	lists := fmt.Sprintf(`{"pages": %s, "links": %s}`,
		s.out("pages", "--sort", "url", "--format", "json"), s.out("links", "--all", "--format", "json"))
	var got, want struct{ Pages, Links []any }
	if json.Unmarshal(file, &got) != nil || json.Unmarshal([]byte(lists), &want) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%d pages and %d links, want %d and %d", len(got.Pages), len(got.Links), len(want.Pages), len(want.Links))
	}
}
