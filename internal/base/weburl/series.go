package weburl

import (
	"regexp"
	"strings"
)

const pageWord = `(?:page|seite|pagina|strana|strona|sida|side)`

// In each of these patterns, the only capture group is the page number.
var (
	pathNumber  = regexp.MustCompile(`(?i)(?:[/_-]` + pageWord + `[/_-]?|/p)(\d{1,5})(?:\.\w+|/|/index\.\w+)?$`)
	queryNumber = regexp.MustCompile(`(?i)[?&](?:(?:[\w-]*[_-]|current)?` + pageWord +
		`(?:d|_?(?:no|nr|num|number|index))?|pg|(?:limit)?start|offset|skip)=(\d+)\b`)
	// Shops paginate categories with ?p=2. At the root of a blog, or with a high number, p is the ID of a post.
	shortNumber = regexp.MustCompile(`[?&]p=(\d{1,2})(?:&|$)`)
	pageSize    = regexp.MustCompile(`(?i)per[_-]page=$`)
)

// Series returns the URL of a page of a paginated list with * in place of its page number, such as /blog/page/*/. All
// pages of one list give the same result. It returns "" for a URL without a page number.
func Series(url string) string {
	parts := Split(url)
	if parts.Query == "" && !mayHavePathNumber(parts.Path) {
		return ""
	}
	at := findPageParam(parts.Query)
	if at == nil && parts.Path != "/" && parts.Path != "/index.php" {
		at = shortNumber.FindStringSubmatchIndex(parts.Query)
	}
	if at != nil {
		parts.Query = parts.Query[:at[2]] + "*" + parts.Query[at[3]:]
	} else if at = pathNumber.FindStringSubmatchIndex(parts.Path); at != nil {
		parts.Path = parts.Path[:at[2]] + "*" + parts.Path[at[3]:]
	} else {
		return ""
	}
	return parts.String()
}

// mayHavePathNumber spares most paths the pattern: it looks for a digit after the last letter of a pageWord, or a p.
func mayHavePathNumber(path string) bool {
	for i := 2; i < len(path); i++ {
		if !isDigit(path[i]) {
			continue
		}
		letter := path[i-1]
		if strings.IndexByte("/_-", letter) >= 0 {
			letter = path[i-2]
		}
		if strings.IndexByte("aepAEP", letter) >= 0 {
			return true
		}
	}
	return false
}

// findPageParam returns the submatch indexes of the page number in a query, or nil. It skips page sizes such as
// per_page=20.
func findPageParam(query string) []int {
	for _, at := range queryNumber.FindAllStringSubmatchIndex(query, -1) {
		if !pageSize.MatchString(query[:at[2]]) {
			return at
		}
	}
	return nil
}

// bareNumber matches a last path segment that is only a number, and too small a one for a year.
var bareNumber = regexp.MustCompile(`/[1-9]\d{0,2}(/?)$`)

// BareSeries is like Series for a URL such as /blog/2/, as Astro, Gatsby and Eleventy number their lists. Only the page
// itself can show whether that is a page number or an ID.
func BareSeries(url string) string {
	if parts := Split(url); parts.Query != "" || !bareNumber.MatchString(parts.Path) {
		return ""
	}
	return bareNumber.ReplaceAllString(url, "/*$1")
}
