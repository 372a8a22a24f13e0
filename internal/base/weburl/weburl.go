// Package weburl resolves links and typed addresses to normalised URLs. A page's normalised URL is called its identity,
// because two URLs are the same page exactly when their identities are equal.
//
// An identity is the URL that a browser would request (WHATWG URL parsing),
// without fragment or user name, with %XX in upper case and unreserved
// characters decoded (RFC 3986 6.2.2). Parsing an identity returns it unchanged.
package weburl

import (
	"encoding/binary"
	"errors"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

var (
	// ErrNotWeb reports a URL with another scheme than http or https.
	ErrNotWeb = errors.New("not an http or https URL")
	// ErrInvalid reports text that a browser could not follow.
	ErrInvalid = errors.New("not a valid URL")
)

// maxAuthority limits the combined length of the user name, password and host, because the parser takes quadratic time
// on them. A DNS name is at most 253 bytes long.
const maxAuthority = 4096

// The URL standard now percent-encodes ^ in paths, which the library does not do yet.
var parser = whatwg.NewParser(whatwg.WithPathPercentEncodeSet(whatwg.PathPercentEncodeSet.Set('^')))

// Parse returns the identity of an absolute URL.
func Parse(raw string) (string, error) {
	return Resolve("", raw)
}

// Resolve returns the identity of the page that href leads to from base.
// A Resolver is faster for many links.
func Resolve(base, href string) (string, error) {
	href = clean(href)
	if url, ok := plainAbsolute(href); ok {
		return url, nil
	}
	return resolve(base, href)
}

// Base returns the base URL that <base href> gives a page. It may have any scheme.
func Base(pageURL, href string) string {
	href = clean(href)
	if scheme, _ := cutScheme(href); scheme == "data" || scheme == "javascript" {
		return pageURL
	}
	u, err := parse(pageURL, href)
	switch {
	case err != nil:
		return pageURL
	case isWeb(u.Scheme()):
		return identity(u)
	}
	return u.Href(true)
}

// resolve uses the full parser. The href must have been passed through clean.
func resolve(base, href string) (string, error) {
	if scheme, _ := cutScheme(href); scheme != "" && !isWeb(scheme) {
		return "", ErrNotWeb
	}
	u, err := parse(base, href)
	if err != nil {
		return "", err
	}
	if !isWeb(u.Scheme()) {
		return "", ErrNotWeb
	}
	return identity(u), nil
}

// parse replaces the library's errors with ErrInvalid, because they quote the input, which may contain a password.
func parse(base, href string) (*whatwg.Url, error) {
	if authorityLen(href) > maxAuthority {
		return nil, ErrInvalid
	}
	u, err := parser.ParseRef(base, href)
	if err != nil || !isStable(u.Hostname()) {
		return nil, ErrInvalid
	}
	return u, nil
}

// isStable is false for the few hosts, such as "_İ", whose Punycode the library
// writes but then refuses to read.
func isStable(host string) bool {
	if !strings.Contains(host, "xn--") {
		return true
	}
	u, err := parser.Parse("http://" + host)
	return err == nil && u.Hostname() == host
}

func authorityLen(href string) int {
	scheme, rest := cutScheme(href)
	authority := strings.TrimLeft(rest, `/\`)
	if scheme == "" && len(rest)-len(authority) < 2 {
		return 0
	}
	return len(before(authority, `/\?#`))
}

func identity(u *whatwg.Url) string {
	// Search is empty for a lone "?", which is part of the request.
	_, query, hasQuery := strings.Cut(u.Href(true), "?")
	if hasQuery {
		query = "?" + query
	}
	return u.Scheme() + "://" + u.Host() + NormalizeEscapes(u.Pathname()+query)
}

func isWeb(scheme string) bool { return scheme == "http" || scheme == "https" }

// clean removes what browsers ignore in a link: spaces and controls around it,
// and tabs and line breaks anywhere.
func clean(href string) string {
	for href != "" && href[0] <= ' ' {
		href = href[1:]
	}
	for href != "" && href[len(href)-1] <= ' ' {
		href = href[:len(href)-1]
	}
	if hasControl(href) {
		return lineBreaks.Replace(href)
	}
	return href
}

// hasControl reports whether s has a byte below the space. It tests eight at a time: the subtraction sets the high bit
// of the first such byte.
func hasControl(s string) bool {
	const ones = 0x0101010101010101
	for ; len(s) >= 8; s = s[8:] {
		if word := binary.LittleEndian.Uint64([]byte(s[:8])); (word-' '*ones)&^word&(0x80*ones) != 0 {
			return true
		}
	}
	for i := range len(s) {
		if s[i] < ' ' {
			return true
		}
	}
	return false
}

var lineBreaks = strings.NewReplacer("\t", "", "\n", "", "\r", "")

// cutScheme returns the lower-case scheme of href, if any, and what follows its colon.
func cutScheme(href string) (scheme, rest string) {
	for i := range len(href) {
		switch c := href[i]; {
		case isLetter(c):
		case i > 0 && (isDigit(c) || c == '+' || c == '-' || c == '.'):
		case i > 0 && c == ':':
			return strings.ToLower(href[:i]), href[i+1:]
		default:
			return "", href
		}
	}
	return "", href
}

// before returns s up to the first of the given characters.
func before(s, chars string) string {
	if i := strings.IndexAny(s, chars); i >= 0 {
		return s[:i]
	}
	return s
}
