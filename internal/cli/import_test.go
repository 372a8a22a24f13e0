package cli

import (
	"strings"
	"testing"
)

func TestImportSaysWhatItReadAndOrphansShowIt(t *testing.T) {
	s := shopSession(t)
	s.stdin = "Top pages,Clicks,Impressions\n/teas/matcha,1200,5000\nhttp://other.test/,1,1\n"
	got := s.out("import", "-")
	for _, want := range []string{"is a Search Console export: 1 of 2 rows used", "1 row for other hosts (other.test)"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	for _, args := range [][]string{{"orphans"}, {"pages", "--underlinked"}} {
		lines := strings.Split(s.out(args...), "\n")
		if !strings.Contains(lines[0], "clicks") || !strings.Contains(lines[1], "/teas/matcha.html") {
			t.Errorf("%s:\n%s", args, strings.Join(lines, "\n"))
		}
	}
}
