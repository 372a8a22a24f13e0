package publish

import (
	"slices"
	"strings"
	"testing"
)

func TestExcerptsShowOnlyTheMarkupAsChanged(t *testing.T) {
	filler := strings.Repeat("word ", 40)
	near := strings.Repeat("word ", 12)
	for _, c := range []struct {
		before, after string
		want          []string
	}{
		{"same", "same", nil},
		{"# Tea\r\n\r\nSome green tea.\r\n", "# Tea\r\n\r\nSome [green tea](/green-tea).\r\n", []string{"Some {+[}green tea{+](/green-tea)}."}},
		{`<p>A <a href="/a">tea</a></p>`, `<p>A tea</p>`, []string{`<p>A {-<a href="/a">}tea{-</a>}</p>`}},
		{`<a href="/old">čaj</a>`, `<a href="/new">čaj</a>`, []string{`{-<a href="/old">}{+<a href="/new">}čaj</a>`}},
		{"tea\n\npot", "[tea](/t)\n\n[pot](/p)", []string{"{+[}tea{+](/t)}", "{+[}pot{+](/p)}"}},
		{filler + "tea", filler + "[tea](/t)", []string{"…" + near + "{+[}tea{+](/t)}"}},
	} {
		var got []string
		for _, parts := range (&Change{Before: []byte(c.before), After: []byte(c.after)}).Excerpts() {
			var text strings.Builder
			for _, part := range parts {
				text.WriteString(map[PartKind]string{Kept: part.Text, Added: "{+" + part.Text + "}", Removed: "{-" + part.Text + "}"}[part.Kind])
			}
			got = append(got, text.String())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.after, got, c.want)
		}
	}
}
