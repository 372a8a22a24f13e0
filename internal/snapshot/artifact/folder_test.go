package artifact

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sitegraph/internal/site"
)

func TestOtherCrawlsDoNotPushOutTheOneInUse(t *testing.T) {
	dir := t.TempDir()
	open := func(crawl site.Crawl) *Set {
		store := newStore(dir)
		store.folder.limit = 1
		return store.Of(crawl)
	}
	for i := range largestFiles + 2 {
		expect(t, open(shop), text(fmt.Sprint(i), "data"), "data")
	}
	for i := range largestFiles + 2 {
		expect(t, open(shop), text(fmt.Sprint(i), "anew"), "data")
	}
	expect(t, open(blog), text("a", "data"), "data")
	if files := open(blog).store.folder.files(); len(files) != largestFiles+1 {
		t.Errorf("%d files are left, once another crawl is in use", len(files))
	}
}

func TestTheFolderIsListedOnceForACommit(t *testing.T) {
	store := newStore(t.TempDir())
	expect(t, store.Of(shop), text("a", "data"), "data")
	outdated := filepath.Join(store.folder.dir, digest(shop.Key)+"-1-"+digest("any"))
	if err := os.WriteFile(outdated, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	expect(t, store.Of(shop), text("b", "data"), "data")
	if _, err := os.Stat(outdated); err != nil {
		t.Fatal("a second small file had the folder tidied: ", err)
	}
	store.folder.limit = 1
	expect(t, store.Of(shop), text("c", "data"), "data")
	if _, err := os.Stat(outdated); err == nil {
		t.Error("a file that is large for the limit did not have the folder tidied")
	}
}

func TestTheChecksumCoversEveryPartOfALargeFile(t *testing.T) {
	data, sum := bytes.Repeat([]byte("0123456"), partSize/2), new(checksum)
	_, _ = sum.Write(data[:100])
	_, _ = sum.Write(data[100:])
	size := int64(len(data))
	data = append(data, combine("name", sum.parts)...)
	if !isSound(bytes.NewReader(data), "name", size) || isSound(bytes.NewReader(data), "other", size) {
		t.Fatal("the file is sound under its own name alone")
	}
	for _, at := range []int64{0, partSize - 1, partSize, 3 * partSize, size - 1} {
		flipped := bytes.Clone(data)
		if flipped[at] ^= 1; isSound(bytes.NewReader(flipped), "name", size) {
			t.Errorf("a change at %d went unnoticed", at)
		}
	}
}

// streamed describes an artifact that stays in its file.
func streamed(write func(io.Writer) error) Spec[*io.SectionReader] {
	return Spec[*io.SectionReader]{
		Name: "stream", Version: 1, Size: func(*io.SectionReader) int64 { return 0 },
		Stream: func(_ context.Context, w io.Writer) error { return write(w) },
		Read:   func(r *io.SectionReader) (*io.SectionReader, error) { return r, nil },
	}
}

func TestAStreamedArtifactIsInMemoryOnlyWithoutAFile(t *testing.T) {
	want, running := strings.Repeat("x", 1000), shop
	running.State = site.CrawlRunning
	outdated := NewStore(t.TempDir(), func(context.Context, site.Crawl) bool { return false })
	for name, c := range map[string]struct {
		set   *Set
		files int
	}{
		"a folder": {newStore(t.TempDir()).Of(shop), 1}, "no folder": {newStore("").Of(shop), 0},
		"a running crawl": {newStore(t.TempDir()).Of(running), 0}, "a crawl that changed": {outdated.Of(shop), 0},
	} {
		r, err := Get(t.Context(), c.set, streamed(func(w io.Writer) error {
			_, err := io.WriteString(w, want)
			return err
		}))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got, _ := io.ReadAll(r)
		if files, held := len(c.set.store.folder.files()), c.set.size(); string(got) != want || files != c.files || held >= 1000 == (files > 0) {
			t.Errorf("%s gives %d bytes in %d files, and holds %d", name, len(got), files, held)
		}
	}
}

func TestAFailedStreamLeavesNoFileAndIsNotRepeated(t *testing.T) {
	store, broken, tries := newStore(t.TempDir()), errors.New("broken"), 0
	_, err := Get(t.Context(), store.Of(shop), streamed(func(io.Writer) error {
		tries++
		return broken
	}))
	if !errors.Is(err, broken) || tries != 1 || len(store.folder.files()) > 0 {
		t.Errorf("%d tries gave %v and the files %v", tries, err, store.folder.files())
	}
}
