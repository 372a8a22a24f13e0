package engine

import (
	"hash/maphash"
	"iter"
	"unsafe"

	"sitegraph/internal/site"
)

// pages is the frontier's table of every URL that it knows, numbered in the order of their discovery.
//
// A crawl may know ten million, so nothing here has a pointer for each. Nodes stand in blocks that never move, their
// URLs and edges in arenas, and the index is an open-addressing hash table of page numbers. That takes about 105 bytes
// a page besides its URL and edges, and leaves the garbage collector nothing to scan.
type pages struct {
	blocks []*[nodeBlock]node
	known  int
	texts  arena[byte]
	edges  arena[edge]

	seed  maphash.Seed
	slots []slot // a power of two, at most three quarters full

	reasons       []string // the distinct ones, by their number in a node
	reasonNumbers map[string]int32
	figures       map[site.PageID]*site.Figures // only of the pages that have some
}

const nodeBlock = 256

// slot is an entry of the index. The hash lets most URLs be told apart without reading them.
type slot struct {
	hash uint32
	page site.PageID // plus one, so that zero is an empty slot
}

// noPage is the ID of no page.
const noPage site.PageID = -1

func newPages() pages {
	return pages{
		seed: maphash.MakeSeed(), slots: make([]slot, 1024), reasons: []string{""}, reasonNumbers: map[string]int32{"": 0},
		figures: map[site.PageID]*site.Figures{},
	}
}

func (p *pages) at(id site.PageID) *node { return &p.blocks[id/nodeBlock][id%nodeBlock] }

// all yields the pages in the order of their IDs.
func (p *pages) all() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for id := site.PageID(0); int(id) < p.known && yield(p.at(id)); {
			id++
		}
	}
}

// filter returns the pages that pass a test.
func (p *pages) filter(test func(*node) bool) (passed []*node) {
	for n := range p.all() {
		if test(n) {
			passed = append(passed, n)
		}
	}
	return passed
}

func (p *pages) url(n *node) string     { return p.text(n.url) }
func (p *pages) edgesOf(n *node) []edge { return p.edges.at(n.edges) }

func (p *pages) text(s stretch) string {
	text := p.texts.at(s)
	return unsafe.String(unsafe.SliceData(text), len(text)) // An arena never changes what it holds.
}

func (p *pages) keepText(text string) stretch {
	return p.texts.add(unsafe.Slice(unsafe.StringData(text), len(text)))
}

// leadsTo returns the target of a page's redirect or canonical, or nil.
func (p *pages) leadsTo(n *node) *node {
	if n.leadsTo == noPage {
		return nil
	}
	return p.at(n.leadsTo)
}

func (p *pages) hash(url string) uint32 { return uint32(maphash.String(p.seed, url)) }

// lookup returns the page with that URL, or nil.
func (p *pages) lookup(url string) *node {
	hash, mask := p.hash(url), uint32(len(p.slots)-1)
	for i := hash & mask; p.slots[i].page != 0; i = (i + 1) & mask {
		if s := p.slots[i]; s.hash == hash && p.url(p.at(s.page-1)) == url {
			return p.at(s.page - 1)
		}
	}
	return nil
}

// add makes a page of an entry, which must have the next ID and a new URL.
func (p *pages) add(e site.Entry) *node {
	if p.known%nodeBlock == 0 {
		p.blocks = append(p.blocks, new([nodeBlock]node))
	}
	if p.known++; 4*p.known > 3*len(p.slots) {
		p.growIndex()
	}
	p.index(slot{p.hash(e.URL), e.ID + 1})
	p.setFigures(e.ID, e.Figures)
	n := p.at(e.ID)
	*n = node{
		ID: e.ID, url: p.keepText(e.URL), lastmod: p.keepText(e.Lastmod), reason: p.reasonNumber(e.Reason),
		Internal: e.Internal, State: e.State, Cause: e.Cause, Sources: e.Sources, Recalled: e.Recalled,
		BlockedForGooglebot: e.BlockedForGooglebot, standing: unknown, parent: e.ID, leadsTo: noPage,
	}
	return n
}

// entry returns a page as the store keeps it.
func (p *pages) entry(n *node) site.Entry {
	return site.Entry{
		ID: n.ID, URL: p.url(n), Lastmod: p.text(n.lastmod), Reason: p.reasons[n.reason], Figures: p.figures[n.ID],
		Internal: n.Internal, State: n.State, Cause: n.Cause, Sources: n.Sources, Recalled: n.Recalled,
		BlockedForGooglebot: n.BlockedForGooglebot,
	}
}

func (p *pages) index(s slot) {
	mask := uint32(len(p.slots) - 1)
	i := s.hash & mask
	for p.slots[i].page != 0 {
		i = (i + 1) & mask
	}
	p.slots[i] = s
}

func (p *pages) growIndex() {
	old := p.slots
	p.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.page != 0 {
			p.index(s)
		}
	}
}

// why returns the reason for a page's state.
func (p *pages) why(n *node) verdict { return verdict{n.Cause, p.reasons[n.reason]} }

func (p *pages) reasonNumber(reason string) int32 {
	number, known := p.reasonNumbers[reason]
	if !known {
		number = int32(len(p.reasons))
		p.reasons, p.reasonNumbers[reason] = append(p.reasons, reason), number
	}
	return number
}

func (p *pages) setFigures(id site.PageID, figures *site.Figures) {
	if figures == nil {
		delete(p.figures, id)
	} else {
		p.figures[id] = figures
	}
}

// arena keeps many short lists back to back in large blocks. A list is never changed, moved or freed.
type arena[T any] struct{ blocks [][]T }

// stretch is the place of a list in its arena. The zero stretch is an empty list.
type stretch struct{ block, start, end uint32 }

// arenaBlock is how many items a block holds, unless one list needs more.
const arenaBlock = 1 << 16

func (a *arena[T]) add(list []T) stretch {
	if len(list) == 0 {
		return stretch{}
	}
	last := len(a.blocks) - 1
	if last < 0 || len(list) > cap(a.blocks[last])-len(a.blocks[last]) {
		a.blocks, last = append(a.blocks, make([]T, 0, max(arenaBlock, len(list)))), last+1
	}
	start := len(a.blocks[last])
	a.blocks[last] = append(a.blocks[last], list...)
	return stretch{uint32(last), uint32(start), uint32(start + len(list))}
}

func (a *arena[T]) at(s stretch) []T {
	if s.start == s.end {
		return nil
	}
	return a.blocks[s.block][s.start:s.end:s.end]
}
