package mention

import (
	"regexp"

	"sitegraph/internal/base/weburl"
)

// This file tells release notes and changelogs, which nobody edits once they are out.

var (
	recordTitle  = regexp.MustCompile(`(?i)^(change ?log|release (notes|history)|version history)\W*$`)
	versionTitle = regexp.MustCompile(`(?i)(release|what.s new|change ?log).*\d\.\d|\d\.\d.*(release|change ?log)`)
	// versionHeading matches a version, perhaps with its date, but not a numbered heading such as "2.1 Setup".
	versionHeading = regexp.MustCompile(`(?i)^\W*(version |release |v)?\d+(\.\d+)+\PL*$`)
	recordURL      = regexp.MustCompile(`(?i)/(releases?|release-notes|changelog|whatsnew)/v?\d+\.\d`)
)

// isRecord goes by a page's URL or title, or by whether many of its headings are versions.
func isRecord(url, title string, headings []string) bool {
	const fewestVersions, headingsPerVersion = 3, 4
	versions := 0
	for _, heading := range headings {
		if hasVersion(heading) && versionHeading.MatchString(heading) {
			versions++
		}
	}
	parts := weburl.Split(url) // Its host may be an address, which has such dots.
	return hasVersion(parts.Path+parts.Query) && recordURL.MatchString(url) || hasVersion(title) && versionTitle.MatchString(title) ||
		recordTitle.MatchString(title) || versions >= fewestVersions && versions*headingsPerVersion >= len(headings)
}

// hasVersion reports whether a text has a dot between digits, which spares most texts the slow expressions.
func hasVersion(text string) bool {
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	for i := 1; i+1 < len(text); i++ {
		if text[i] == '.' && isDigit(text[i-1]) && isDigit(text[i+1]) {
			return true
		}
	}
	return false
}
