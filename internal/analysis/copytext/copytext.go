// Package copytext finds a page's copy: the text that its author wrote for it, and can edit.
//
// A crawl marks what one page shows to be template, teasers or comments. This package also leaves out what only the
// whole site shows to be template, which is the text that many pages repeat.
package copytext

import (
	"cmp"
	"context"
	"io"
	"iter"
	"strings"

	"github.com/cespare/xxhash/v2"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// Reader reads the copy of a snapshot's pages. It is safe for concurrent use.
type Reader struct {
	repeated terms.Table[bool] // the blocks that many pages have
	openings []terms.Key       // an opening for each page ID
}

// Open returns the Reader of a snapshot. The first call reads every document.
func Open(ctx context.Context, s *snapshot.Snapshot) (*Reader, error) {
	return artifact.Get(ctx, s.Artifacts(), spec(s))
}

func spec(s *snapshot.Snapshot) artifact.Spec[*Reader] {
	return artifact.Spec[*Reader]{
		Name: "repeated text", Version: 4, Cost: s.Bytes(300), Write: writeReader, Read: readReader,
		Size: func(r *Reader) int64 { return 64*int64(r.repeated.Len()) + 8*int64(len(r.openings)) },
		Build: func(ctx context.Context) (*Reader, error) {
			c := NewCounter(s)
			err := s.EachDocument(ctx, c.Pages, c.Add)
			return c.reader(), err
		},
	}
}

func newReader(repeated, openings []terms.Key) *Reader {
	r := &Reader{openings: openings}
	for _, k := range repeated {
		r.repeated.Entry(k)
	}
	return r
}

func writeReader(w io.Writer, r *Reader) error {
	var repeated []terms.Key
	for k := range r.repeated.All() {
		repeated = append(repeated, k)
	}
	return cmp.Or(artifact.WriteArray(w, repeated), artifact.WriteArray(w, r.openings))
}

func readReader(file *io.SectionReader) (*Reader, error) {
	var repeated, openings []terms.Key
	err := cmp.Or(artifact.ReadArray(file, &repeated), artifact.ReadArray(file, &openings))
	return newReader(repeated, openings), err
}

func blockKey(document *site.Document, i int) terms.Key {
	return xxhash.Sum64String(strings.TrimRight(document.BlockText(i), " "))
}

// Blocks yields the index of each block of a page's copy, with its headings and code.
func (r *Reader) Blocks(page *site.Page, document *site.Document) iter.Seq[int] {
	return func(yield func(int) bool) {
		onlyMain, leads, previews := isMostlyMain(document), findLeads(page, document), make([]bool, len(document.Blocks))
		markTeasers(previews, page, document, leads)
		r.markExcerpts(previews, document, leads)
		for i, block := range document.Blocks {
			if block.IsCopy() && (block.Main || !onlyMain) && !previews[i] && !r.isRepeated(document, i) && !yield(i) {
				return
			}
		}
	}
}

func (r *Reader) isRepeated(document *site.Document, block int) bool {
	if r.repeated.Len() == 0 {
		return false
	}
	_, repeated := r.repeated.Get(blockKey(document, block))
	return repeated
}

// Text returns a page's copy, with a line for each block.
func (r *Reader) Text(page *site.Page, document *site.Document) string {
	var lines []string
	for i := range r.Blocks(page, document) {
		lines = append(lines, strings.TrimSpace(document.BlockText(i)))
	}
	return strings.Join(lines, "\n")
}

// isMostlyMain reports whether most of a page's copy is marked as its main content. The rest is then the theme's.
func isMostlyMain(document *site.Document) bool {
	surplus := 0
	for i, block := range document.Blocks {
		if size := len(document.BlockText(i)); block.IsCopy() && block.Main {
			surplus += size
		} else if block.IsCopy() {
			surplus -= size
		}
	}
	return surplus > 0
}

// A lead is a link to another page that a block starts with.
type lead struct {
	*site.LinkDetail
	to    site.PageID
	block int // the first that starts there
}

func findLeads(page *site.Page, document *site.Document) (leads []lead) {
	block, last := 0, 0
	for i := range document.Links {
		link := &document.Links[i]
		if link.Start == link.End {
			continue
		}
		if link.Start < last { // Links nearly always come in the order of the text.
			block = document.BlockFrom(link.Start)
		}
		for last = link.Start; block < len(document.Blocks) && document.Blocks[block].Start < link.Start; {
			block++
		}
		if block < len(document.Blocks) && document.Blocks[block].Start == link.Start && page.Link(i).To != page.ID {
			leads = append(leads, lead{link, page.Link(i).To, block})
		}
	}
	return leads
}

// markTeasers marks the blocks that preview other pages, where the markup has not. A teaser starts at a heading that
// opens with a link to another page, or on a list at any such block, and ends at the next heading that doesn't. In an
// article or a product's description, the text under such a heading is the author's.
func markTeasers(marks []bool, page *site.Page, document *site.Document, leads []lead) {
	if len(leads) == 0 || page.Type() == site.Article || page.Type() == site.Product {
		return
	}
	opens := make([]bool, len(document.Blocks))
	for _, lead := range leads {
		for i := lead.block; lead.Fragment == "" && i < len(opens) && document.Blocks[i].Start == lead.Start; i++ {
			opens[i] = true
		}
	}
	isList, within := page.Type().IsList(), false
	for i, block := range document.Blocks {
		if block.IsCopy() {
			starts := opens[i] && (isList || block.Heading > 1)
			within = starts || within && block.Heading == 0
			marks[i] = within
		}
	}
}
