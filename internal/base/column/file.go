package column

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"runtime"

	"github.com/edsrzf/mmap-go"
	"github.com/samber/lo"
)

// A file holds the number of arrays, an entry for each, and then the arrays back to back. It does not name its
// columns, so the reader must pass the same ones as the writer.
type entry struct {
	Size  int64
	Extra uint8
}

var errLayout = errors.New("the file does not hold those columns")

// Write writes the columns as a file for Map.
func Write(w io.Writer, columns []Column) error {
	arrays := arraysOf(columns)
	entries := lo.Map(arrays, func(a *array, _ int) entry { return entry{int64(len(a.data)), a.extra} })
	err := errors.Join(binary.Write(w, binary.LittleEndian, int64(len(entries))), binary.Write(w, binary.LittleEndian, entries))
	for i := 0; i < len(arrays) && err == nil; i++ {
		_, err = w.Write(arrays[i].data)
	}
	runtime.KeepAlive(columns)
	return err
}

// Mapping is a file that columns are mapped from. It is unmapped and closed once they are all unreachable.
type Mapping struct {
	file   *os.File
	mapped os.FileInfo
}

// Map makes the columns read-only views of a file that begins with what Write wrote. It checks the file's layout but
// reads none of its values, so the caller must have verified those by a checksum.
func Map(path string, columns []Column) (*Mapping, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	m := &Mapping{file: file}
	if err := m.attach(arraysOf(columns)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	for _, c := range columns {
		if texts, ok := c.(interface{ mapped() }); ok {
			texts.mapped()
		}
	}
	return m, nil
}

func (m *Mapping) attach(arrays []*array) (err error) {
	if m.mapped, err = m.file.Stat(); err != nil {
		return err
	}
	count, entries := int64(0), make([]entry, len(arrays))
	err = errors.Join(binary.Read(m.file, binary.LittleEndian, &count), binary.Read(m.file, binary.LittleEndian, entries))
	if err != nil || count != int64(len(entries)) {
		return errLayout
	}
	data, err := mmap.Map(m.file, mmap.RDONLY, 0)
	if err != nil {
		return err
	}
	file := m.file
	runtime.AddCleanup(m, func(data mmap.MMap) { _, _ = data.Unmap(), file.Close() }, data)
	rest := data[min(binary.Size(count)+binary.Size(entries), len(data)):]
	for i, e := range entries {
		if e.Size < 0 || e.Size > int64(len(rest)) {
			return errLayout
		}
		*arrays[i], rest = array{rest[:e.Size:e.Size], e.Extra, m}, rest[e.Size:]
	}
	return nil
}

// Changed reports whether another program has written to the file since it was mapped. Its columns must then not be
// read any more. Deleting the file, or renaming another to its name, is no change.
func (m *Mapping) Changed() bool {
	now, err := m.file.Stat()
	runtime.KeepAlive(m)
	return err != nil || now.Size() != m.mapped.Size() || !now.ModTime().Equal(m.mapped.ModTime())
}
