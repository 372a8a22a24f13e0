package weburl

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

const page = "http://shop.test/tea/green?p=1"

var links = []struct {
	href, want string
	err        error
}{
	{href: "", want: page},
	{href: "#top", want: page},
	{href: "?", want: "http://shop.test/tea/green?"},
	{href: "?b=1&a&b=2+3", want: "http://shop.test/tea/green?b=1&a&b=2+3"},
	{href: "black", want: "http://shop.test/tea/black"},
	{href: "./", want: "http://shop.test/tea/"},
	{href: "..", want: "http://shop.test/"},
	{href: "../../../Cups/", want: "http://shop.test/Cups/"},
	{href: "..//x", want: "http://shop.test//x"},
	{href: `a\b/%2e%2E/c`, want: "http://shop.test/tea/a/c"},
	{href: " \x01/a\r\n/\tb ", want: "http://shop.test/a/b"},
	{href: "/a #b", want: "http://shop.test/a%20"},
	{href: "/100%", want: "http://shop.test/100%"},
	{href: "/%2f%7e%41%c3%a9?%3d%2D", want: "http://shop.test/%2F~A%C3%A9?%3D-"},
	{href: "/%%34%31", want: "http://shop.test/%4%31"},
	{href: "/%%32e/", want: "http://shop.test/%%32e/"},
	{href: "/é^|?é^'", want: "http://shop.test/%C3%A9%5E|?%C3%A9^%27"},
	{href: "http:black", want: "http://shop.test/tea/black"},
	{href: "https:cdn.test", want: "https://cdn.test/"},
	{href: "//cdn.test:80", want: "http://cdn.test/"},
	{href: `/\cdn.test/x`, want: "http://cdn.test/x"},
	{href: "HTTPS://ann:secret@Bücher.test:443/x#y", want: "https://xn--bcher-kva.test/x"},
	{href: "http://0x7f.1:8080/", want: "http://127.0.0.1:8080/"},
	{href: "http://[0:0::1]/", want: "http://[::1]/"},
	{href: "mailto:ann@shop.test", err: ErrNotWeb},
	{href: "Java\nScript:go()", err: ErrNotWeb},
	{href: "http://", err: ErrInvalid},
	{href: "http://_İ.test/", err: ErrInvalid},
	{href: "http://a b.test/", err: ErrInvalid},
	{href: "http://shop.test #x", err: ErrInvalid},
	{href: "http://shop.test:65536/", err: ErrInvalid},
	{href: "//" + strings.Repeat("@", maxAuthority) + "shop.test/", err: ErrInvalid},
}

func TestLinksLeadWhereABrowserGoes(t *testing.T) {
	r := NewResolver(nil)
	r.Page(page, nil)
	for _, c := range links {
		if got, err := Resolve(page, c.href); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("Resolve(%.60q) = %q, %v; want %q, %v", c.href, got, err, c.want, c.err)
		}
		if got, _, err := r.Resolve(c.href); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("Resolver.Resolve(%.60q) = %q, %v; want %q, %v", c.href, got, err, c.want, c.err)
		}
	}
}

func TestBase(t *testing.T) {
	for href, want := range map[string]string{
		"../cups/#x":         "http://shop.test/cups/",
		"ftp://files.test/a": "ftp://files.test/a",
		"":                   page,
		"http://[":           page,
		"DATA:text/html,x":   page,
		"javascript:go()":    page,
	} {
		if got := Base(page, href); got != want {
			t.Errorf("Base(%q) = %q, want %q", href, got, want)
		}
	}
}

func TestQueriesGoOutInThePagesEncoding(t *testing.T) {
	escaping, _ := charset.Lookup("windows-1252")
	r := NewResolver(nil)
	for _, c := range []struct {
		enc        encoding.Encoding
		href, want string
	}{
		{nil, "/é?é", "/%C3%A9?%C3%A9"},
		{charmap.Windows1252, "/é?é", "/%C3%A9?%E9"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "/é?é", "/%C3%A9?%C3%A9"},
		{charmap.Windows1252, "/?č é#é", "/?%26%23269%3B%20%E9"},
		{escaping, "/?č&é", "/?%26%23269%3B&%E9"},
		{japanese.ShiftJIS, "/?表", `/?%95\`},
		{japanese.ISO2022JP, "/?あい", "/?%1B$B$%22$$%1B(B"},
	} {
		r.Page(page, c.enc)
		if got, _, err := r.Resolve(c.href); got != "http://shop.test"+c.want {
			t.Errorf("%v: %q = %q, %v; want %q", c.enc, c.href, got, err, c.want)
		}
	}
}

func TestResolverRewritesEachURLOnce(t *testing.T) {
	calls := map[string]int{}
	r := NewResolver(func(url string) string { calls[url]++; return url + "!" })
	for _, base := range []string{"http://shop.test/a/1", "http://shop.test/a/2"} {
		r.Page(base, nil)
		for href, want := range map[string]string{"x#top": "http://shop.test/a/x!", "#top": base + "!"} {
			if got, fragment, _ := r.Resolve(href); got != want || fragment != "top" {
				t.Errorf("%q = %q, %q; want %q, top", href, got, fragment, want)
			}
		}
	}
	if n := calls["http://shop.test/a/x"]; n != 1 {
		t.Errorf("rewritten %d times", n)
	}
}

func TestResolverKeepsNothingOfTheHref(t *testing.T) {
	r := NewResolver(nil)
	r.Page(page, nil)
	buffer := []byte("http://shop.test/a#b")
	url, _, _ := r.Resolve(unsafe.String(&buffer[0], len(buffer)))
	clear(buffer)
	if cached, ok := r.cache.Entry("http://shop.test/a"); !ok || url != "http://shop.test/a" || cached.url != url {
		t.Errorf("got %q, and %q from the cache", url, cached.url)
	}
}

func TestCacheIsBounded(t *testing.T) {
	r := NewResolver(nil)
	r.Page(page, nil)
	for _, width := range []int{1, 1000} {
		for i := range maxCacheEntries + 10 {
			if _, _, err := r.Resolve(fmt.Sprintf("%0*d", width, i)); err != nil {
				t.Fatal(err)
			}
			if r.cache.Len() > maxCacheEntries || r.bytes > maxCacheBytes+3*width+2*len(page) {
				t.Fatalf("%d entries, %d bytes", r.cache.Len(), r.bytes)
			}
		}
	}
}

// FuzzResolver holds the shortcuts and the cache to the full parser, and
// identities to being their own identity.
func FuzzResolver(f *testing.F) {
	for _, c := range links {
		f.Add(page, "https://cdn.test/a//b/", c.href)
	}
	f.Add("ftp://files.test/a", "http://shop.test/a?b/c", "d")
	f.Add("http://shop.test/a", "http://shop.test/b", "http:")
	f.Add(page, page, "http://a-.b--c..test/a/.b?/.")
	f.Fuzz(func(t *testing.T, first, second, href string) {
		r := NewResolver(nil)
		for _, base := range []string{first, second, first} {
			base = Base(page, base)
			want, wantErr := resolve(base, clean(href))
			r.Page(base, nil)
			if got, _, err := r.Resolve(href); got != want || (err == nil) != (wantErr == nil) {
				t.Fatalf("%q from %q = %q, %v; want %q, %v", href, base, got, err, want, wantErr)
			}
			if wantErr != nil {
				continue
			}
			if again, err := resolve("", want); again != want || Split(want).String() != want {
				t.Fatalf("the identity of %q is %q, %v", want, again, err)
			}
		}
	})
}

func BenchmarkResolver(b *testing.B) {
	hrefs := []string{"../../index.html", "Cup.html#fill(int)", "#top", "https://cdn.test/a", "/tea/?page=2"}
	r := NewResolver(nil)
	for i := 0; b.Loop(); i++ {
		if i%100 == 0 {
			r.Page(fmt.Sprintf("http://shop.test/a/%d/page.html", i/2000), nil)
		}
		if _, _, err := r.Resolve(hrefs[i%len(hrefs)]); err != nil {
			b.Fatal(err)
		}
	}
}
