package record

import (
	"encoding/binary"
	"math"
	"slices"
)

// rowWriter writes lists as a count and then rows of varints.
type rowWriter struct {
	numbers, strings []byte
	offset           int // into the text, of the last row; the next is written as a step from it
}

func writeRows[T any](w *rowWriter, rows []T, write func(*rowWriter, *T)) []byte {
	if len(rows) == 0 {
		return nil
	}
	start := len(w.numbers)
	w.offset = 0
	w.number(len(rows))
	for i := range rows {
		write(w, &rows[i])
	}
	return w.numbers[start:]
}

func (w *rowWriter) number(n int) { w.numbers = binary.AppendUvarint(w.numbers, uint64(n)) }

func (w *rowWriter) text(s string) {
	w.number(len(s))
	w.strings = append(w.strings, s...)
}

func (w *rowWriter) span(start, end int) {
	w.numbers = binary.AppendVarint(w.numbers, int64(start-w.offset))
	w.number(end - start)
	w.offset = end
}

// rowReader reads what a rowWriter wrote. For a value that is missing or out of range it gives zero and sets damaged.
type rowReader struct {
	numbers            []byte
	strings            string
	offset, textLength int
	damaged            bool
}

// readRows returns the rows in the memory of old, if they fit.
func readRows[T any](r *rowReader, data []byte, old []T, read func(*rowReader, *T)) []T {
	if len(data) == 0 {
		return old[:0]
	}
	r.numbers, r.offset = data, 0
	count := r.number(len(data))
	rows := slices.Grow(old[:0], count)[:count]
	clear(rows)
	for i := range rows {
		read(r, &rows[i])
	}
	return rows
}

func (r *rowReader) number(most int) int {
	if rest := r.numbers; len(rest) > 0 && int(rest[0]) <= min(most, math.MaxInt8) { // Most numbers take one byte.
		r.numbers = rest[1:]
		return int(rest[0])
	}
	value, n := binary.Uvarint(r.numbers)
	if n <= 0 || value > uint64(most) {
		r.damaged = true
		return 0
	}
	r.numbers = r.numbers[n:]
	return int(value)
}

func (r *rowReader) flags() int { return r.number(math.MaxInt32) }

func (r *rowReader) text() string {
	text := r.strings[:r.number(len(r.strings))]
	r.strings = r.strings[len(text):]
	return text
}

func (r *rowReader) span() (start, end int) {
	step, n := binary.Varint(r.numbers)
	if n <= 0 || step < int64(-r.offset) || step > int64(r.textLength-r.offset) {
		r.damaged = true
		return 0, 0
	}
	r.numbers = r.numbers[n:]
	start = r.offset + int(step)
	r.offset = start + r.number(r.textLength-start)
	return start, r.offset
}
