package extract

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// The tokens are compared as lines of text. They leave out what the parser can't tell apart: the kinds of line break,
// a NUL in a name, the case of a name, and an attribute that repeats one.

func canonicalName(name string) string {
	return string(normalise(appendLower(nil, []byte(name))))
}

func describeText(kind string, text []byte) string {
	return fmt.Sprintf("%s %q", kind, strings.FieldsFunc(string(text), func(r rune) bool { return r == '\r' || r == '\n' }))
}

func describeTag(name string, attrs []html.Attribute, selfClosing bool) string {
	line, seen := fmt.Sprintf("start %q %v", canonicalName(name), selfClosing), map[string]bool{}
	for _, attr := range attrs {
		if key := canonicalName(attr.Key); !seen[key] {
			line, seen[key] = line+describeText(" "+key, []byte(attr.Val)), true
		}
	}
	return line
}

func ourTokens(z *tokenizer, source []byte, inXML bool) (lines []string) {
	for z.reset(source); ; {
		switch z.nextToken(inXML) {
		case endOfPage:
			return lines
		case textToken:
			lines = append(lines, describeText("text", z.content))
		case doctypeToken:
			lines = append(lines, describeText("doctype", z.content))
		case commentToken:
			lines = append(lines, "comment")
		case endTagToken:
			lines = append(lines, "end "+canonicalName(string(z.name)))
		case startTagToken:
			lines = append(lines, ourElement(z)...)
		}
	}
}

// ourElement describes the start tag at hand, and the raw text that follows it.
func ourElement(z *tokenizer) []string {
	var attrs []html.Attribute
	for _, attr := range z.attrs.list {
		attrs = append(attrs, html.Attribute{Key: string(attr.name), Val: string(attr.value)})
	}
	lines := []string{describeTag(string(z.name), attrs, z.selfClosing)}
	if name := canonicalName(string(z.name)); classes[name]&rawText != 0 {
		if content := z.rawText(name); len(content) > 0 {
			lines = append(lines, describeText("text", content))
		}
	}
	return lines
}

func referenceTokens(source []byte, inXML bool) (lines []string) {
	z := html.NewTokenizer(bytes.NewReader(source))
	z.AllowCDATA(inXML)
	for z.Next() != html.ErrorToken {
		switch token := z.Token(); token.Type {
		case html.TextToken:
			lines = append(lines, describeText("text", []byte(token.Data)))
		case html.DoctypeToken:
			lines = append(lines, describeText("doctype", []byte(token.Data)))
		case html.CommentToken:
			lines = append(lines, "comment")
		case html.EndTagToken:
			lines = append(lines, "end "+canonicalName(token.Data))
		default:
			lines = append(lines, describeTag(token.Data, token.Attr, token.Type == html.SelfClosingTagToken))
			if token.Data == "noscript" {
				z.NextIsNotRawText() // scripting is off
			}
		}
	}
	return lines
}

func checkTokens(t *testing.T, z *tokenizer, source string, inXML bool) {
	t.Helper()
	page := []byte(source)
	if got, want := ourTokens(z, page, inXML), referenceTokens([]byte(source), inXML); !slices.Equal(got, want) {
		t.Fatalf("%q:\n got %q\nwant %q", source, got, want)
	}
	if string(page) != source {
		t.Fatalf("%q was changed to %q", source, page)
	}
}

// syntax holds the pieces at which a tokenizer changes its state.
var syntax = strings.Split("<|>|</|/>|/|=|\"|'| |\n|\r\n|\r|\f|\x00|!|?|-|--|<!--|-->|--!>|<!|<?|<!DocType|<![CDATA[|]|]]>|"+
	"<a|<a |<B |</a|<p>|a|b=|HREF=|x='1'|é|1|<script>|</script>|</SCRIPT |<script |<title>|</title>|<style>|</style/|"+
	"<textarea>|</textarea|<xmp>|<noscript>|<plaintext>|&|;|#|&amp|&amp;|&not|in;|&semi;|&fjlig;|&nGt;|&#|&#x|&#13;|&#x80|&#0", "|")

func TestTokensAreThoseOfTheReference(t *testing.T) {
	random, z := rand.New(rand.NewPCG(1, 2)), &tokenizer{}
	for round := range 20_000 {
		var source strings.Builder
		for range 1 + random.IntN(16) {
			source.WriteString(syntax[random.IntN(len(syntax))])
		}
		checkTokens(t, z, source.String(), round%2 == 0)
	}
}

func FuzzTokenizer(f *testing.F) {
	f.Add(fullPage, false)
	f.Add(strings.Join(syntax, ""), true)
	f.Add(`<a href="?a&copy=1&notit;&#x41g" x=1 X=2/><script><!--<script></script>--></script>`, false)
	z := &tokenizer{}
	f.Fuzz(func(t *testing.T, source string, inXML bool) {
		if utf8.ValidString(source) {
			checkTokens(t, z, source, inXML)
		}
	})
}
