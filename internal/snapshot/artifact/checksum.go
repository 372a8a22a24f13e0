package artifact

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
)

// A file's checksum is the CRC of its name and of the CRCs of its parts, so that all cores can verify a large file.
const (
	checksumSize = crc32.Size
	partSize     = bufferSize
)

// checksum is a writer that sums each part of what it is given.
type checksum struct {
	parts []uint32
	size  int64
}

func (c *checksum) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		filled := int(c.size % partSize)
		if filled == 0 {
			c.parts = append(c.parts, 0)
		}
		n, last := min(len(rest), partSize-filled), &c.parts[len(c.parts)-1]
		*last = crc32.Update(*last, crc32.IEEETable, rest[:n])
		rest, c.size = rest[n:], c.size+int64(n)
	}
	return len(data), nil
}

func combine(name string, parts []uint32) []byte {
	data := []byte(name)
	for _, part := range parts {
		data = binary.LittleEndian.AppendUint32(data, part)
	}
	return binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
}

// isSound reports whether the first size bytes of a file are followed by their checksum.
func isSound(file io.ReaderAt, name string, size int64) bool {
	stored := make([]byte, checksumSize)
	if n, _ := file.ReadAt(stored, size); n < checksumSize {
		return false
	}
	parts := make([]uint32, (size+partSize-1)/partSize)
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range min(runtime.GOMAXPROCS(0), len(parts)) {
		workers.Go(func() {
			buffer := make([]byte, min(partSize, size))
			for i := taken.Add(1) - 1; i < int64(len(parts)); i = taken.Add(1) - 1 {
				n, _ := file.ReadAt(buffer[:min(partSize, size-i*partSize)], i*partSize) // A short read spoils the sum.
				parts[i] = crc32.ChecksumIEEE(buffer[:n])
			}
		})
	}
	workers.Wait()
	return bytes.Equal(stored, combine(name, parts))
}
