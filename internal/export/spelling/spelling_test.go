package spelling

import (
	"testing"

	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

func TestOnlyMessagesAreRespelled(t *testing.T) {
	field := func(name string) site.Field[string] {
		return site.Field[string]{Name: name, Get: func(text string) any { return text }}
	}
	fields := site.Fields[string]{field("reason"), field("detail"), field("title")}
	for text, want := range map[string][]string{
		"--max-pages was reached": {"“Most pages” was reached", "--max-pages was reached", "--max-pages was reached"},
		"failed: see --max-pages": {"failed: see “Most pages”", "failed: see “Most pages”", "failed: see --max-pages"},
	} {
		for i, respelled := range Fields(fields, option.ForApp) {
			if got := respelled.Get(text); got != want[i] || Fields(fields, nil)[i].Get(text) != text {
				t.Errorf("%s: got %q, want %q", respelled.Name, got, want[i])
			}
		}
	}
}
