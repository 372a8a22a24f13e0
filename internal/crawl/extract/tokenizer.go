package extract

import (
	"bytes"

	"golang.org/x/net/html"
)

// tokenizer splits HTML into tokens, by https://html.spec.whatwg.org/multipage/parsing.html#tokenization.
//
// It has the whole page in memory, so it jumps from one delimiter to the next, and its tokens point into the page.
// Only text and values that hold a character reference or a NUL are copied, to be decoded. Comments are passed over.
// The tokenizer of golang.org/x/net/html, which streams and is several times slower, is the reference in its tests.
type tokenizer struct {
	source []byte // valid UTF-8
	at     int    // where the next token starts

	// The places of the next of these rare bytes, so that no token has to be searched for them.
	ampersands, nuls finder

	tagStart    int // of the last start tag
	decoder     decoder
	name        []byte // of a tag, as written
	attrs       attributes
	selfClosing bool
	content     []byte // of text or a doctype; good until the next token
}

type tokenKind uint8

const (
	endOfPage tokenKind = iota
	textToken
	startTagToken
	endTagToken
	doctypeToken
	commentToken // and whatever else a browser ignores
)

func (z *tokenizer) reset(source []byte) {
	z.source, z.at = source, 0
	z.ampersands, z.nuls = finder{sought: '&', found: -1}, finder{sought: 0, found: -1}
	z.name, z.content = nil, nil
	z.attrs.list, z.attrs.present = nil, 0 // the list holds on to the last page
	z.decoder.reset()
}

// finder finds a byte in ranges that only move forward, and so searches each part of the source once.
type finder struct {
	sought byte
	found  int // the length of the source if there is no more
}

func (f *finder) within(source []byte, start, end int) bool {
	if f.found < start {
		f.found = indexFrom(source, start, f.sought)
	}
	return f.found < end
}

// indexFrom returns the place of the first c from start on, or the length of s.
func indexFrom(s []byte, start int, c byte) int {
	if n := bytes.IndexByte(s[start:], c); n >= 0 {
		return start + n
	}
	return len(s)
}

// nextToken reads a token. CDATA sections are text only in XML, and otherwise comments.
func (z *tokenizer) nextToken(inXML bool) tokenKind {
	s, at := z.source, z.at
	switch {
	case at == len(s):
		return endOfPage
	case !opensMarkup(s, at):
		return z.readText()
	case isLetter(s[at+1]):
		z.tagStart = at
		return z.readTag(at+1, startTagToken)
	case s[at+1] == '!':
		return z.readDeclaration(inXML)
	case s[at+1] == '/' && at+2 == len(s):
		return z.readText()
	case s[at+1] == '/' && isLetter(s[at+2]):
		return z.readTag(at+2, endTagToken)
	}
	z.cutThrough(at+2, ">")
	return commentToken
}

var followsAngle = byteSet("/!?abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")

func opensMarkup(s []byte, at int) bool {
	return s[at] == '<' && at+1 < len(s) && followsAngle[s[at+1]]
}

func (z *tokenizer) readText() tokenKind {
	s, start := z.source, z.at
	end := start + 1
	for end < len(s) && !opensMarkup(s, end) {
		end = indexFrom(s, end+1, '<')
	}
	z.at, z.content = end, s[start:end]
	if z.ampersands.within(s, start, end) {
		z.content = z.decoder.text(z.content)
	}
	return textToken
}

// readTag reads a tag whose name starts there. One that the end of the page cuts off is dropped.
func (z *tokenizer) readTag(start int, kind tokenKind) tokenKind {
	s := z.source
	end := start + nameLength(s[start:])
	z.name, z.selfClosing = s[start:end], false
	z.attrs.reset()
	if end < len(s) && s[end] == '>' {
		z.at = end + 1
		return kind
	}
	closer := z.attrs.split(s, end)
	if closer == len(s) {
		z.at = len(s)
		return endOfPage
	}
	z.at, z.selfClosing = closer+1, s[closer-1] == '/' && !z.attrs.endWith(&s[closer-1])
	if z.ampersands.within(s, end, closer) || z.nuls.within(s, end, closer) {
		z.attrs.decode(&z.decoder)
	}
	return kind
}

// readDeclaration reads what starts with <!.
func (z *tokenizer) readDeclaration(inXML bool) tokenKind {
	const comment, doctype, cdata = "<!--", "<!doctype", "<![CDATA["
	switch rest := z.source[z.at:]; {
	case bytes.HasPrefix(rest, []byte(comment)):
		z.at += len(comment) + commentLength(rest[len(comment):])
	case hasPrefixFold(rest, doctype):
		z.content = z.decoder.text(skipSpaces(z.cutThrough(z.at+len(doctype), ">")))
		return doctypeToken
	case inXML && bytes.HasPrefix(rest, []byte(cdata)):
		z.content = z.decoder.text(normalise(z.cutThrough(z.at+len(cdata), "]]>")))
		return textToken
	default:
		z.cutThrough(z.at+len("<!"), ">")
	}
	return commentToken
}

// cutThrough moves past the next closer from start on, or to the end of the page, and returns what came before it.
func (z *tokenizer) cutThrough(start int, closer string) []byte {
	content, rest, _ := bytes.Cut(z.source[start:], []byte(closer))
	z.at = len(z.source) - len(rest)
	return content
}

// commentLength returns how much of s, which follows a <!--, belongs to the comment.
func commentLength(s []byte) int {
	for end := indexFrom(s, 0, '>'); end < len(s); end = indexFrom(s, end+1, '>') {
		content := s[:end]
		if end == 0 || string(content) == "-" || bytes.HasSuffix(content, []byte("--")) || bytes.HasSuffix(content, []byte("--!")) {
			return end + 1
		}
	}
	return len(s)
}

// rawText reads the content of the element that has just started, in which nothing but its end tag is markup.
func (z *tokenizer) rawText(name string) []byte {
	rest := z.source[z.at:]
	content := rest[:beforeEndTag(rest, name)]
	switch {
	case name == "plaintext":
		content = rest
	case name == "script" && bytes.Contains(content, []byte("<!--")):
		content = rest[:escapedScriptLength(z.source[z.tagStart:])]
	}
	z.at += len(content)
	if content = normalise(content); name == "title" || name == "textarea" {
		return z.decoder.text(content)
	}
	return content
}

// beforeEndTag returns the length of s up to the first end tag with that name.
func beforeEndTag(s []byte, name string) int {
	for at := indexFrom(s, 0, '<'); at < len(s); at = indexFrom(s, at+1, '<') {
		end := at + len("</") + len(name)
		if end < len(s) && s[at+1] == '/' && endsName[s[end]] && equalFold(s[at+2:end], name) {
			return at
		}
	}
	return len(s)
}

// escapedScriptLength measures the content of the script element that s starts with. After a <!--, a script can hold
// its own end tag. That is rare and takes a dozen states to follow, so it is left to the library.
func escapedScriptLength(s []byte) int {
	z := html.NewTokenizer(bytes.NewReader(s))
	z.Next() // the start tag
	z.Next()
	return len(z.Raw())
}
