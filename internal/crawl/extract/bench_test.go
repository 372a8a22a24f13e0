package extract

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"sitegraph/internal/site/record"
)

// BenchmarkReadAndPack reads a page like those of an API reference: dense markup, with a link every 250 bytes.
func BenchmarkReadAndPack(b *testing.B) {
	var page strings.Builder
	page.WriteString(`<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Reference</title><main>`)
	for i := range 200 {
		fmt.Fprintf(&page, `<section class="detail" id="m%d"><h3>method%[1]d</h3>
<div class="signature"><span class="modifiers">public</span>&nbsp;<a href="../lang/Type%d.html#top" title="a type">
<code>Type</code></a></div><p>Returns the value that was stored last, or nothing.</p></section>`, i, i%20)
	}
	reader, header, body := NewReader(Options{}), headers("Content-Type: text/html"), []byte(page.String())
	b.SetBytes(int64(len(body)))
	b.ReportAllocs()
	for b.Loop() {
		page := reader.Borrow(pageURL, http.StatusOK, header, body)
		record.PackDocument(&page.Document)
	}
}
