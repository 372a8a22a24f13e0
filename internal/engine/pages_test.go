package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sitegraph/internal/site"
)

func TestPagesGiveBackTheirEntries(t *testing.T) {
	p := newPages()
	var entries []site.Entry
	for id := range site.PageID(5000) { // enough to fill several blocks, and to grow the index three times
		entry := site.Entry{ID: id, URL: fmt.Sprint("http://shop.test/item-", id), Internal: id%2 == 0, State: site.Skipped}
		switch id % 1000 {
		case 1:
			entry.URL += strings.Repeat("x", 2*arenaBlock)
		case 2:
			entry.Cause, entry.Reason, entry.Lastmod = site.CauseLimit, fmt.Sprint("reason ", id%3), "2026-06-15"
		case 3:
			entry.Figures, entry.BlockedForGooglebot = &site.Figures{Clicks: new(int(id))}, true
			entry.Sources, entry.Recalled = site.FromSitemap|site.FromLog, site.FromLog
		}
		entries = append(entries, entry)
		p.add(entry)
	}
	for _, want := range entries {
		if n := p.lookup(want.URL); n == nil || !reflect.DeepEqual(p.entry(n), want) {
			t.Fatalf("page %d came back as %+v", want.ID, n)
		}
		if p.lookup(want.URL+"/") != nil {
			t.Fatalf("a URL beside that of page %d is known", want.ID)
		}
	}
	if all := slices.Collect(p.all()); len(all) != len(entries) || all[4999].ID != 4999 {
		t.Errorf("all gave %d pages", len(all))
	}
}

// A field that is added to site.Entry must be added to the node too, or the frontier would drop it.
func TestNodeHoldsEveryFieldOfAnEntry(t *testing.T) {
	if fields := reflect.TypeFor[site.Entry]().NumField(); fields != 11 {
		t.Errorf("site.Entry has %d fields; carry the new one in pages.add and pages.entry", fields)
	}
}

func TestAppendingToAnArenasListLeavesTheNextAlone(t *testing.T) {
	var a arena[edge]
	first, second := a.add([]edge{1, 2}), a.add([]edge{3})
	if longer := append(a.at(first), 9); len(longer) != 3 || !slices.Equal(a.at(second), []edge{3}) {
		t.Errorf("the second list is now %v", a.at(second))
	}
}
