// Package terms splits text into words, and reduces words to the forms that are compared.
package terms

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// Words yields the start and end of each word of a text, as byte offsets. A word is a run of letters, digits, marks
// and underscores. Scripts that are written without spaces, such as Chinese, Japanese and Thai, give each pair of
// neighbouring characters as a word, so those words overlap; a character that stands alone is one too.
func Words(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) { scan(text, true, yield) }
}

// Units is like Words, but yields each character of a script without spaces by itself, so nothing overlaps.
func Units(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) { scan(text, false, yield) }
}

// scan is the tokenizer of search, relevance and duplicates.
func scan(text string, inPairs bool, yield func(start, end int) bool) {
	for at, more := 0, true; more && at < len(text); {
		if asciiClasses[text[at]] == between {
			at++
			continue
		}
		class, size := spaced, 1
		if text[at] >= utf8.RuneSelf {
			class, size = classAt(text, at)
		} else if next, goOn := scanASCII(text, at, yield); next > at || !goOn {
			at, more = next, goOn
			continue
		}
		end := at + size
		switch {
		case class == spaced:
			end = runEnd(text, end)
			more = yield(at, end)
		case class == unspaced && inPairs:
			end = pairs(text, at, yield)
			more = end >= 0
		case class == unspaced:
			end = syllableEnd(text, characterEnd(text, at))
			more = yield(at, end)
		}
		at = end
	}
}

// Unspaced reports whether r belongs to a script that Words splits into pairs.
func Unspaced(r rune) bool {
	return r >= firstUnspaced && (r == 'ー' || r == 'ｰ' || unicode.IsLetter(r) && unicode.In(r, unspacedScripts...))
}

const firstUnspaced = 0x0e00

// Korean has spaces, but its particles cling to the word before them, so pairs serve it better too.
var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

const (
	between = iota
	spaced
	unspaced
	mark     // it belongs to the character before it
	notASCII // the byte is part of a character that has to be decoded
)

// asciiClasses gives the class of each byte, which spares most text the decoding of characters.
var asciiClasses = func() (classes [256]uint8) {
	for c := range classes {
		if c >= utf8.RuneSelf {
			classes[c] = notASCII
		} else if 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' {
			classes[c] = spaced
		}
	}
	return classes
}()

func classAt(text string, at int) (class, size int) {
	if class := asciiClasses[text[at]]; class != notASCII {
		return int(class), 1
	}
	switch r, size := utf8.DecodeRuneInString(text[at:]); {
	case unicode.IsMark(r) || r == softHyphen || r == 'ﾞ' || r == 'ﾟ':
		return mark, size
	case Unspaced(r):
		return unspaced, size
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return spaced, size
	default:
		return between, size
	}
}

func runEnd(text string, at int) int {
	for at < len(text) && asciiClasses[text[at]] == spaced {
		at++
	}
	for at < len(text) && asciiClasses[text[at]] != between {
		class, size := classAt(text, at)
		if class != spaced && class != mark {
			break
		}
		at += size
	}
	return at
}

// pairs yields the words of a run of unspaced characters. It returns the run's end, or -1 if yield has had enough.
func pairs(text string, first int, yield func(start, end int) bool) int {
	second := characterEnd(text, first)
	if characterEnd(text, second) == second && !yield(first, second) {
		return -1
	}
	for end := characterEnd(text, second); end > second; end = characterEnd(text, second) {
		if !yield(first, end) {
			return -1
		}
		first, second = second, end
	}
	return second
}

// characterEnd returns where the unspaced character at an offset ends, with its marks, or that offset if none is there.
func characterEnd(text string, at int) int {
	for wanted := unspaced; at < len(text); wanted = mark {
		class, size := classAt(text, at)
		if class != wanted {
			break
		}
		at += size
	}
	return at
}

// syllableEnd skips the vowel and the final consonant of a Korean syllable that is written in parts.
func syllableEnd(text string, at int) int {
	for {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r < 0x1160 || r > 0x11ff {
			return at
		}
		at += size
	}
}
