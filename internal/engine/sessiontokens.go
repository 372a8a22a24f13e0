package engine

import (
	"regexp"
	"slices"
	"strings"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/site"
)

// sampledLinks is how many of a page's links are searched for a session ID.
const sampledLinks = 16

var (
	// sessionName matches what only session IDs are called, and sessionHint what real IDs may be called too.
	sessionName = regexp.MustCompile(`(?i)^(jsessionid|phpsessid|aspsessionid\w*|cfid|cftoken|oscsid|zenid|sessid)=$`)
	sessionHint = regexp.MustCompile(`(?i)^(\w*sid|\w*sess\w*)=$`)
)

// A token is text in a URL that could be a session ID: a parameter's value, or a path segment that looks random.
// Its slot is known by what comes before it, which is the parameter's name with its "=", or the path so far.
type token struct{ before, value string }

func (t token) isParam() bool { return strings.HasSuffix(t.before, "=") }

// in returns the token that a URL has in the same slot. Its value is empty if there is none.
func (t token) in(url string) token {
	if strings.Contains(url, t.before) {
		for _, other := range tokensOf(url) {
			if other.before == t.before {
				return other
			}
		}
	}
	return token{before: t.before}
}

// blank returns a URL with the token's slot emptied.
func (t token) blank(url string) string {
	return strings.Replace(url, t.before+t.in(url).value, t.before, 1)
}

// suspects returns the tokens that stand in a page's links as a session ID would, one for each slot.
func (s *sessions) suspects(url string, page *extract.Page) (suspects []token) {
	var seen []string
	for i := 0; i < len(page.Links); i += 1 + len(page.Links)/sampledLinks {
		link := page.Links[i]
		for _, t := range tokensOf(link.URL) {
			if slices.Contains(seen, t.before) || s.slotOf(t) != nil || !s.leadsInside(link) {
				continue
			}
			if seen = append(seen, t.before); s.isSuspect(t, url, page) {
				suspects = append(suspects, t)
			}
		}
	}
	return suspects
}

func (s *sessions) leadsInside(link extract.Link) bool {
	return (link.Kind == site.Anchor || link.Kind == site.Redirect) && s.scope.internal(link.URL)
}

func (s *sessions) isSuspect(t token, url string, page *extract.Page) bool {
	own, hinted := t.in(url).value, t.isParam() && sessionHint.MatchString(t.before)
	switch to := page.Response.RedirectTo; {
	case own == t.value:
		return false // it is handed on, and so makes no new URLs
	case to != "":
		return t.isParam() && dropParam(to, t) == url && (hinted || looksRandom(t.value))
	case t.isParam() && sessionName.MatchString(t.before):
		return true
	case !hinted && !looksRandom(t.value) && own == "":
		return false // an ordinary value is doubted only once it is seen to change
	case !t.isParam() && !isShared(t, page.Links):
		return false
	}
	with, all := s.countLinks(t, page.Links)
	return hinted && with > 2 || 2*with > all && (with >= 2 || hinted)
}

// countLinks counts the distinct links that have the token's slot, and all of them. It counts none if two differ only
// in that slot, as in a list of products.
func (s *sessions) countLinks(t token, links []extract.Link) (with, all int) {
	values := map[string]string{}
	for _, link := range links {
		if !s.leadsInside(link) {
			continue
		}
		value, rest := t.in(link.URL).value, t.blank(link.URL)
		if earlier, seen := values[rest]; seen && earlier != value {
			return 0, 0
		} else if !seen && value != "" {
			with++
		}
		values[rest] = value
	}
	return with, len(values)
}

// isShared is a quick first test, which spares most pages a closer look: a path's session ID is on several URLs.
func isShared(t token, links []extract.Link) bool {
	first := ""
	for _, link := range links {
		if !strings.Contains(link.URL, t.value) {
			continue
		} else if first != "" && link.URL != first {
			return true
		}
		first = link.URL
	}
	return false
}

// dropParam takes a parameter out of a URL's path or query.
func dropParam(url string, t token) string {
	for _, separator := range "?&;(/" {
		head, tail, found := strings.Cut(url, string(separator)+t.before+t.value)
		if found && (strings.HasPrefix(tail, "&") || strings.HasPrefix(tail, ";")) {
			return head + string(separator) + tail[1:]
		} else if found {
			return head + tail
		}
	}
	return url
}

const tokenSeparators = "/?&;=()"

// endsToken holds the tokenSeparators as a table, since every page has some of its links cut at them.
var endsToken = func() (table [256]bool) {
	for _, c := range []byte(tokenSeparators) {
		table[c] = true
	}
	return table
}()

func tokensOf(url string) (tokens []token) {
	parts := weburl.Split(url)
	rest := url[len(url)-len(parts.Path)-len(parts.Query):]
	for start := 0; start < len(rest); {
		length := 0
		for start+length < len(rest) && !endsToken[rest[start+length]] {
			length++
		}
		if value, head := rest[start:start+length], rest[:start]; value != "" && strings.HasSuffix(head, "=") {
			tokens = append(tokens, token{head[strings.LastIndexAny(head[:start-1], tokenSeparators)+1:], value})
		} else if start < len(parts.Path) && looksRandom(value) {
			tokens = append(tokens, token{head, value})
		}
		start += length + 1
	}
	return tokens
}

// looksRandom tells an ID from a slug or a file name. It has digits and few separators, as a UUID does, or else is
// long, with no separators but those of base64.
func looksRandom(text string) bool {
	const minLength, minDigits, long = 8, 2, 16
	if len(text) < minLength {
		return false
	}
	digits, capitals, separators := 0, 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case '0' <= c && c <= '9':
			digits++
		case 'A' <= c && c <= 'Z':
			capitals++
		case c == '-' || c == '_' || c == '.':
			separators++
		}
	}
	return digits >= minDigits && 8*separators <= len(text) ||
		len(text) >= long && (separators == 0 || capitals > separators && !strings.Contains(text, "."))
}
