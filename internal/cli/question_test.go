package cli

import (
	"strings"
	"testing"
)

func TestOnlyCommandsThatAskAreQuestions(t *testing.T) {
	for line, want := range map[string]bool{
		"deep --limit 10": true, "pages": true, "links --to /": true, "crawl deep": false, "serve": false, "": false,
	} {
		if got := IsQuestion(strings.Fields(line)); got != want {
			t.Errorf("%q: got %t", line, got)
		}
	}
}
