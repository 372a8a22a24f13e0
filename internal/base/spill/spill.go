// Package spill keeps records in temporary files, for work whose input may not fit in memory.
package spill

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
)

const (
	writeBuffer = 256 << 10
	readBuffer  = 16 << 10 // small, since a Sorter has a reader for each of its runs
)

// File is a list of records in a temporary file. A record is a number, the length of its bytes, and those bytes.
type File struct {
	file     *os.File
	unlinked bool
	writer   *bufio.Writer
	size     int64
}

// Create returns an empty File, which must be closed. Its name is removed at once, so that even a process which is
// killed leaves nothing behind. Windows doesn't allow that, so there it is removed by Close.
func Create() (*File, error) {
	file, err := os.CreateTemp("", "sitegraph-spill-")
	if err != nil {
		return nil, explain(err)
	}
	unlinked := os.Remove(file.Name()) == nil
	return &File{file: file, unlinked: unlinked, writer: bufio.NewWriterSize(file, writeBuffer)}, nil
}

// Close discards the records.
func (f *File) Close() {
	_ = f.file.Close() // Nothing in it is needed any more.
	if !f.unlinked {
		_ = os.Remove(f.file.Name())
	}
}

// Add appends a record.
func (f *File) Add(key uint32, value []byte) error {
	head := binary.AppendUvarint(f.writer.AvailableBuffer(), uint64(key))
	head = binary.AppendUvarint(head, uint64(len(value)))
	f.size += int64(len(head) + len(value))
	_, _ = f.writer.Write(head) // A bufio.Writer repeats its error at the next write.
	_, err := f.writer.Write(value)
	return explain(err)
}

// Each visits the records in the order in which they were added, until visit fails. A value is valid only during its call.
func (f *File) Each(visit func(key uint32, value []byte) error) error {
	c, err := f.cursor(0, f.size)
	for err == nil && !c.ended {
		if err = visit(c.key, c.value); err == nil {
			err = c.advance()
		}
	}
	return err
}

// cursor is at one record of a part of a File, or past the last.
type cursor struct {
	reader *bufio.Reader
	key    uint32
	value  []byte
	ended  bool
}

func (f *File) cursor(start, end int64) (*cursor, error) {
	if err := f.writer.Flush(); err != nil {
		return nil, explain(err)
	}
	c := &cursor{reader: bufio.NewReaderSize(io.NewSectionReader(f.file, start, end-start), readBuffer)}
	return c, c.advance()
}

func (c *cursor) advance() error {
	key, keyErr := binary.ReadUvarint(c.reader)
	if c.ended = errors.Is(keyErr, io.EOF); c.ended {
		return nil
	}
	length, lengthErr := binary.ReadUvarint(c.reader)
	if err := cmp.Or(keyErr, lengthErr); err != nil {
		return explain(err)
	}
	c.key, c.value = uint32(key), slices.Grow(c.value[:0], int(length))[:length]
	_, err := io.ReadFull(c.reader, c.value)
	return explain(err)
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("can't use a temporary file (%w); make room in %s, or name another folder in TMPDIR (TMP on Windows)",
		err, os.TempDir())
}
