package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// store is a database, and the folder for its cache files.
type store struct{ db, cache string }

func storeIn(folder string) store {
	return store{filepath.Join(folder, "sitegraph.db"), filepath.Join(folder, "cache")}
}

func (b *bench) sitegraph(s store, args ...string) *exec.Cmd {
	cmd := b.command(b.binary, args...)
	cmd.Env = append(cmd.Env, "SITEGRAPH_DB="+s.db, "XDG_CACHE_HOME="+s.cache)
	return cmd
}

// wholeJob is a crawl, and the first answer that needs its ranks.
func (b *bench) wholeJob(s store, url string, flags ...string) cost {
	crawl := b.measure(b.sitegraph(s, append([]string{"crawl", url}, flags...)...))
	answer := b.measure(b.sitegraph(s, "pages", "--limit", "1"))
	return cost{Seconds: crawl.Seconds + answer.Seconds, MiB: max(crawl.MiB, answer.MiB)}
}

func (b *bench) livePages(s store) int {
	out, _ := b.output(b.sitegraph(s, "query", "{ crawl { summary { liveCount } } }"))
	var response struct {
		Data struct {
			Crawl struct{ Summary struct{ LiveCount int } }
		}
	}
	check(json.Unmarshal(out, &response))
	return response.Data.Crawl.Summary.LiveCount
}

// storedShop is a crawl of the made-up shop, which rows share.
type storedShop struct {
	store
	shop
	job cost
}

func (b *bench) shopFolder(pages int) string {
	return filepath.Join(b.keep, fmt.Sprint("shop-", pages))
}

// storedShop crawls a shop of that size, unless its crawl was kept.
func (b *bench) storedShop(pages int) storedShop {
	folder := b.shopFolder(pages)
	s, jobFile := storedShop{store: storeIn(folder), shop: shop{pages}}, filepath.Join(folder, "job.json")
	if kept, err := os.ReadFile(jobFile); err == nil {
		check(json.Unmarshal(kept, &s.job))
		b.measure(b.sitegraph(s.store, "pages", "--limit", "1")) // Another build may need other cache files.
		return s
	}
	log.Printf("crawling %s pages", count(pages))
	check(os.RemoveAll(folder))
	check(os.MkdirAll(s.cache, 0o755))
	server := s.serve(0)
	defer server.Close()
	s.job = b.wholeJob(s.store, server.URL)
	live := b.livePages(s.store)
	require(live == pages, "the crawl has %d pages of %d", live, pages)
	check(os.WriteFile(jobFile, must(json.Marshal(s.job)), 0o644))
	return s
}

// asCrawled returns the store with a cache of its own, so that no command profits from an index that another built.
func (b *bench) asCrawled(s store) store {
	cache := b.folder()
	check(b.command("cp", "--archive", "--link", s.cache+"/.", cache).Run())
	return store{s.db, cache}
}
