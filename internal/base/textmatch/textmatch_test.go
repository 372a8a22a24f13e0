package textmatch

import "testing"

func TestURLsMatchAsTheyAreShown(t *testing.T) {
	for _, c := range []struct {
		typed, url string
		want       bool
	}{
		{"", "/a", true},
		{"čaje", "/%C4%8Daje/", true},
		{"ČAJE", "/%C4%8Daje/", true},
		{"čaje", "/c%CC%8Caje/", true}, // as macOS names files
		{"%c4%8daje", "/%C4%8Caje/", true},
		{"商品", "/%E5%95%86%E5%93%81/1", true},
		{"Post One", "/post%20one", true},
		{"ΟΔΟΣ", "/%CE%BF%CE%B4%CE%BF%CF%82", true},
		{"100%", "/100%25-tea", true},
		{"caje", "/%C4%8Daje/", false},
		{"a*b", "/a/b", false},
	} {
		if got := New(c.typed).InURL(c.url); got != c.want {
			t.Errorf("%q in %q: got %v", c.typed, c.url, got)
		}
	}
}

func TestTextIsNotDecoded(t *testing.T) {
	if !New("50%25").In("Save 50%25") || New("50%25").In("Save 50%") || !New("istanbul").In("İstanbul") {
		t.Error("a text must match as it is, in any case")
	}
}
