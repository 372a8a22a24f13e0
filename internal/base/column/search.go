package column

import (
	"encoding/binary"
	"runtime"
)

// IndexBetween returns the first row, from that one on, whose value is from low to high, or -1. It looks only at the rows
// that are stored, and is several times as fast as a loop over At.
func (c *Ints[T]) IndexBetween(row int, low, high T) int {
	data, width, unused := c.data, c.width(), (56-8*c.extra)&63
	least, span, start := uint64(low), uint64(high-low), row*c.width()
	for ; start+8 <= len(data); start += width {
		if uint64(int64(binary.LittleEndian.Uint64(data[start:]))<<unused>>unused)-least <= span {
			break
		}
	}
	runtime.KeepAlive(c.file)
	for row = start / width; row < c.len(); row++ { // This also reads the last rows, which have no eight bytes after them.
		if value := c.At(row); low <= value && value <= high {
			return row
		}
	}
	return -1
}
