package extract

import (
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

func FuzzHTML(f *testing.F) {
	for _, c := range slices.Concat(whereLinksAre, anchorTexts, []linkCase{{body: fullPage}}) {
		f.Add([]byte(c.body), false)
		f.Add([]byte(c.body), true)
	}
	reader := NewReader(Options{Agent: "sitegraph"})
	f.Fuzz(func(t *testing.T, body []byte, xhtml bool) {
		mediaType := "text/html"
		if xhtml {
			mediaType = xhtmlType
		}
		own := append([]byte{}, body...)
		page := reader.Read(pageURL, http.StatusOK, headers("Content-Type: "+mediaType), own)
		clear(own) // the page must share no memory with it, or with the reader
		reader.Read(pageURL, http.StatusOK, headers("Content-Type: text/html"), []byte(fullPage))
		checkPage(t, &page)
		if fresh := readAs(mediaType, string(body)); !reflect.DeepEqual(page, fresh) {
			t.Errorf("an earlier page changed the result: %s", cmp.Diff(fresh, page))
		}
	})
}

func FuzzHeaders(f *testing.F) {
	for value := range mediaTypes {
		f.Add(value)
	}
	for line := range headerLinks {
		_, value, _ := strings.Cut(line, ": ")
		f.Add(value)
	}
	f.Add("otherbot: none, max-snippet: 5, \xff")
	reader := NewReader(Options{Agent: "sitegraph"})
	f.Fuzz(func(t *testing.T, value string) {
		header := headers("Content-Type: text/html")
		for _, name := range []string{"Content-Type", "Link", "Refresh", "Location", "X-Robots-Tag", "ETag", "Vary"} {
			header.Add(name, value)
		}
		for _, status := range []int{http.StatusOK, http.StatusFound} {
			page := reader.Read(pageURL, status, header, []byte("<a href=?\xe9>\xe9"))
			checkPage(t, &page)
		}
	})
}

// checkPage checks what holds for any response.
func checkPage(t *testing.T, page *Page) {
	t.Helper()
	doc := &page.Document
	if len(doc.Links) != len(page.Links) || doc.Text != strings.Join(strings.Fields(doc.Text), " ") {
		t.Fatalf("%d details for %d links, in %q", len(doc.Links), len(page.Links), doc.Text)
	}
	checkStrings(t, reflect.ValueOf(page))
	var redirects []string
	for i, link := range page.Links {
		checkStrings(t, reflect.ValueOf(doc.Anchor(i)))
		if link.Kind == site.Redirect {
			redirects = append(redirects, link.URL)
		}
	}
	if strings.Join(redirects, " ") != page.Response.RedirectTo {
		t.Errorf("redirects to %q by %q", page.Response.RedirectTo, redirects)
	}
	if stored, err := record.UnpackDocument(record.PackDocument(doc)); err != nil || stored.Text != doc.Text {
		t.Errorf("the document can't be stored: %v", err)
	}
}

func checkStrings(t *testing.T, v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if !utf8.ValidString(v.String()) {
			t.Errorf("%q is not UTF-8", v.String())
		}
	case reflect.Pointer:
		checkStrings(t, v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			checkStrings(t, field)
		}
	case reflect.Slice, reflect.Map:
		for _, item := range v.Seq2() {
			checkStrings(t, item)
		}
	}
}
