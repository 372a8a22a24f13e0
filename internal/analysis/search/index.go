package search

import (
	"context"
	"io"
	"runtime"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// index holds the words of a snapshot's live pages, which it numbers in URL order.
type index struct {
	segments   []segment
	ids        []site.PageID
	meanLength [fieldCount]float64 // among the pages that have the field
}

// open returns a snapshot's index. Its file is the IDs of the pages, and then the segments.
func open(ctx context.Context, s *snapshot.Snapshot) (*index, error) {
	const bytesPerCore = 64 << 20 // for the segment that it is making
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[*index]{
		Name: "search index", Version: 3, Cost: s.Bytes(20) + min(s.Bytes(2000), bytesPerCore*int64(runtime.GOMAXPROCS(0))),
		Size:   func(x *index) int64 { return 4 * int64(len(x.ids)) },
		Stream: func(ctx context.Context, w io.Writer) error { return build(ctx, s, w) },
		Read:   readIndex,
	})
}

// Prepare builds a snapshot's index, if it has none.
func Prepare(ctx context.Context, s *snapshot.Snapshot) error {
	_, err := open(ctx, s)
	return err
}

func readIndex(file *io.SectionReader) (_ *index, err error) {
	x := new(index)
	if err := artifact.ReadArray(file, &x.ids); err != nil {
		return nil, err
	}
	if x.segments, err = openSegments(file); err != nil {
		return nil, err
	}
	var r reader
	var having [fieldCount]float64
	for _, s := range x.segments {
		layouts := r.layouts(s)
		for page := range s.pages {
			l := layouts.of(page)
			for field := range fieldCount {
				x.meanLength[field] += float64(l.length(field))
				having[field] += float64(min(1, l.length(field)))
			}
		}
	}
	for field := range fieldCount {
		x.meanLength[field] = max(1, x.meanLength[field]/max(1, having[field]))
	}
	return x, r.err
}

// A session is one search's use of an index.
type session struct {
	*index
	reader
}

// pagesWith counts the pages that have a word.
func (x *session) pagesWith(word key) int {
	return lo.SumBy(x.segments, func(s segment) int { return x.list(s, word).left })
}

// countLinks sets, for each page, how many links to it say one of those words or names.
func (x *session) countLinks(links []int32, keys []key) {
	clear(links)
	for _, s := range x.segments {
		for _, k := range keys {
			x.list(s, anchorKey(k)).addLinks(links)
		}
	}
}

// match is a page that has what a query asks for.
type match struct {
	page   int
	layout layout
	places [][]int // of each word
	named  []int   // where a name is the whole query
}

// eachMatch visits the pages that match, in order. A match is valid until visit returns.
func (x *session) eachMatch(ctx context.Context, q *parsedQuery, visit func(*match)) error {
	m, cursors, first := &match{places: make([][]int, len(q.words))}, make([]cursor, len(q.words)), 0
	var names []cursor
	for _, s := range x.segments {
		for i, word := range q.words {
			cursors[i] = x.list(s, word)
		}
		var layouts layouts // These and the names are read only for a segment that has a match.
		for page := common(cursors, 0); page >= 0 && ctx.Err() == nil; page = common(cursors, page+1) {
			for i := range cursors {
				m.places[i] = cursors[i].places(m.places[i][:0], page)
			}
			if q.hasPhrases(m.places) {
				if layouts == nil {
					layouts, names = x.layouts(s), lo.Map(q.names, func(name key, _ int) cursor { return x.list(s, name) })
				}
				m.page, m.layout, m.named = first+page, layouts.of(page), m.named[:0]
				for i := range names {
					m.named = names[i].places(m.named, page)
				}
				visit(m)
			}
		}
		first += s.pages
	}
	return ctx.Err()
}

// common returns the first page, from that one on, which all the lists have, or -1.
func common(cursors []cursor, page int) int {
	for i, agreed := 0, 0; agreed < len(cursors); i = (i + 1) % len(cursors) {
		if !cursors[i].seek(page) {
			return -1
		}
		if cursors[i].page > page {
			page, agreed = cursors[i].page, 0
		}
		agreed++
	}
	return page
}
