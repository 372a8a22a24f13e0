package site

import (
	"iter"
	"slices"
	"sync/atomic"

	"sitegraph/internal/base/column"
)

//go:generate go run ./tablegen

// Table holds a crawl's pages and links as columns, addressed by page ID. The links of all pages stand back to
// back, in a column of their own. Once it is built, a table is only read, and is safe for concurrent use.
type Table struct {
	pageColumns
	linkEnds column.Ints[int]        // by page: the row after its last link
	links    column.Ints[packedLink] // four bytes each, up to two million pages
	passages column.Ints[Passage]    // one for each editorial link, in their order, until SettleEditorial

	handles []atomic.Pointer[[handleBlock]Page]
}

// Page is a handle on a row of a Table, with an accessor for each column. A table has one handle for each page,
// so pages of one table can be compared by address.
type Page struct {
	ID    PageID
	table *Table
}

// handleBlock is how many handles are made at once, when the first of them is asked for.
const handleBlock = 256

// Columns lists all columns, for writing them to a file or mapping them from one. After mapping, read the View.
func (t *Table) Columns() []column.Column {
	return append(t.list(), &t.linkEnds, &t.links)
}

// View returns a table that shares all columns with t, but has its own handles. A column of the view can be
// replaced without changing t.
func (t *Table) View() *Table {
	view := *t
	view.handles = make([]atomic.Pointer[[handleBlock]Page], (t.Len()+handleBlock-1)/handleBlock)
	return &view
}

// Append adds a page, outside the link graph, under the next ID.
func (t *Table) Append(record *Record, links []Link) {
	row := t.Len()
	t.set(row, record)
	t.Node.Set(row, NoNode)
	t.Distance.Set(row, NoDepth)
	first := t.firstLink(PageID(row))
	for _, link := range links {
		t.links.Append(packLink(link))
		if link.Editorial {
			t.passages.Append(link.Passage)
		}
	}
	t.linkEnds.Append(first + len(links))
	if row%handleBlock == 0 {
		t.handles = append(t.handles, atomic.Pointer[[handleBlock]Page]{})
	}
}

// TableOf returns a table of those pages, and of the links of each.
func TableOf(pages []Record, links [][]Link) *Table {
	t := &Table{}
	for id := range pages {
		t.Append(&pages[id], links[id])
	}
	return t
}

// PageOf returns a page that belongs to no crawl, with the ID 0, for code that reads a record through its fields.
func PageOf(record Record) *Page { return TableOf([]Record{record}, [][]Link{nil}).At(0) }

// Len returns the number of pages.
func (t *Table) Len() int { return t.linkEnds.Len() }

// At returns the page with that ID.
func (t *Table) At(id PageID) *Page {
	slot := &t.handles[id/handleBlock]
	if block := slot.Load(); block != nil { // This spares the compiler's own check, which would read the block.
		return &block[id%handleBlock]
	}
	block := new([handleBlock]Page)
	for i := range block {
		block[i] = Page{id - id%handleBlock + PageID(i), t}
	}
	slot.CompareAndSwap(nil, block)
	return &slot.Load()[id%handleBlock]
}

// All yields the pages in the order of their IDs, which is the fastest order to read them in.
func (t *Table) All() iter.Seq[*Page] {
	return func(yield func(*Page) bool) {
		for id := range PageID(t.Len()) {
			if !yield(t.At(id)) {
				return
			}
		}
	}
}

func (t *Table) firstLink(id PageID) int {
	if id == 0 {
		return 0
	}
	return t.linkEnds.At(int(id) - 1)
}

func (t *Table) link(row int) Link { return t.links.At(row).unpack() }

// LinksTo yields the page and the place of each link to a page, in the order of IDs. It passes over all links.
func (t *Table) LinksTo(target PageID) iter.Seq2[PageID, int] {
	return func(yield func(PageID, int) bool) {
		low, from := packedLink(target)<<traitBits, PageID(0)
		next := func(row int) int { return t.links.IndexBetween(row, low, low+1<<traitBits-1) }
		for row := next(0); row >= 0; row = next(row + 1) {
			for t.linkEnds.At(int(from)) <= row {
				from++
			}
			if !yield(from, row-t.firstLink(from)) {
				return
			}
		}
	}
}

// Unsettled yields each page with its links as they were appended. Until SettleEditorial, this is the one way to read
// their Passage. The slice is reused.
func (t *Table) Unsettled() iter.Seq2[*Page, []Link] {
	return func(yield func(*Page, []Link) bool) {
		var links []Link
		editorial := 0
		for page := range t.All() {
			links = links[:0]
			for _, link := range page.Links() {
				if link.Editorial {
					link.Passage = t.passages.At(editorial)
					editorial++
				}
				links = append(links, link)
			}
			if !yield(page, links) {
				return
			}
		}
	}
}

// SettleEditorial takes the editorial mark from the links that keep refuses, and forgets all passages.
func (t *Table) SettleEditorial(keep func(*Page, Link) bool) {
	for page, links := range t.Unsettled() {
		for place, link := range links {
			if link.Editorial && !keep(page, link) {
				link.Editorial = false
				t.links.Set(t.firstLink(page.ID)+place, packLink(link))
			}
		}
	}
	t.passages = column.Ints[Passage]{}
}

// LinkCount returns how many links of any kind the page has.
func (p *Page) LinkCount() int { return p.table.firstLink(p.ID+1) - p.table.firstLink(p.ID) }

// Link returns the link at that place among the page's links, which must be less than LinkCount.
func (p *Page) Link(i int) Link { return p.table.link(p.table.firstLink(p.ID) + i) }

// Links yields the page's links and their places, which are the same as in its Document.
func (p *Page) Links() iter.Seq2[int, Link] {
	return func(yield func(int, Link) bool) {
		first, end := p.table.firstLink(p.ID), p.table.linkEnds.At(int(p.ID))
		var buffer [32]packedLink
		for row := first; row < end; row += len(buffer) {
			links := buffer[:min(end-row, len(buffer))]
			p.table.links.Read(row, links)
			for i, link := range links {
				if !yield(row-first+i, link.unpack()) {
					return
				}
			}
		}
	}
}

// LinkList returns a copy of the page's links.
func (p *Page) LinkList() []Link {
	links := slices.Grow([]Link(nil), p.LinkCount())
	for _, link := range p.Links() {
		links = append(links, link)
	}
	return links
}

// InGraph reports whether the page is a node of the link graph. Outside it, all its other measures are zero.
func (p *Page) InGraph() bool { return p.Node() != NoNode }

// Depth returns the fewest clicks from a start page, and whether there is a path.
func (p *Page) Depth() (int, bool) {
	distance := p.Distance()
	return max(distance, 0), distance != NoDepth
}

// packedLink is a link's target above the bits of its trait, without the Passage.
type packedLink int64

const traitBits = 32 - passageBits

// traits holds TraitOf each value of those bits, since a look-up is faster than unpacking.
var traits = func() (all [1 << traitBits]Trait) {
	for bits := range all {
		all[bits] = TraitOf(uint32(bits))
	}
	return all
}()

func packLink(link Link) packedLink {
	return packedLink(link.To)<<traitBits | packedLink(link.Bits()&(1<<traitBits-1))
}

func (l packedLink) to() PageID   { return PageID(l >> traitBits) }
func (l packedLink) unpack() Link { return Link{l.to(), traits[l&(1<<traitBits-1)]} }
