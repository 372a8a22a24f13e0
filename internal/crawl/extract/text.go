package extract

import (
	"slices"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// textBuffer gathers text with its white space collapsed. No-break and other Unicode spaces count as white space,
// since a reader can't tell them from it. A space is written only once a word follows it.
type textBuffer struct {
	bytes    []byte
	gap      bool // white space came after the last word
	unspaced bool // it may hold words that no space parts
}

// textBytes holds what each byte is written as. It is 0 for NUL, and for the first byte of a character beyond ASCII.
var textBytes = func() (written [256]byte) {
	const firstLeadByte = 0xc2
	for c := range byte(firstLeadByte) {
		if written[c] = c; c < utf8.RuneSelf && unicode.IsSpace(rune(c)) {
			written[c] = ' '
		}
	}
	return written
}()

// write adds valid UTF-8, less any NUL.
//
// No processor can predict where words end, so the loop doesn't branch on that. It writes every byte, and steps
// past it unless it is a second space in a row. A space at the end is taken back.
func (t *textBuffer) write(s []byte) {
	n := len(t.bytes)
	out := slices.Grow(t.bytes, len(s)+1)[:n+len(s)+1]
	afterSpace := oneIf(t.gap || n == 0)
	if t.gap && n > 0 {
		out[n] = ' '
		n++
	}
	for i := 0; i < len(s); i++ {
		c := textBytes[s[i]]
		if c == 0 {
			r, size := utf8.DecodeRune(s[i:])
			if c = s[i]; r == 0 {
				continue
			} else if unicode.IsSpace(r) {
				c, i = ' ', i+size-1
			} else if mayBeUnspaced(r) {
				t.unspaced = true
			}
		}
		space := oneIf(c == ' ')
		out[n] = c
		n += 1 - space&afterSpace
		afterSpace = space
	}
	t.bytes, t.gap = out[:max(n-afterSpace, 0)], afterSpace == 1
}

// oneIf returns 1 for true. The compiler makes no branch of it.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// collapse returns a short text with its white space collapsed.
func collapse(s []byte) string {
	if len(s) == 0 {
		return ""
	}
	var t textBuffer
	t.write(s)
	if len(t.bytes) > maxField || len(s) > 2*len(t.bytes)+maxNote {
		return string(clip(t.bytes, maxField)) // lets the larger buffer go
	}
	return asString(t.bytes)
}

// asString returns a string that shares the memory of s, and so is good only while that is unchanged.
func asString(s []byte) string { return unsafe.String(unsafe.SliceData(s), len(s)) }

// spanTrimmer tidies the spans of a page's links, or of its headings. Those can nest, so that together they would
// cover the text thousands of times; once they have covered it a few times, the rest are cut short.
type spanTrimmer struct {
	text    []byte
	covered int
}

func (t *spanTrimmer) trim(start, end *int) {
	if *start < *end && t.text[*start] == ' ' {
		*start++
	}
	if t.covered += *end - *start; t.covered > 8*len(t.text) {
		*end = *start + len(clip(t.text[*start:*end], 100))
	}
}
