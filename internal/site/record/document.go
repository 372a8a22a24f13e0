package record

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unsafe"

	"github.com/klauspost/compress/zstd"

	"sitegraph/internal/site"
)

// maxDocument bounds what damaged bytes can expand to. The largest page gives a small part of it.
const maxDocument = 1 << 30

var (
	compressor = must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20),
		zstd.WithLowerEncoderMem(true)))
	decompressor = must(zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxDocument), zstd.WithDecoderConcurrency(0)))

	documentBuffers = sync.Pool{New: func() any { return new(documentBuffer) }}
)

// documentRecord is the stored form of a site.Document, inside one zstd frame. The long lists are rows of
// varints, which are several times smaller and quicker than CBOR; Strings holds their strings back to back.
// A row can gain flags, but a new value needs a list of its own under a new key.
//
// It is written from a string and byte slices, and read as views.
type documentRecord[Text, Bytes any] struct {
	Text     Text         `cbor:"1,keyasint,omitempty"`
	Blocks   Bytes        `cbor:"2,keyasint,omitempty"`
	Links    Bytes        `cbor:"3,keyasint,omitempty"`
	IDs      Bytes        `cbor:"4,keyasint,omitempty"`
	Headings Bytes        `cbor:"5,keyasint,omitempty"`
	Strings  Bytes        `cbor:"6,keyasint,omitempty"`
	Markup   *site.Markup `cbor:"7,keyasint,omitempty"`
	Barred   Bytes        `cbor:"8,keyasint,omitempty"`
}

// view is a CBOR text or byte string that stays in the bytes that it was decoded from. A pass over a million documents
// would otherwise copy gigabytes for the garbage collector.
type view []byte

// UnmarshalCBOR cuts off the item's head, whose low bits say how many more bytes its length takes (RFC 8949, 3).
// The decoder has checked that the item is well formed.
func (v *view) UnmarshalCBOR(item []byte) error {
	const byteString, textString, oneByte, eightBytes = 2, 3, 24, 27
	kind, size := item[0]>>5, item[0]&31
	if kind != byteString && kind != textString || size > eightBytes {
		return errors.New("a string was expected")
	}
	if *v = item[1:]; size >= oneByte {
		*v = (*v)[1<<(size-oneByte):]
	}
	return nil
}

// documentBuffer is the scratch space of one PackDocument.
type documentBuffer struct {
	rows   rowWriter
	plain  bytes.Buffer
	packed []byte
}

var documentEncoder = must(encoder.EncOptions().UserBufferEncMode())

// PackDocument returns the bytes of a document.
func PackDocument(doc *site.Document) []byte {
	buffer := documentBuffers.Get().(*documentBuffer)
	defer documentBuffers.Put(buffer)

	w := &buffer.rows
	w.numbers, w.strings = w.numbers[:0], w.strings[:0]
	stored := documentRecord[string, []byte]{Text: doc.Text, Markup: &doc.Markup}
	stored.Blocks = writeRows(w, doc.Blocks, writeBlock)
	stored.Links = writeRows(w, doc.Links, writeLink)
	stored.IDs = writeRows(w, doc.IDs, func(w *rowWriter, id *string) { w.text(*id) })
	stored.Headings = writeRows(w, doc.Headings, writeHeading)
	stored.Barred = writeRows(w, doc.Barred, func(w *rowWriter, s *site.Span) { w.span(s.Start, s.End) })
	stored.Strings = w.strings

	buffer.plain.Reset()
	if err := documentEncoder.MarshalToBuffer(&stored, &buffer.plain); err != nil {
		panic(err) // only a type that CBOR can't hold fails
	}
	buffer.packed = compressor.EncodeAll(buffer.plain.Bytes(), buffer.packed[:0])
	return bytes.Clone(buffer.packed)
}

// UnpackDocument reads what PackDocument wrote. No bytes are an empty document. Every offset in the result
// lies within its text.
func UnpackDocument(data []byte) (*site.Document, error) {
	var u Unpacker
	document, err := u.Unpack(data)
	if err != nil {
		return nil, err
	}
	u.plain = nil // The document points into u, and would keep these bytes in memory.
	document.Text = strings.Clone(document.Text)
	return document, nil
}

// An Unpacker reads one document after another into the same memory. It is for one goroutine.
type Unpacker struct {
	plain    []byte
	document site.Document
}

// Unpack is like UnpackDocument, but the next call overwrites the document, its lists and its Text. Its other strings
// stay valid.
func (u *Unpacker) Unpack(data []byte) (_ *site.Document, err error) {
	if len(data) == 0 {
		return &site.Document{}, nil
	}
	if u.plain, err = decompressor.DecodeAll(data, u.plain[:0]); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if err := decodeDocument(u.plain, &u.document); err != nil {
		return nil, err
	}
	return &u.document, nil
}

// decodeDocument overwrites a document, and reuses the memory of its lists. Its Text is a part of plain.
func decodeDocument(plain []byte, doc *site.Document) error {
	doc.Markup = site.Markup{}
	stored := documentRecord[view, view]{Markup: &doc.Markup}
	if err := decoder.Unmarshal(plain, &stored); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	r := &rowReader{strings: string(stored.Strings), textLength: len(stored.Text)}
	doc.Text = unsafe.String(unsafe.SliceData(stored.Text), len(stored.Text))
	doc.Blocks = readRows(r, stored.Blocks, doc.Blocks, readBlock)
	doc.Links = readRows(r, stored.Links, doc.Links, readLink)
	doc.IDs = readRows(r, stored.IDs, doc.IDs, func(r *rowReader, id *string) { *id = r.text() })
	doc.Headings = readRows(r, stored.Headings, doc.Headings, readHeading)
	doc.Barred = readRows(r, stored.Barred, doc.Barred, func(r *rowReader, s *site.Span) { s.Start, s.End = r.span() })
	if r.damaged {
		return ErrDamaged
	}
	return nil
}

// The flags of a block, above three bits of region and three of heading level. Its kind and part come above them.
const (
	blockMain = 1 << (6 + iota)
	blockCode
	blockControl
)

func writeBlock(w *rowWriter, b *site.Block) {
	w.number(b.Start - w.offset)
	w.offset = b.Start
	w.number(int(b.Region) | int(b.Heading)<<3 | int(b.Kind)<<9 | int(b.Part)<<12 |
		bitIf(b.Main, blockMain) | bitIf(b.Code, blockCode) | bitIf(b.Control, blockControl))
}

func readBlock(r *rowReader, b *site.Block) {
	r.offset += r.number(r.textLength - r.offset)
	bits := r.flags()
	*b = site.Block{
		Start: r.offset, Region: site.Region(bits & 7), Heading: uint8(bits >> 3 & 7),
		Main: bits&blockMain != 0, Code: bits&blockCode != 0, Control: bits&blockControl != 0,
		Kind: site.BlockKind(bits >> 9 & 7), Part: site.Part(bits >> 12 & 3),
	}
}

// linkStrings lists a link's strings in their stored order. Most are empty, so its row starts with a bit for each.
func linkStrings(l *site.LinkDetail) [4]*string {
	return [...]*string{&l.Label, &l.Fragment, &l.Rel, &l.Hreflang}
}

func writeLink(w *rowWriter, l *site.LinkDetail) {
	texts := linkStrings(l)
	bits := int(l.Flags) << len(texts)
	for i, text := range texts {
		bits |= bitIf(*text != "", 1<<i)
	}
	w.number(bits)
	w.span(l.Start, l.End)
	for _, text := range texts {
		if *text != "" {
			w.text(*text)
		}
	}
}

func readLink(r *rowReader, l *site.LinkDetail) {
	texts, bits := linkStrings(l), r.flags()
	l.Flags = site.LinkFlags(bits >> len(texts))
	l.Start, l.End = r.span()
	for i, text := range texts {
		if bits&(1<<i) != 0 {
			*text = r.text()
		}
	}
}

func writeHeading(w *rowWriter, h *site.Heading) {
	w.number(int(h.Level))
	w.span(h.Start, h.End)
	w.text(h.Label)
}

func readHeading(r *rowReader, h *site.Heading) {
	h.Level = uint8(r.number(6))
	h.Start, h.End = r.span()
	h.Label = r.text()
}

func bitIf(set bool, bit int) int {
	if set {
		return bit
	}
	return 0
}
