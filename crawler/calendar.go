package crawler

import (
	"regexp"
	"strings"

	"sitegraph/internal/site"
)

// A calendar may have this many pages in a row that lead to nothing new but more dates: about four years of days,
// and more for each date that did lead somewhere, since an archive's quiet days may all come last.
const (
	emptyDates        = 1500
	emptyDatesPerFind = 50
	maxEmptyDates     = 10_000
)

var skipCalendar = verdict{site.CauseLimit, "its calendar kept leading to nothing but more dates"}

// dateEnd matches a year, a month or a day at the end of a URL.
var dateEnd = regexp.MustCompile(`[/=]\d{4}([-/](0?[1-9]|1[0-2])([-/][0-3]?\d)?)?(/|\.html?)?$`)

// calendars ends calendars that link to days, months and years, of which 1,000 clicks reach hundreds of thousands.
// It maps each one's URL before the date to its yield, whose duds count from its last find.
type calendars map[string]yield

// calendarOf returns what a URL has before its date, or "" if it doesn't end in one.
func calendarOf(url string) string {
	if last := strings.TrimRight(url, "/.html"); last[len(last)-1] > '9' {
		return "" // spares most URLs the regexp
	}
	if at := dateEnd.FindStringIndex(url); at != nil {
		return url[:at[0]+1]
	}
	return ""
}

// learn must see a page before its standing is passed on, while the targets that are new still show as such.
func (c calendars) learn(n *node, nodes []*node) {
	calendar := calendarOf(n.URL)
	if calendar == "" {
		return
	}
	for _, edge := range n.edges {
		if to := nodes[edge.to()]; to.known == 0 && calendarOf(to.URL) == "" {
			c[calendar] = yield{finds: c[calendar].finds + 1}
			return
		}
	}
	if fromCalendar(n, nodes) {
		c[calendar] = c[calendar].plus(false)
	}
}

// fromCalendar reports whether a page is known only from another date. One of the two must have a month,
// since pages that are merely numbered look like years.
func fromCalendar(n *node, nodes []*node) bool {
	parent := nodes[n.parent].URL
	return n.Sources == 0 && calendarOf(parent) != "" && (hasMonth(parent) || hasMonth(n.URL))
}

func hasMonth(url string) bool {
	date := dateEnd.FindStringSubmatch(url)
	return date != nil && date[1] != ""
}

func (c calendars) exhausted(n *node, nodes []*node) bool {
	y := c[calendarOf(n.URL)]
	return y.duds >= min(emptyDates+emptyDatesPerFind*y.finds, maxEmptyDates) && fromCalendar(n, nodes)
}
