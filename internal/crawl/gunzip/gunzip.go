// Package gunzip reads gzip data as web servers send it.
package gunzip

import (
	"bufio"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Magic starts every gzip member.
const Magic = "\x1f\x8b"

// reader reads one gzip member after another. Unlike gzip.Reader, it ignores other bytes after the last member, such
// as a line break or a cache's comment.
type reader struct {
	member *gzip.Reader
	source *bufio.Reader
}

// members holds the decompressors of closed readers. A new one has a window and tables larger than most pages.
var members = sync.Pool{New: func() any { return new(gzip.Reader) }}

// NewReader returns the decompressed data. It fails if source does not start with a gzip header. Close it at most once.
func NewReader(source *bufio.Reader) (io.ReadCloser, error) {
	member := members.Get().(*gzip.Reader)
	if err := member.Reset(source); err != nil {
		return nil, err
	}
	member.Multistream(false)
	return reader{member, source}, nil
}

func (r reader) Close() error {
	members.Put(r.member)
	return nil
}

func (r reader) Read(p []byte) (int, error) {
	n, err := r.member.Read(p)
	if !errors.Is(err, io.EOF) {
		return n, err
	}
	if next, _ := r.source.Peek(len(Magic)); string(next) != Magic {
		return n, io.EOF // the data is whole, even if the connection broke after it
	}
	err = r.member.Reset(r.source)
	r.member.Multistream(false)
	return n, err
}
