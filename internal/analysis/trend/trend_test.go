package trend

import (
	"context"
	"slices"
	"testing"
	"time"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// stored describes a crawl of a thousand pages.
type stored struct {
	site            site.SiteID
	day             int
	state           site.CrawlState
	unread, leftOut int
}

// historyOf numbers the crawls from 1.
func historyOf(crawls ...stored) History {
	var h History
	for i, c := range crawls {
		h.Crawls = append(h.Crawls, site.Crawl{ID: site.CrawlID(i + 1), Site: c.site, CrawlInfo: site.CrawlInfo{
			State: c.state, StartedAt: time.Date(2026, 1, c.day, 0, 0, 0, 0, time.UTC),
			Totals: &site.Totals{PageCount: 1000, Complete: c.unread == 0}, TotalsVersion: site.TotalsVersion,
		}})
	}
	h.Load = func(_ context.Context, crawl site.Crawl) (*snapshot.Snapshot, error) {
		c := crawls[crawl.ID-1]
		completeness := snapshot.Completeness{Gaps: []snapshot.Gap{{Count: c.unread}}, LeftOut: c.leftOut}
		return &snapshot.Snapshot{Crawl: crawl, Completeness: completeness}, nil
	}
	return h
}

func TestComparable(t *testing.T) {
	for crawl, want := range map[stored]bool{
		{state: site.CrawlFinished}:                          true,
		{state: site.CrawlFinished, unread: 10}:              true,
		{state: site.CrawlFinished, unread: 11}:              false,
		{state: site.CrawlFinished, unread: 5, leftOut: 500}: true,
		{state: site.CrawlFinished, unread: 6, leftOut: 500}: false,
		{state: site.CrawlStopped, unread: 1}:                false,
		{state: site.CrawlRunning}:                           false,
	} {
		h := historyOf(crawl)
		if got, err := h.Comparable(t.Context(), h.Crawls[0]); got != want || err != nil {
			t.Errorf("%+v: got %v, %v", crawl, got, err)
		}
	}
}

func TestOnlyEarlierComparableCrawlsOfTheSiteCount(t *testing.T) {
	h := historyOf(
		stored{site: "a", day: 2, state: site.CrawlFinished},
		stored{site: "b", day: 3, state: site.CrawlFinished},
		stored{site: "a", day: 4, state: site.CrawlStopped, unread: 1},
		stored{site: "a", day: 5, state: site.CrawlFinished, unread: 500},
		stored{site: "a", day: 6, state: site.CrawlFinished},
		stored{site: "a", day: 7, state: site.CrawlFinished},
		stored{site: "a", day: 1, state: site.CrawlFinished}, // copied in later
	)
	for most, want := range map[int][]site.CrawlID{8: {7, 1, 5}, 2: {1, 5}, 0: nil} {
		crawls, err := h.UpTo(t.Context(), h.Crawls[4], most)
		if err != nil || !slices.EqualFunc(crawls, want, func(c site.Crawl, id site.CrawlID) bool { return c.ID == id }) {
			t.Errorf("at most %d: got %v, %v; want crawls %v", most, crawls, err, want)
		}
	}
	if previous, err := h.Previous(t.Context(), h.Crawls[4]); err != nil || previous == nil || previous.ID != 1 {
		t.Errorf("before crawl 5: got %v, %v; want crawl 1", previous, err)
	}
	if previous, err := h.Previous(t.Context(), h.Crawls[1]); err != nil || previous != nil {
		t.Errorf("before the other site's first crawl: got %v, %v", previous, err)
	}
}

func TestATrendKeepsToCrawlsWithTheSameFilters(t *testing.T) {
	finished := stored{day: 1, state: site.CrawlFinished}
	h := historyOf(finished, finished, finished, finished)
	h.Crawls[1].Plan.Exclude = []string{"/tag/", "/cart"}
	h.Crawls[3].Plan.Exclude = []string{"/cart", "/tag/"}
	for last, want := range map[int][]site.CrawlID{2: {1, 3}, 3: {2, 4}} {
		crawls, err := h.UpTo(t.Context(), h.Crawls[last], 8)
		if err != nil || !slices.EqualFunc(crawls, want, func(c site.Crawl, id site.CrawlID) bool { return c.ID == id }) {
			t.Errorf("up to crawl %d: got %v, %v; want crawls %v", last+1, crawls, err, want)
		}
	}
}
