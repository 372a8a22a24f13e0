package analysis

import (
	"fmt"
	"strings"

	"sitegraph/internal/site"
	"sitegraph/internal/words"
)

// Completeness says whether the crawl read every page that may hold links, and so whether its orphans are sure.
type Completeness struct {
	Gaps    []Gap // what makes the crawl incomplete
	LeftOut int   // nodes that robots.txt or the user's filters kept out; these make no gap
}

// Gap is one kind of page that the crawl could not read.
type Gap struct {
	Reason  string     // completes "3 pages ..."
	Count   int        // 0 if the gap is not about pages
	Example *site.Page // the first in URL order; nil if Count is 0
}

func (g Gap) String() string {
	if g.Count == 0 {
		return g.Reason
	}
	return words.Count(g.Count, "page") + " " + g.Reason
}

// Complete reports whether there is no gap.
func (c Completeness) Complete() bool { return len(c.Gaps) == 0 }

// Warnings returns the sentences that must go with any list of orphans.
func (c Completeness) Warnings() []string {
	var warnings []string
	if !c.Complete() {
		reasons := make([]string, len(c.Gaps))
		for i, gap := range c.Gaps {
			reasons[i] = gap.String()
		}
		warnings = append(warnings,
			fmt.Sprintf("The crawl is incomplete (%s), so its orphans are only suspects.", strings.Join(reasons, ", ")))
	}
	if c.LeftOut > 0 {
		warnings = append(warnings,
			fmt.Sprintf("robots.txt or filters left out %s, which may hold the missing links.", words.Count(c.LeftOut, "page")))
	}
	return warnings
}

func (s *Snapshot) findGaps() Completeness {
	var c Completeness
	place := map[string]int{}
	for _, page := range s.byURL {
		if page.Measures != nil && leftOut(page) {
			c.LeftOut++
		}
		reason := GapReason(page)
		if reason == "" {
			continue
		}
		if _, known := place[reason]; !known {
			place[reason] = len(c.Gaps)
			c.Gaps = append(c.Gaps, Gap{Reason: reason, Example: page})
		}
		c.Gaps[place[reason]].Count++
	}
	// With nothing queued, a crawl may still have been cut short while it read the sitemaps.
	if c.Complete() && s.Crawl.State != site.CrawlFinished {
		c.Gaps = append(c.Gaps, Gap{Reason: "it has not finished"})
	}
	return c
}

func leftOut(page *site.Page) bool {
	return page.State == site.Blocked && page.Cause != site.CauseRobotsUnread || page.Cause == site.CauseFilter
}

// GapReason says how a page makes its crawl incomplete, or returns "".
func GapReason(page *site.Page) string {
	if page.State == site.Queued {
		return "still queued"
	}
	if _, reached := page.Depth(); !reached {
		return ""
	}
	switch {
	case page.State == site.Failed:
		return "failed"
	case page.Cause == site.CauseLimit:
		return "skipped by a limit"
	case page.Cause == site.CauseNoFollowFlag:
		return "not followed"
	case page.Cause == site.CauseRobotsUnread:
		return "blocked by a robots.txt that could not be read"
	case page.Cause == site.CauseChallenge:
		return "behind a bot wall"
	case page.Status == 403 || page.Status == 429:
		return fmt.Sprint("answered ", page.Status)
	case page.Status >= 500:
		return "answered 5xx"
	case page.State == site.Checked && page.HTML && page.OK():
		return "checked but not read"
	}
	return ""
}
