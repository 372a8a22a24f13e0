package artifact

import (
	"bufio"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"sitegraph/internal/site"
)

const bufferSize = 256 << 10

// UserFolder returns the folder for artifacts in the user's cache, or "" if the user has none.
// XDG_CACHE_HOME moves it on every system.
func UserFolder() string {
	base := os.Getenv("XDG_CACHE_HOME")
	if !filepath.IsAbs(base) {
		var err error
		if base, err = os.UserCacheDir(); err != nil {
			return ""
		}
	}
	return filepath.Join(base, "sitegraph")
}

// folder holds a file for each artifact: what its Write wrote, and then a checksum of the file's name and those
// bytes. A file is never changed once it has its name, so that processes can share the folder and map its files.
type folder struct {
	dir   string // empty to keep no files
	limit int64

	mu      sync.Mutex
	tidied  map[string]bool // the commits for which this process has listed the folder
	written int64           // bytes, since it was last listed
}

var errNoFile = errors.New("no sound file")

// fileName hashes the crawl's key, which comes from a database that anyone may have written, so that it can't be a path.
func fileName(crawl site.Crawl, k key, version int) string {
	format := strconv.Itoa(version)
	if version == 0 {
		format = executable()
	}
	identity := fmt.Sprintf("%q %q %q %q", Commit(crawl), k.name, format, k.params)
	return fmt.Sprintf("%s-%d-%s", digest(crawl.Key), crawl.Revision, digest(identity))
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:10])
}

// executable tells programs apart by their files, since those from a working tree share a version.
var executable = sync.OnceValue(func() string {
	path, _ := os.Executable()
	if file, err := os.Stat(path); err == nil {
		return fmt.Sprint(file.Size(), file.ModTime().UnixNano())
	}
	return rand.Text()
})

// read verifies a file, and decodes it. With keepOpen, the file is closed only once the reader is unreachable.
func (f *folder) read(name string, keepOpen bool, decode func(*io.SectionReader) error) (err error) {
	if f.dir == "" {
		return errNoFile
	}
	in, err := os.Open(filepath.Join(f.dir, name))
	if err != nil {
		return err
	}
	defer func() {
		if err != nil || !keepOpen {
			_ = in.Close()
		}
	}()
	info, err := in.Stat()
	if err != nil {
		return err
	}
	size := info.Size() - checksumSize
	if !isSound(in, name, size) {
		return errNoFile
	}
	// The time marks the file as used. It is set seldom, since a process that has mapped the file takes it for a change.
	if time.Since(info.ModTime()) > time.Hour {
		_ = os.Chtimes(in.Name(), time.Time{}, time.Now()) // a read-only folder still serves
	}
	return decode(io.NewSectionReader(in, 0, size))
}

// write returns the size of what it wrote. It doesn't sync, since the checksum catches a file that a power cut tore.
func (f *folder) write(name string, encode func(io.Writer) error) (int64, error) {
	if f.dir == "" {
		return 0, errNoFile
	}
	if err := os.MkdirAll(f.dir, 0o700); err != nil {
		return 0, err
	}
	temp, err := os.CreateTemp(f.dir, name+".*")
	if err != nil {
		return 0, err
	}
	defer os.Remove(temp.Name())
	sum := new(checksum)
	out := bufio.NewWriterSize(io.MultiWriter(temp, sum), bufferSize)
	err = errors.Join(encode(out), out.Flush())
	_, sumErr := temp.Write(combine(name, sum.parts))
	if err := errors.Join(err, sumErr, temp.Close()); err != nil {
		return 0, err
	}
	return sum.size, os.Rename(temp.Name(), filepath.Join(f.dir, name))
}

// remove leaves a file that can't be removed to the next tidying.
func (f *folder) remove(name string) { _ = os.Remove(filepath.Join(f.dir, name)) }
