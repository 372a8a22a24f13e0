package cli

import (
	"io"
	"testing"

	"sitegraph/internal/cache"
)

func TestDeleteRemovesTheCrawlsCache(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	s, a := shopSession(t), newApp(nil, io.Discard, io.Discard)
	snapshot, err := a.snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer a.close()
	cache.Save(snapshot.Crawl, "index", []byte("data"))
	_, before := cache.Load(snapshot.Crawl, "index")
	s.out("delete", "1")
	if _, after := cache.Load(snapshot.Crawl, "index"); !before || after {
		t.Errorf("cached before: %v, after: %v", before, after)
	}
}
