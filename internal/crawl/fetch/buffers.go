package fetch

import (
	"io"
	"math/bits"
	"sync"
)

// The sizes of the pooled buffers are the powers of two between these.
const (
	leastBufferBits = 13
	mostBufferBits  = 20
)

// buffers holds the bodies of parsed pages, since a crawl would otherwise allocate every byte that it reads. There is
// a pool for each size: in a single one, every buffer would in time grow as large as the site's largest pages.
var buffers [mostBufferBits + 1]sync.Pool

// newBuffer returns an empty buffer with room for at least that many bytes.
func newBuffer(size int) []byte {
	class := max(bits.Len(uint(size-1)), leastBufferBits)
	if class > mostBufferBits {
		return make([]byte, 0, size)
	}
	if used, ok := buffers[class].Get().(*[]byte); ok {
		return (*used)[:0]
	}
	return make([]byte, 0, 1<<class)
}

// recycle takes a body that nothing refers to any more.
func recycle(body []byte) {
	if class := bits.Len(uint(cap(body))) - 1; leastBufferBits <= class && class <= mostBufferBits {
		buffers[class].Put(&body)
	}
}

// readAll reads up to limit bytes. After an error it still returns what it has read.
func readAll(body io.Reader, expected, limit int) ([]byte, error) {
	buffer := newBuffer(expected + 1) // the read that finds the end needs room too
	for {
		if len(buffer) == cap(buffer) {
			larger := append(newBuffer(min(2*len(buffer), limit+1)), buffer...)
			recycle(buffer)
			buffer = larger
		}
		n, err := body.Read(buffer[len(buffer):cap(buffer)])
		switch buffer = buffer[:len(buffer)+n]; {
		case len(buffer) > limit:
			return buffer[:limit], errTooLarge
		case err == io.EOF: // a wrapped EOF is a connection that broke
			return buffer, nil
		case err != nil:
			return buffer, err
		}
	}
}
