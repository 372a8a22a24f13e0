package sitemap

import (
	"slices"
	"strings"
	"testing"
)

func TestReadListPassesOverTitlesAndTotals(t *testing.T) {
	for _, text := range []string{
		"Top pages, by clicks\n\nurl;clicks\n/a;3\n/b;4\n",
		"sep=,\nurl,clicks\n/a,3\n/b,4\n",
		"Page,Traffic\nurl,clicks\n/a,3\n/b,4\nTotal,7\n",
		"My site, in March\nurl\n/a\n/b\n",
		"```csv\nurl,clicks\n/a,3\n/b,4\n```\n",
	} {
		if got, err := ReadList(strings.NewReader(text)); err != nil || !slices.Equal(got, []string{"/a", "/b"}) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}
