package cli

import (
	"strings"
	"testing"
)

func TestStructureCommands(t *testing.T) {
	s := shopSession(t)
	for _, c := range []struct{ field, args, want string }{
		{"name", "sections --sort -liveCount --limit 2", "/teas/ /"},
		{"name", "sections --section Tea=/tea* --section *a,b*", "other Tea *a,b*"},
		{"url", "sections offers", "/offers/sencha.html"},
		{"links", "sections --matrix links --section Guides=/guides/*", "221 1 25 3"},
		{"folder", "clusters --sort pageRank --limit 1", "/guides/pu-erh/"},
		{"behindCount", "gateways --limit 3", "7 7 6"},
		{"url", "gateways /guides/pu-erh/storing.html", "/guides/pu-erh/breaking-a-cake.html"},
		{"via", "flow /teas/sencha.html --by region", "CONTENT CANONICAL JUMP"},
		{"via", "flow /teas/ --model content", "JUMP"},
		{"anchor", "leaks", "cast-iron teapot"},
		{"pageCount", "leaks --by sink", "1 0 1 0"},
	} {
		if got := s.column(c.field, strings.Fields(c.args)...); got != c.want {
			t.Errorf("%s: %s is %q, want %q", c.args, c.field, got, c.want)
		}
	}
	wantAll(t, s.out("sections", "--matrix", "links", "--limit", "2"), " 2 /teas/  39  25\n", "The 2 of 6 sections")
	wantAll(t, s.out("leaks"), "0.3% in 1 error page", `Fix first the link "cast-iron teapot"`)

	for _, args := range []string{
		"sections --power 2", "sections --matrix rank --power 33", "sections a b", "sections --sort url",
		"sections --section =", "clusters x", "flow", "leaks --by region",
	} {
		s.run(exitUsage, strings.Fields(args)...)
	}
	for _, args := range []string{"sections nope", "clusters 99", "gateways /nope", "flow /style.css"} {
		s.run(exitFailed, strings.Fields(args)...)
	}
}
