// Package column holds the columns of a table in flat arrays, which are built in memory or mapped from a file.
//
// A column of numbers is an array of little-endian integers, as narrow as its largest value allows. A column of
// texts is an arena of bytes and an array of the offsets at which they end. Rows beyond the end of an array are
// zero, so a column that is never set takes no space. Nothing holds a pointer for each row, so the garbage collector
// has nothing to scan.
//
// No reference into a mapping ever leaves this package: numbers are returned by value, and texts are copied to the
// heap a block of rows at a time, on first use. A file is therefore unmapped safely once its columns are unreachable,
// whoever still holds a string from it.
//
// The zero value of each column is empty and ready for use. Columns may be read concurrently once they are built.
package column

import (
	"encoding/binary"
	"math"
	"math/bits"
	"runtime"
	"slices"

	"github.com/samber/lo"
)

// Column is a column of any type.
type Column interface{ arrays() []*array }

// Size returns how many bytes the columns take, in memory or in their file.
func Size(columns []Column) int64 {
	return lo.SumBy(arraysOf(columns), func(a *array) int64 { return int64(len(a.data)) })
}

func arraysOf(columns []Column) []*array {
	return lo.FlatMap(columns, func(c Column, _ int) []*array { return c.arrays() })
}

// Trim gives back the room that the columns have kept for more rows.
func Trim(columns []Column) {
	for _, a := range arraysOf(columns) {
		if cap(a.data)-len(a.data) > 1<<16 {
			a.data = slices.Clip(slices.Clone(a.data))
		}
	}
}

// array is a list of signed integers of 1 to 8 bytes each.
type array struct {
	data  []byte
	extra uint8    // each takes 1+extra bytes
	file  *Mapping // keeps data mapped; nil if data is on the heap
}

func (a *array) arrays() []*array { return []*array{a} }

func (a *array) width() int { return int(a.extra) + 1 }

func (a *array) len() int { return len(a.data) / a.width() }

// at reads eight bytes whatever the width, and shifts out those of the following rows.
func (a *array) at(i int) (n int64) {
	if start := i * a.width(); start+8 <= len(a.data) {
		n = int64(binary.LittleEndian.Uint64(a.data[start:]))
	} else if start < len(a.data) {
		var last [8]byte
		copy(last[:], a.data[start:])
		n = int64(binary.LittleEndian.Uint64(last[:]))
	}
	runtime.KeepAlive(a.file)
	unused := (56 - 8*a.extra) & 63
	return n << unused >> unused
}

func (a *array) set(i int, n int64) {
	if n != 0 || i*a.width() < len(a.data) {
		a.store(i, n)
	}
}

func (a *array) store(i int, n int64) {
	if extra := uint8(bits.Len64(uint64(n^n>>63)) / 8); extra > a.extra {
		a.widen(extra)
	}
	start, width := i*a.width(), a.width()
	if missing := start + width - len(a.data); missing > 0 {
		a.data = slices.Grow(a.data, missing)[:start+width] // Nothing is ever cut off, so the room at the end is zero.
	}
	if start+8 <= cap(a.data) {
		word, mask := a.data[start:start+8], uint64(math.MaxUint64)>>((56-8*a.extra)&63)
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)&^mask|uint64(n)&mask)
		return
	}
	for b := range width {
		a.data[start+b] = byte(n >> (8 * b))
	}
}

func (a *array) widen(extra uint8) {
	wider := array{data: make([]byte, 0, a.len()*(int(extra)+1)), extra: extra}
	for i := range a.len() {
		wider.store(i, a.at(i))
	}
	*a = wider
}

// Ints is a column of integers.
type Ints[T ~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32] struct{ array }

// At returns a row's value.
func (c *Ints[T]) At(row int) T { return T(c.at(row)) }

// Read fills values from the rows that begin at first. It is several times faster than At for each.
func (c *Ints[T]) Read(first int, values []T) {
	width, unused := c.width(), (56-8*c.extra)&63
	if (first+len(values))*width+8 > len(c.data) {
		for i := range values {
			values[i] = c.At(first + i)
		}
		return
	}
	data := c.data[first*width:]
	for i := range values {
		values[i] = T(int64(binary.LittleEndian.Uint64(data[i*width:])) << unused >> unused)
	}
	runtime.KeepAlive(c.file)
}

// Set changes a row's value.
func (c *Ints[T]) Set(row int, value T) { c.set(row, int64(value)) }

// Append adds a row at the end. A column that is built this way is a list, which Len counts.
func (c *Ints[T]) Append(value T) { c.store(c.len(), int64(value)) }

// Len returns how many rows were appended.
func (c *Ints[T]) Len() int { return c.len() }

// Floats is a column of floating-point numbers.
type Floats struct{ array }

// At returns a row's value.
func (c *Floats) At(row int) float64 { return math.Float64frombits(uint64(c.at(row))) }

// Set changes a row's value.
func (c *Floats) Set(row int, value float64) { c.set(row, int64(math.Float64bits(value))) }

// Bools is a column of truth values.
type Bools struct{ array }

// At returns a row's value.
func (c *Bools) At(row int) bool { return c.at(row) != 0 }

// Set changes a row's value.
func (c *Bools) Set(row int, value bool) { c.set(row, lo.Ternary[int64](value, 1, 0)) }
