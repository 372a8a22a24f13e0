package extract

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// decoder replaces character references, such as &amp;. The library knows what each one means, but takes and returns
// strings, so its answers are remembered: a site uses the same few references on all its pages.
type decoder struct {
	meanings map[string]string
	texts    []byte // the last text that was decoded
	values   []byte // all of the page's values that were, back to back, since links keep theirs until its end
}

// Limits on what a decoder remembers. No named reference is longer.
const (
	maxMeanings  = 1 << 10
	maxReference = 40
)

func (d *decoder) reset() { d.values = d.values[:0] }

// text returns s decoded. The result is good until the next call.
func (d *decoder) text(s []byte) []byte {
	d.texts = d.appendDecoded(d.texts[:0], s, false)
	return d.texts
}

// value returns an attribute's value decoded. The result is good until the next page.
func (d *decoder) value(s []byte) []byte {
	if s = normalise(s); bytes.IndexByte(s, '&') < 0 {
		return s
	}
	start := len(d.values)
	d.values = d.appendDecoded(d.values, s, true)
	return d.values[start:]
}

func (d *decoder) appendDecoded(out, s []byte, inAttribute bool) []byte {
	for {
		start := bytes.IndexByte(s, '&')
		if start < 0 {
			return append(out, s...)
		}
		end := start + referenceLength(s[start:])
		reference, rest := s[start:end], s[end:]
		if meaning := d.meaning(reference); inAttribute && staysInAttribute(reference, meaning, rest) {
			out = append(out, s[:end]...)
		} else {
			out = append(append(out, s[:start]...), meaning...)
		}
		s = rest
	}
}

// referenceLength returns the length of the most that can be a reference at the start of s, which is an &.
func referenceLength(s []byte) int {
	n := 1
	if n < len(s) && s[n] == '#' {
		n++
	}
	for n < len(s) && (isLetter(s[n]) || '0' <= s[n] && s[n] <= '9') {
		n++
	}
	if n < len(s) && s[n] == ';' {
		n++
	}
	return n
}

func (d *decoder) meaning(reference []byte) string {
	meaning, known := d.meanings[string(reference)]
	if known {
		return meaning
	}
	if d.meanings == nil || len(d.meanings) == maxMeanings {
		d.meanings = map[string]string{}
	}
	written := string(reference)
	if meaning = html.UnescapeString(written); len(written) <= maxReference {
		d.meanings[written] = meaning
	}
	return meaning
}

// staysInAttribute recognises what would be a reference in text, but is part of a URL's query in an attribute: a name
// without a semicolon that goes on, as in &copy=1 and &notify.
func staysInAttribute(reference []byte, meaning string, rest []byte) bool {
	if len(reference) > 1 && reference[1] == '#' {
		return false
	}
	last := reference[len(reference)-1]
	hasLeftover := meaning[len(meaning)-1] == last && utf8.RuneCountInString(meaning) > 1
	return hasLeftover || last != ';' && len(rest) > 0 && rest[0] == '='
}

// normalise makes each line break a line feed, and each NUL the replacement character. It copies s only if it has to.
func normalise(s []byte) []byte {
	if bytes.IndexByte(s, '\r') >= 0 {
		s = bytes.ReplaceAll(bytes.ReplaceAll(s, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if bytes.IndexByte(s, 0) >= 0 {
		s = bytes.ReplaceAll(s, []byte{0}, []byte("\ufffd"))
	}
	return s
}
