// Package sitedata reads and changes what a site keeps across its crawls: its imports, keywords, segments, tasks
// and settings.
//
// A store holds these as items under a kind and a key, and knows nothing of what is in them, so a new kind of data
// needs no migration. What is changed singly has an item each. Long lists are cut into compressed chunks, under keys
// that let a reader fetch only the part that it needs:
//
//	kind      key                 value
//	segment   hash of the name    a site.Segment
//	task      its ID              a site.Task
//	original  hash of a locator   the text of a post before apply changed it
//	check     its name, or *      a site.CheckChange
//	head      report              a site.Letterhead
//	handover  its ID              a site.Handover
//	import    LOG                 a site.Import
//	pages     LOG/chunk           site.ImportedPage rows
//	keywords  QUERIES/chunk       site.Keyword rows
//	days      2026-03-01/chunk    site.DayFigures rows
//	mark      keywords            random text, drawn anew whenever the items of that kind change
package sitedata

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"

	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

// The kinds of item. A new one also goes into copiedKinds.
const (
	segmentKind  = "segment"
	taskKind     = "task"
	originalKind = "original"
	importKind   = "import"
	pagesKind    = "pages"
	keywordsKind = "keywords"
	daysKind     = "days"
	markKind     = "mark"

	checkKind      = "check"
	letterheadKind = "head"
	handoverKind   = "handover"
)

// chunkRows is the most rows in one item. With URLs of the greatest length, they still unpack within record's limit.
const chunkRows = 2000

// Site is a handle on a site's data, and reads the store on every call. The zero Site is that of a crawl which is in no
// store: it has no data, and takes none.
type Site struct {
	ID    site.SiteID
	store site.DataStore
}

// Of returns the handle on a site in a store.
func Of(store site.DataStore, id site.SiteID) Site { return Site{id, store} }

func (s Site) items(ctx context.Context, within site.KeyRange) ([]site.Item, error) {
	if s.ID == "" {
		return nil, nil
	}
	return s.store.Items(ctx, s.ID, within)
}

func (s Site) update(ctx context.Context, change func(site.ItemTx) error) error {
	if s.ID == "" {
		return site.Errorf(site.Conflict, "the crawl belongs to no stored site")
	}
	return s.store.UpdateSite(ctx, s.ID, change)
}

// hashedKey returns the key for a user's text, which may be long and in any script.
func hashedKey(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// mark returns the text that identifies the present items of a kind, or "" if there have been none.
func (s Site) mark(ctx context.Context, kind string) (string, error) {
	items, err := s.items(ctx, site.OneKey(markKind, kind))
	if len(items) == 0 {
		return "", err
	}
	return string(items[0].Value), nil
}

func drawMark(tx site.ItemTx, kind string) error {
	return tx.Put(site.Item{Kind: markKind, Key: kind, Value: []byte(rand.Text())})
}

// list selects the chunks of one list of rows.
func list[Name ~string](kind string, name Name) site.KeyRange {
	return site.KeysWith(kind, string(name)+"/")
}

func chunkKey(list site.KeyRange, number int) string { return fmt.Sprintf("%s%06d", list.From, number) }

// replaceRows stores rows in place of those in a list.
func replaceRows[T record.Row](tx site.ItemTx, list site.KeyRange, rows []T) error {
	var items []site.Item
	for chunk := range slices.Chunk(rows, chunkRows) {
		key := chunkKey(list, len(items))
		items = append(items, site.Item{Kind: list.Kind, Key: key, Value: record.PackRows(chunk)})
	}
	if err := tx.Delete(list); err != nil {
		return err
	}
	return tx.Put(items...)
}

// visitRows unpacks one chunk at a time.
func visitRows[T record.Row](chunks []site.Item, visit func(T)) error {
	for _, chunk := range chunks {
		rows, err := record.UnpackRows[T](chunk.Value)
		if err != nil {
			return err
		}
		for _, row := range rows {
			visit(row)
		}
	}
	return nil
}

func readRows[T record.Row](ctx context.Context, s Site, within site.KeyRange, visit func(T)) error {
	chunks, err := s.items(ctx, within)
	if err != nil {
		return err
	}
	return visitRows(chunks, visit)
}

// readAll returns the records of a kind that has an item for each.
func readAll[T record.Flat](ctx context.Context, s Site, kind string) ([]T, error) {
	items, err := s.items(ctx, site.KeysWith(kind, ""))
	if err != nil {
		return nil, err
	}
	return unpackAll[T](items)
}

func unpackAll[T record.Flat](items []site.Item) ([]T, error) {
	all := make([]T, len(items))
	for i, item := range items {
		if err := record.Unpack(item.Value, &all[i]); err != nil {
			return nil, err
		}
	}
	return all, nil
}
