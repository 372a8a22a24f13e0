package extract

import (
	"net/http"
	"strings"
	"testing"

	"sitegraph/internal/site"
)

func customReader(t testing.TB, texts ...string) *Reader {
	t.Helper()
	extractions, err := ParseExtractions(texts)
	if err != nil {
		t.Fatal(err)
	}
	return NewReader(Options{Extractions: extractions})
}

var htmlOnly = http.Header{"Content-Type": {"text/html"}}

func customOf(page Page, name string) any {
	return site.CustomField(name).Get(site.PageOf(site.Record{Response: page.Response}))
}

func TestSelectorsFindTextAndAttributes(t *testing.T) {
	const body = `<meta charset=windows-1252><meta property="og:type" content=" product ">
		<script type="application/ld+json">{"a": "<b>"}</script>
		<template><p class=price>0</p></template>
		<h1>Kettle</h1><p class=price data-Pence=4200> <b>` + "\xa3" + `</b>42<script>x()</script></p><p class=price>9</p>
		<div id=sizes><p>S</p><p>M<br>L &amp; XL</p></div><i></i>
		<a href="mailto:tea@shop.test" title="a, b=c" class="@md">Write</a>
		<table><tr><th>Size<td>1 l<tr><th>Net weight<td>900 g</table>
		<noscript><img src=/k.jpg></noscript><svg><use xlink:href="#k" viewBox="0 1"/></svg>`
	for selector, want := range map[string]any{
		`p.price`:                            "£42",
		`h1 + p.price@data-pence`:            "4200",
		`p.price @DATA-PENCE`:                "4200",
		`meta[property="og:type"]@content`:   "product",
		`script[type="application/ld+json"]`: `{"a": "<b>"}`,
		`#sizes`:                             "S M L & XL",
		`i`:                                  "",
		`a[href="mailto:tea@shop.test"]`:     "Write",
		`a[href$='@shop.test']@href`:         "mailto:tea@shop.test",
		`[title="a, b=c"]`:                   "Write",
		`.\@md`:                              "Write",
		`.missing, a, h1`:                    "Kettle",
		`tr:has(th:contains("weight")) > td`: "900 g",
		`noscript img@src`:                   "/k.jpg",
		`use@xlink:href`:                     "#k",
		`use@viewBox`:                        "0 1",
		`.missing`:                           nil,
		`h1@title`:                           nil,
	} {
		page := customReader(t, "other=h1", " value = "+selector).Read("http://shop.test/", 200, htmlOnly, []byte(body))
		if got := customOf(page, "value"); got != want || customOf(page, "other") != "Kettle" {
			t.Errorf("%s: got %#v, want %#v", selector, got, want)
		}
	}
}

func TestAWrongExtractionSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		"p.price": "write NAME=SELECTOR", "a[rel=next]": "write NAME=SELECTOR", "=p": "write NAME=SELECTOR",
		"a.b=p": "write NAME=SELECTOR", "a=": "empty", "a=@href": "empty", "a=p@": "name an attribute", "a=p[": "can't be used",
		"a=p::text": "can't be used", "a=//p/@id": "XPath", "TAKEN=p": "name is taken", "a=" + strings.Repeat("p ", 600): "1000 bytes",
	} {
		if _, err := ParseExtractions([]string{"taken=h1", text}); site.CodeOf(err) != site.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %s", text, err, want)
		}
	}
}

func TestExtractionIsBounded(t *testing.T) {
	reader := customReader(t, "all=body")
	long := reader.Read("http://shop.test/", 200, htmlOnly, []byte("x"+strings.Repeat("é", maxCustomValue)))
	if got := customOf(long, "all"); got != "x"+strings.Repeat("é", maxCustomValue/2-1) || long.Response.CustomFailed {
		t.Errorf("a long text gave %.20q", got)
	}
	for _, body := range []string{strings.Repeat("<div>", 1000), strings.Repeat("<br>", maxTreeTags+1)} {
		page := reader.Read("http://shop.test/", 200, htmlOnly, []byte(body+"<a href=/next>Next</a>"))
		if !page.Response.CustomFailed || customOf(page, "all") != nil || len(page.Links) != 1 {
			t.Errorf("%.10s… gave %+v", body, page.Response)
		}
	}
}

func TestSelectorsReadTheRenderedPage(t *testing.T) {
	page := customReader(t, "price=p").ReadRendered("http://shop.test/", 200, htmlOnly,
		[]byte("<meta charset=windows-1252><p>…"), Rendered{HTML: []byte("<meta charset=windows-1252><p>£42")})
	if got := customOf(page, "price"); got != "£42" {
		t.Errorf("got %#v", got)
	}
}

func TestANameHasUpTo64Characters(t *testing.T) {
	for length, valid := range map[int]bool{64: true, 65: false} {
		if _, err := ParseExtractions([]string{strings.Repeat("é", length) + "=p"}); (err == nil) != valid {
			t.Errorf("%d characters: %v", length, err)
		}
	}
}
