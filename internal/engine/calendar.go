package engine

import (
	"regexp"
	"strings"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// A calendar may have this many pages in a row that lead to nothing new but more dates: about four years of days,
// and more for each date that did lead somewhere, since an archive's quiet days may all come last.
const (
	emptyDates        = 1500
	emptyDatesPerFind = 50
	maxEmptyDates     = 10_000
)

var skipCalendar = verdict{site.CauseTrap, "its calendar kept leading to nothing but more dates"}

const (
	monthPattern = `(?:0?[1-9]|1[0-2])`
	dayPattern   = `[0-3]?\d`
	monthName    = `(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}`
)

var (
	// datePattern matches a date with the characters around it. Its first group is the date, and one of the others is
	// set if that is more than a year.
	datePattern = regexp.MustCompile(`[/=_-](` +
		`((?:` + dayPattern + `[-./]` + dayPattern + `|` + monthName + `(?:-` + dayPattern + `)?)[-./]\d{4}|1\d{7}00)|` + // 15-06-2026, june-2026, Unix time
		`((?:1[89]|2\d)\d\d(?:0[1-9]|1[0-2])(?:[0-3]\d)?)|` + // 20260615
		`\d{4}([-/_.](?:` + monthPattern + `(?:[-/_.]` + dayPattern + `)?|[wW]\d\d?|` + // 2026-06-15, 2026-W24
		monthName + `(?:[-/]` + dayPattern + `)?))?` +
		`)(?:$|[/&;.T])`)
	// relativeDate matches a count of months, weeks or days from now, at the end of a URL.
	relativeDate = regexp.MustCompile(`(?i)[/?&](?:cal\w*[/?]offset|(?:month|week|day)s?_?(?:offset)?)[=/](-?\d+)/?$`)
	// dateParam matches the part of a date that has a parameter or segment of its own, beside the year's.
	dateParam = regexp.MustCompile(`(?i)[?&;/](\w*(month|day|week)|mo?|d|w)[=/]\d\d?\b`)
)

// dated is a URL that has a date, without that date.
type dated struct {
	calendar string // what comes before the date; empty if there is none
	view     string // what comes after it, such as /list/ or a post's name
	hasMonth bool   // pages that are merely numbered look like years
}

func dateOf(url string) (d dated) {
	switch digits := longestNumber(url[strings.Index(url, "//")+2:]); {
	case digits == 0, digits < 4 && !endsWithDigit(strings.TrimSuffix(url, "/")):
		return d // spares most URLs the patterns
	case digits < 4:
		if at := relativeDate.FindStringSubmatchIndex(url); at != nil {
			return dated{calendar: url[:at[2]], hasMonth: true}
		}
		return d
	case !hasYear(url):
		return d
	}
	bare := dateParam.ReplaceAllString(url, "")
	if at := datePattern.FindStringSubmatchIndex(bare); at != nil {
		view := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(bare[at[3]:], ".html"), ".htm"), "/")
		return dated{bare[:at[2]], view, bare != url || at[4] >= 0 || at[6] >= 0 || at[8] >= 0}
	}
	return d
}

// hasYear reports whether a URL has a number that datePattern could take for a year, alone or as part of a date.
func hasYear(url string) bool {
	for number := range strings.FieldsFuncSeq(url, func(r rune) bool { return r < '0' || r > '9' }) {
		switch len(number) {
		case 4, 10:
			return true
		case 6, 8:
			if century, month := number[:2], number[4:6]; century >= "18" && century <= "29" && month <= "12" {
				return true
			}
		}
	}
	return false
}

// longestNumber returns the most digits in a row in the path and query of a URL that has lost its scheme.
func longestNumber(url string) (longest int) {
	run := 0
	for _, c := range []byte(url[max(strings.IndexByte(url, '/'), 0):]) {
		if run++; c < '0' || c > '9' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

func endsWithDigit(text string) bool { return strings.TrimRight(text, "0123456789") != text }

// section returns a calendar's URL up to the end of its first segment, which its day, week and month views share.
func (d dated) section() string {
	parts := weburl.Split(d.calendar)
	first, _, _ := strings.Cut(strings.TrimPrefix(parts.Path, "/"), "/")
	return parts.Host + "/" + first
}

// calendars ends calendars that link to days, months and years, of which 1,000 clicks reach hundreds of thousands.
type calendars struct {
	yields map[string]yield // by section; the duds count from its last find
	views  map[[2]string]bool
}

func newCalendars() calendars { return calendars{map[string]yield{}, map[[2]string]bool{}} }

// learn must see a page before its standing is passed on, while the targets that are new still show as such.
func (c calendars) learn(n *node, pages *pages) {
	own := dateOf(pages.url(n))
	if own.calendar == "" {
		return
	}
	c.views[[2]string{own.calendar, own.view}] = true
	found := false
	for _, edge := range pages.edgesOf(n) {
		if to := pages.at(edge.to()); to.known == 0 && c.isFind(dateOf(pages.url(to))) {
			found = true
		}
	}
	if section := own.section(); found {
		c.yields[section] = yield{finds: c.yields[section].finds + 1}
	} else if fromCalendar(n, own, pages) {
		c.yields[section] = c.yields[section].plus(false)
	}
}

// isFind reports whether a URL is more than a known view of another date. A post under its date is one.
func (c calendars) isFind(d dated) bool {
	view := [2]string{d.calendar, d.view}
	if d.calendar == "" || d.view != "" && !c.views[view] {
		c.views[view] = true
		return true
	}
	return false
}

// fromCalendar reports whether a page is known only from another date: as a bare date, or as the same view of it.
func fromCalendar(n *node, own dated, pages *pages) bool {
	if n.Sources != 0 || own.calendar == "" {
		return false
	}
	parent := dateOf(pages.url(pages.at(n.parent)))
	if parent.calendar == "" || !parent.hasMonth && !own.hasMonth || onlyDescends(n, pages) {
		return false
	}
	return own.view == "" || own.view == parent.view || own.view == dateOf(pages.url(pages.at(pages.at(n.parent).parent))).view
}

// onlyDescends reports whether every step from date to date on the way to a page went down, as from a year to one of
// its days. An archive is like that. What makes a calendar endless is its steps to the next day, month or year.
func onlyDescends(n *node, pages *pages) bool {
	for parent := pages.at(n.parent); parent != n && dateOf(pages.url(parent)).calendar != ""; n, parent = parent, pages.at(parent.parent) {
		if !strings.HasPrefix(pages.url(n), strings.TrimSuffix(pages.url(parent), "/")) {
			return false
		}
	}
	return true
}

func (c calendars) exhausted(n *node, pages *pages) bool {
	own := dateOf(pages.url(n))
	if own.calendar == "" {
		return false
	}
	y := c.yields[own.section()]
	return y.duds >= min(emptyDates+emptyDatesPerFind*y.finds, maxEmptyDates) && fromCalendar(n, own, pages)
}
