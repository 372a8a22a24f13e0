package extract

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// charset is an encoding with its WHATWG name. The zero value is none.
type charset struct {
	name     string
	encoding encoding.Encoding
}

var (
	utf8Charset    = lookupCharset("utf-8")
	defaultCharset = lookupCharset("windows-1252")
)

func lookupCharset(label string) charset {
	found, err := htmlindex.Get(label)
	if err != nil {
		return charset{}
	}
	name, _ := htmlindex.Name(found) // it knows all that Get returns
	return charset{name, found}
}

// declaredCharset looks up a label that stood in the text itself, which therefore is not UTF-16.
func declaredCharset(label []byte) charset {
	found := lookupCharset(string(label))
	switch found.name {
	case "utf-16le", "utf-16be":
		return utf8Charset
	case "x-user-defined":
		return defaultCharset
	}
	return found
}

// signatures are the byte order marks, and the starts of an XML declaration in UTF-16.
var signatures = []struct {
	prefix, label string
	isBOM         bool
}{
	{"\xef\xbb\xbf", "utf-8", true}, {"\xff\xfe", "utf-16le", true}, {"\xfe\xff", "utf-16be", true},
	{"<\x00?\x00x\x00", "utf-16le", false}, {"\x00<\x00?\x00x", "utf-16be", false},
}

// prescanLength is how far a browser looks for a meta element before it starts to parse.
const prescanLength = 1024

// sniffCharset returns a body's encoding and the body without its BOM. Unless the encoding is certain,
// a meta element further on may still change it. The attributes are scratch space.
func sniffCharset(body []byte, media contentType, attrs *attributes) (found charset, text []byte, certain bool) {
	found = lookupCharset(media.charset)
	for _, s := range signatures {
		if rest, ok := bytes.CutPrefix(body, []byte(s.prefix)); ok && s.isBOM {
			return lookupCharset(s.label), rest, true
		} else if ok && found.name == "" {
			found = lookupCharset(s.label)
		}
	}
	start := body[:min(len(body), prescanLength)]
	if found.name == "" && media.name == xhtmlType {
		found = xmlCharset(start)
	}
	if found.name == "" {
		found = prescan(start, attrs)
	}
	if found.name != "" {
		return found, body, true
	}
	if found = xmlCharset(start); found.name != "" {
		return found, body, false
	}
	if !isASCII(body) && utf8.Valid(body) {
		return utf8Charset, body, false
	}
	return defaultCharset, body, false
}

var xmlDeclaration = regexp.MustCompile(`^<\?xml[^>]*?encoding\s*=\s*["']([^"'>\s]+)["']`)

func xmlCharset(start []byte) charset {
	if match := xmlDeclaration.FindSubmatch(start); match != nil {
		return declaredCharset(match[1])
	}
	return charset{}
}

// prescan is HTML's "prescan a byte stream to determine its encoding". Unlike the tokenizer,
// it also sees a meta element inside a script or title.
func prescan(s []byte, attrs *attributes) charset {
	for {
		i := bytes.IndexByte(s, '<')
		if i < 0 || len(s)-i < 3 {
			return charset{}
		}
		switch s = s[i+1:]; {
		case bytes.HasPrefix(s, []byte("!--")):
			_, s, _ = bytes.Cut(s[1:], []byte("-->"))
		case isLetter(s[0]) || s[0] == '/' && isLetter(s[1]):
			var found charset
			if found, s = prescanTag(s, attrs); found.name != "" {
				return found
			}
		case s[0] == '!' || s[0] == '/' || s[0] == '?':
			_, s, _ = bytes.Cut(s, []byte(">"))
		}
	}
}

// prescanTag reads the tag that s starts with, after its <.
func prescanTag(s []byte, attrs *attributes) (found charset, rest []byte) {
	end := 1 + nameLength(s[1:])
	attrs.reset()
	rest = s[attrs.split(s, end):]
	if len(rest) > 0 && equalFold(s[:end], "meta") {
		found = metaCharset(attrs)
	}
	return found, rest
}

var contentCharset = regexp.MustCompile(`(?i)charset\s*=\s*(?:"([^"]*)"|'([^']*)'|([^"';\s][^;\s]*)|)`)

// metaCharset returns the encoding that a meta element with those attributes declares.
func metaCharset(attrs *attributes) charset {
	if label, ok := attrs.lookup(attrCharset); ok {
		return declaredCharset(label)
	}
	if equalFold(attrs.get(attrHTTPEquiv), "content-type") {
		if match := contentCharset.FindSubmatch(attrs.get(attrContent)); match != nil {
			return declaredCharset(bytes.Join(match[1:], nil))
		}
	}
	return charset{}
}

// decode returns text as valid UTF-8, which may be text itself.
func (c charset) decode(text []byte) []byte {
	decoding := c.encoding
	switch c.name {
	case "utf-8":
		if utf8.Valid(text) {
			return text
		}
	case "gbk":
		decoding = simplifiedchinese.GB18030 // browsers read GBK as its superset
	case "utf-16le", "utf-16be", "iso-2022-jp", "replacement": // here, ASCII bytes are not ASCII text
	default:
		if isASCII(text) {
			return text
		}
	}
	decoded, _ := decoding.NewDecoder().Bytes(text) // decoders replace what is invalid, and don't fail
	return decoded
}

// forQueries returns the encoding that the page's queries are sent in, or nil for UTF-8.
func (c charset) forQueries() encoding.Encoding {
	switch c.name {
	case "utf-8", "utf-16le", "utf-16be", "replacement":
		return nil
	}
	return c.encoding
}

func isASCII(s []byte) bool {
	for ; len(s) >= 8; s = s[8:] {
		if binary.LittleEndian.Uint64(s)&0x8080808080808080 != 0 {
			return false
		}
	}
	return !bytes.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}
