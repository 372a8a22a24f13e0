package cli

import (
	"strings"
	"testing"
)

func TestSearch(t *testing.T) {
	s := siteSession(t, map[string]any{
		"/":  "<a href=/a>one</a> <a href=/b>two</a> <a href=/c>three</a>",
		"/a": "<title>Green tea</title><p>Zesty green tea.",
		"/b": "<title>Cups</title><p>For tea that is green: <a href=/a>this</a>",
		"/c": "<title>Pots</title><p>A pot of green tea.",
	})
	for want, args := range map[string][]string{
		"Green tea Pots Cups": {"TEA", "-green"},
		"Green tea Pots":      {`"green`, `tea"`},
		"Pots":                {"tea", "--not-linking-to", "/a"},
		"Green tea Cups Pots": {"tea", "--sort", "-snippet"},
		"":                    {"-", "---", `"`},
	} {
		if got := s.column("title", append([]string{"search"}, args...)...); got != want {
			t.Errorf("%s finds %q, want %q", strings.Join(args, " "), got, want)
		}
	}
	wantAll(t, s.out("search", "zesty"), "Zesty green tea.")
	wantAll(t, s.out("search", "zesty", "--explain"), "/a\n", "body 0.")
	wantAll(t, s.out("search", "?"), "no word")
	wantAll(t, s.out("search", "-h"), "--not-linking-to")
	wantAll(t, s.run(exitFailed, "search", "tea", "--not-linking-to", "/nothing").stderr, "/nothing")
	wantAll(t, s.run(exitUsage, "search", "tea", "--explian").stderr, "--explian")
	s.run(exitUsage, "search", "--explain")
}
