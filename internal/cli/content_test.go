package cli

import "testing"

func TestContentAnchorsAndOutline(t *testing.T) {
	s := siteSession(t, map[string]any{
		"/":    "<title>Shop</title><a href=/t/a>Tea</a> <a href=/t/b>Tea</a> <a href=/t/b>Cups</a> <a href=//friend.test/></a>",
		"/t/a": "<title>Tea</title>", "/t/b": "<title>Tea</title>",
	})
	for want, got := range map[string]string{
		"Tea Shop":      s.column("text", "content", "--by", "title"),
		"2 1 1":         s.column("count", "anchors"),
		"Cups Tea":      s.column("text", "anchors", "--to", "/t/b", "--sort", "-order"),
		"Tea":           s.column("text", "anchors", "--ambiguous"),
		"friend.test":   s.column("text", "anchors", "--by", "domain"),
		"1 1.1.1 1.1.2": s.column("section", "outline"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	wantAll(t, s.out("outline"), "1.1 ", "/t/ ")
	wantAll(t, s.out("content", "--by", "h1"), "No live page has any h1 text.")
}
