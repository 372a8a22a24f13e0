package extract

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

var (
	spaceBytes        = byteSet(spaces)
	endsName          = byteSet(spaces + "/>")
	endsAttributeName = byteSet(spaces + "/>=")
	endsBareValue     = byteSet(spaces + ">")
	partsAttributes   = byteSet(spaces + "/")
)

// skipWhile returns the place of the first byte from at on that is not in the set, or the length of s.
func skipWhile(set *[256]bool, s []byte, at int) int {
	for at < len(s) && set[s[at]] {
		at++
	}
	return at
}

// skipUntil returns the place of the first byte from at on that is in the set, or the length of s.
func skipUntil(set *[256]bool, s []byte, at int) int {
	for at < len(s) && !set[s[at]] {
		at++
	}
	return at
}

// nameLength returns the length of the tag name that s starts with.
func nameLength(s []byte) int { return skipUntil(&endsName, s, 0) }

func skipSpaces(s []byte) []byte { return s[skipWhile(&spaceBytes, s, 0):] }

func isSpace(c byte) bool { return spaceBytes[c] }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func toLower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c | 0x20
	}
	return c
}

// equalFold compares s with a lower-case word, ASCII case aside.
func equalFold(s []byte, word string) bool {
	if len(s) != len(word) {
		return false
	}
	for i, c := range s {
		if toLower(c) != word[i] {
			return false
		}
	}
	return true
}

func hasPrefixFold(s []byte, word string) bool { return equalFold(s[:min(len(s), len(word))], word) }

func appendLower(out, s []byte) []byte {
	for _, c := range s {
		out = append(out, toLower(c))
	}
	return out
}
