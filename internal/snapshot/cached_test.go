package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"sitegraph/internal/base/column"
	"sitegraph/internal/site"
)

// scramble gives every field a random value, so that one which the cache leaves out is noticed. The values are
// few, so that neighbours often share one.
func scramble(random *rand.Rand, v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			scramble(random, field)
		}
	case reflect.Pointer:
		if random.IntN(3) > 0 {
			v.Set(reflect.New(v.Type().Elem()))
			scramble(random, v.Elem())
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		scramble(random, v.Index(0))
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		scramble(random, key)
		scramble(random, value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.Float64:
		v.SetFloat(random.Float64())
	case reflect.String:
		v.SetString([]string{"", "a", "é\x00"}[random.IntN(3)])
	case reflect.Bool:
		v.SetBool(random.IntN(4) > 0)
	case reflect.Uint8, reflect.Uint32:
		v.SetUint(random.Uint64N(5))
	default:
		v.SetInt([]int64{0, 200, -1, 1 << 30}[random.IntN(4)])
	}
}

func scrambledPages(size int) ([]site.Record, [][]site.Link) {
	random := rand.New(rand.NewPCG(1, 2))
	pages, links := make([]site.Record, size), make([][]site.Link, size)
	for id := range pages {
		scramble(random, reflect.ValueOf(&pages[id].Entry).Elem())
		scramble(random, reflect.ValueOf(&pages[id].Response).Elem())
		pages[id].ID, pages[id].URL = site.PageID(id), fmt.Sprint("http://shop.test/", random.Uint64())
		for range random.IntN(5) {
			link := site.Link{To: site.PageID(random.IntN(size))}
			scramble(random, reflect.ValueOf(&link.Trait).Elem())
			if !link.Editorial {
				link.Passage = 0
			}
			links[id] = append(links[id], link)
		}
	}
	return pages, links
}

func scrambled(size int) *Snapshot {
	return Analyse(nil, site.Crawl{Key: "k", Revision: 3, CrawlInfo: site.CrawlInfo{State: site.CrawlFinished}}, site.TableOf(scrambledPages(size)))
}

func ids(pages []*site.Page) (list []site.PageID) {
	for _, page := range pages {
		list = append(list, page.ID)
	}
	return list
}

// contentOf lists all that a snapshot says of each page.
func contentOf(s *Snapshot) (content []any) {
	for page := range s.All() {
		content = append(content, page.Record(), page.Measures(), page.LinkList(), page.Indexable(), page.Traffic())
	}
	return content
}

// This fails for a field that was added without go generate, and for a link's flag that has no bit.
func TestATableHoldsEveryFieldOfAPageAndOfALink(t *testing.T) {
	pages, links := scrambledPages(600)
	for page, held := range site.TableOf(pages, links).Unsettled() {
		if !reflect.DeepEqual(page.Record(), pages[page.ID]) || !slices.Equal(held, links[page.ID]) {
			t.Fatalf("got %+v and %v, want %+v and %v", page.Record(), held, pages[page.ID], links[page.ID])
		}
	}
}

func TestAMappedSnapshotEqualsTheAnalysedOne(t *testing.T) {
	s, path := scrambled(600), filepath.Join(t.TempDir(), "snapshot")
	var file bytes.Buffer
	if err := errors.Join(column.Write(&file, s.columns(s.table)), os.WriteFile(path, file.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	mapped, err := mapFile(nil, s.Crawl, path)
	if err != nil {
		t.Fatal(err)
	}
	for name, part := range map[string]func(*Snapshot) any{
		"pages":  func(s *Snapshot) any { return contentOf(s) },
		"order":  func(s *Snapshot) any { return []any{ids(s.ByURL()), ids(s.Nodes()), s.Lookup(s.At(7).URL()).ID} },
		"graph":  func(s *Snapshot) any { return []any{s.Graph(), s.walk().rank, s.walk().jumped()} },
		"totals": func(s *Snapshot) any { return []any{s.Crawl, s.Completeness.OrphanWarnings()} },
	} {
		if !reflect.DeepEqual(part(mapped), part(s)) {
			t.Errorf("the mapped %s differ", name)
		}
	}
}

func TestScannedInlinksEqualTheIndexedOnes(t *testing.T) {
	s := scrambled(200)
	index := s.indexInlinks()
	for page := range s.All() {
		want := index.refs[index.start[page.ID]:index.start[page.ID+1]]
		if !slices.Equal(s.scanInlinks(page.ID), want) || !slices.Equal(s.Inlinks(page), want) {
			t.Fatalf("the inlinks of page %d differ", page.ID)
		}
	}
}
