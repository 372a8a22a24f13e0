// Package english writes numbers, counts and durations for people.
package english

import (
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Number writes 12345 as "12,345".
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes "1 page" or "1,200 pages".
func Count(n int, noun string) string { return Number(n) + " " + english.PluralWord(n, noun, "") }

// Duration writes "45 seconds", "1 hour" or "2 hours and 5 minutes". From a minute on it rounds up to whole minutes,
// so that whoever waits that long has waited enough.
func Duration(d time.Duration) string {
	if d < time.Minute {
		return Count(int(d.Round(time.Second).Seconds()), "second")
	}
	minutes := int(math.Ceil(d.Round(time.Second).Minutes()))
	switch {
	case minutes < 60:
		return Count(minutes, "minute")
	case minutes%60 == 0:
		return Count(minutes/60, "hour")
	}
	return Count(minutes/60, "hour") + " and " + Count(minutes%60, "minute")
}

var plainWord = regexp.MustCompile(`^[\pL\pN_@%+=:,./-]+$`)

// ShellQuote quotes text if necessary, so that it can be pasted into a shell.
func ShellQuote(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
