package search

import (
	"cmp"
	"context"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// segmentPages gives the cores enough segments to share, and bounds the memory that making one takes.
func segmentPages(live int) int { return min(max(live/32+1, 64), 2048) }

// build reads each document once, and writes each segment as soon as it is made. Segments are never merged, so the
// time is linear in the text, and the memory does not grow with it.
func build(ctx context.Context, s *snapshot.Snapshot, w io.Writer) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	live := s.LivePages()
	if err := artifact.WriteArray(w, lo.Map(live, func(page *site.Page, _ int) site.PageID { return page.ID })); err != nil {
		return err
	}
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	targets, write := linkTargets(s, live), snapshot.InOrder(func(segment *[]byte) {
		if _, err := w.Write(*segment); err != nil {
			fail(err)
		}
		buffers.Put(segment)
	})
	err := s.ShareRuns(ctx, live, segmentPages(len(live)), func(runs iter.Seq2[int, snapshot.Run]) {
		b := &builder{targets: targets}
		for number, run := range runs {
			segment := buffers.Get().(*[]byte)
			*segment = b.segment(*segment, run)
			write(number, segment)
		}
	})
	return cmp.Or(context.Cause(ctx), err)
}

// linkTargets gives, by page ID, the number of the live page that a link to it ends on, or -1.
func linkTargets(s *snapshot.Snapshot, live []*site.Page) []int32 {
	numbers, targets := slices.Repeat([]int32{-1}, s.Len()), make([]int32, s.Len())
	for i, page := range live {
		numbers[page.ID] = int32(i)
	}
	for id := range site.PageID(s.Len()) {
		targets[id] = numbers[destination(s, s.At(id)).ID]
	}
	return targets
}

// destination returns where a page's redirects and canonicals end, with a fast path for pages that have neither.
func destination(s *snapshot.Snapshot, page *site.Page) *site.Page {
	if page.Indexable() {
		return page
	}
	return relevance.Destination(s, page)
}

// builder makes one segment after another.
type builder struct {
	tokenizer tokenizer
	targets   []int32

	layouts []layout
	log     postingLog

	// These are of the page at hand.
	links  []site.Link
	pieces [fieldCount][]string
	said   terms.Table[bool] // the text and target of each of its links
}

// segment returns the bytes of a run's segment, in the memory of old if they fit.
func (b *builder) segment(old []byte, documents snapshot.Run) []byte {
	b.tokenizer, b.layouts = tokenizer{}, b.layouts[:0]
	for page, document := range documents {
		b.links = b.links[:0]
		for _, link := range page.Links() {
			b.links = append(b.links, link)
		}
		b.pieces = texts(b.pieces, page, document, b.links)
		b.addFields(b.pieces)
		b.addAnchors(page, document)
	}
	return pack(old, b.layouts, b.log.drain())
}

func (b *builder) addFields(pieces [fieldCount][]string) {
	var ends layout
	place := 0
	for field := range fieldCount {
		for i, piece := range pieces[field] {
			end := b.addWords(piece, place)
			if end > place && (field <= headings || field == address && i == len(pieces[field])-1) {
				for _, name := range names(piece) {
					b.add(b.tokenizer.nameOf(name), place)
				}
			}
			place = end
		}
		ends[field] = place
	}
	b.layouts = append(b.layouts, ends)
}

// addWords indexes a piece of text, and returns the position of the next piece. It skips one position, so that no
// phrase spans two pieces.
func (b *builder) addWords(text string, start int) (next int) {
	next = start
	for word := range b.tokenizer.tokens(text) {
		if b.add(word.key, start+word.place); word.signed != 0 {
			b.add(word.signed, start+word.place)
		}
		next = start + word.place + 2
	}
	return next
}

func (b *builder) add(k key, place int) { b.log.add(posting{k, int32(len(b.layouts)), int32(place)}) }

// addAnchors indexes the text of a page's links under their targets. Repeats on the same page count once.
func (b *builder) addAnchors(page *site.Page, document *site.Document) {
	const longest = 200 // bytes; a link around a whole teaser names nothing
	const usualLinks = 256
	if b.said.Len() > usualLinks { // Clearing a large table for each page would be slow.
		b.said = terms.Table[bool]{}
	}
	b.said.Clear()
	for i := range document.Links {
		link, text, target := b.links[i], document.Anchor(i), b.targets[b.links[i].To]
		if link.Kind != site.Anchor || link.Nofollow || target < 0 || target == b.targets[page.ID] || len(text) > longest {
			continue
		}
		if _, isRepeat := b.said.Entry(terms.Join(terms.KeyOf(text), key(target))); isRepeat {
			continue
		}
		name := terms.EmptyKey
		for word := range b.tokenizer.tokens(text) {
			name = terms.Join(name, word.exact())
			b.addLink(word.exact(), target)
		}
		b.addLink(name, target)
	}
}

func (b *builder) addLink(said key, target int32) {
	b.log.add(posting{anchorKey(said), target, isLink})
}
