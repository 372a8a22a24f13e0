package search

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"sort"
)

// segment is the index of a run of live pages. It stays in its file, and a search reads only the lists of its words:
//
//	its size, its number of pages, its number of keys    uint32 each
//	for each page and field, the place where it ends     uint32
//	for each key in order, it and where its list starts  uint64, uint32
//	the lists                                            varints
//
// A list starts with its length. That of a word then has, for each page, the step to that page, the steps between
// the word's places in it, and a zero. That of an anchorKey has the step to each page that is linked, which may be
// any live page, and a number of links. Pages and places count from 1 in steps, so that no step is zero.
type segment struct {
	file        *io.SectionReader
	pages, keys int
}

const (
	headerSize = 12
	layoutSize = 4 * int(fieldCount)
	entrySize  = 12
)

var le = binary.LittleEndian

// layout holds the place at which each field of a page ends.
type layout [fieldCount]int

func (l *layout) start(field factor) int {
	if field == 0 {
		return 0
	}
	return l[field-1]
}

func (l *layout) length(field factor) int { return l[field] - l.start(field) }

func (l *layout) fieldAt(place int) factor {
	field := body
	for place < l.start(field) {
		field--
	}
	return field
}

// openSegments reads the header of each segment in the rest of a file.
func openSegments(file *io.SectionReader) (segments []segment, _ error) {
	at, err := file.Seek(0, io.SeekCurrent)
	for header := make([]byte, headerSize); at < file.Size() && err == nil; at += int64(le.Uint32(header)) {
		_, err = file.ReadAt(header, at)
		part := io.NewSectionReader(file, at, int64(le.Uint32(header)))
		segments = append(segments, segment{part, int(le.Uint32(header[4:])), int(le.Uint32(header[8:]))})
	}
	return segments, err
}

// A reader reads segments for one search. It keeps the first error, and after that finds nothing.
type reader struct{ err error }

func (r *reader) read(s segment, at, size int) []byte {
	data := make([]byte, size)
	if n, err := s.file.ReadAt(data, int64(at)); n < size && r.err == nil {
		r.err = fmt.Errorf("reading the search index: %w", err)
	}
	return data
}

// layouts holds those of a segment's pages.
type layouts []byte

func (r *reader) layouts(s segment) layouts { return r.read(s, headerSize, s.pages*layoutSize) }

func (all layouts) of(page int) (l layout) {
	for field := range l {
		l[field] = int(le.Uint32(all[page*layoutSize+4*field:]))
	}
	return l
}

// list returns a cursor before the first page of a key's list, which may be empty.
func (r *reader) list(s segment, k key) cursor {
	entries := headerSize + s.pages*layoutSize
	entry := func(i int) (_ key, start int) {
		if i == s.keys {
			return 0, int(s.file.Size())
		}
		data := r.read(s, entries+i*entrySize, entrySize)
		return le.Uint64(data), entries + s.keys*entrySize + int(le.Uint32(data[8:]))
	}
	i := sort.Search(s.keys, func(i int) bool {
		other, _ := entry(i)
		return other >= k
	})
	c := cursor{page: -1}
	if found, start := entry(i); i < s.keys && found == k {
		_, end := entry(i + 1)
		if c.data = r.read(s, start, max(0, end-start)); r.err == nil {
			c.left = c.number()
		}
	}
	return c
}

// cursor walks a list.
type cursor struct {
	data  []byte
	left  int // how many pages are still to come
	page  int
	steps []byte // to the word's places in that page
}

func (c *cursor) number() int {
	n, size := binary.Uvarint(c.data)
	c.data = c.data[size:]
	return int(n)
}

// seek moves on to that page or the next one that has the word, and reports whether there is one.
func (c *cursor) seek(page int) bool {
	for c.page < page && c.left > 0 {
		c.page, c.left = c.page+c.number(), c.left-1
		end := bytes.IndexByte(c.data, 0)
		c.steps, c.data = c.data[:end], c.data[end+1:]
	}
	return c.page >= page
}

// places appends the word's places in a page, which must not lie behind the cursor.
func (c *cursor) places(places []int, page int) []int {
	if !c.seek(page) || c.page != page {
		return places
	}
	for steps, place := (cursor{data: c.steps}), -1; len(steps.data) > 0; {
		place += steps.number()
		places = append(places, place)
	}
	return places
}

// addLinks adds the figures of an anchorKey's list to those of the live pages.
func (c cursor) addLinks(links []int32) {
	for range c.left {
		c.page += c.number()
		links[c.page] += int32(c.number())
	}
}

// pack returns the bytes of a segment, in the memory of old if they fit.
func pack(old []byte, layouts []layout, lists packedLists) []byte {
	s := slices.Grow(old[:0], headerSize+len(layouts)*layoutSize+len(lists.entries)*entrySize+len(lists.data))[:4]
	s = le.AppendUint32(le.AppendUint32(s, uint32(len(layouts))), uint32(len(lists.entries)))
	for _, l := range layouts {
		for _, end := range l {
			s = le.AppendUint32(s, uint32(end))
		}
	}
	for _, e := range lists.entries {
		s = le.AppendUint32(le.AppendUint64(s, e.key), e.start)
	}
	s = append(s, lists.data...)
	le.PutUint32(s, uint32(len(s)))
	return s
}
