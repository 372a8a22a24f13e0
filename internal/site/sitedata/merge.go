package sitedata

import (
	"context"
	"slices"
	"strings"

	"sitegraph/internal/site"
)

// copiedKinds lists every kind of item but the marks, which a copy draws for itself.
var copiedKinds = []string{
	importKind, pagesKind, keywordsKind, daysKind, segmentKind, taskKind, originalKind, assignedKind, upgradedKind,
	checkKind, letterheadKind, handoverKind,
}

// MergeAll merges every site of a store, and its Register, into another store.
func MergeAll(ctx context.Context, from, to site.DataStore) error {
	ids, err := from.Sites(ctx)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := Of(to, id).Merge(ctx, Of(from, id)); err != nil {
			return err
		}
	}
	return nil
}

// Merge gives the site what it lacks of another's data, which may be in another store. Where both have an import of
// one kind or a task for one pair, the later stands. Of anything else that both have, the site keeps its own.
func (s Site) Merge(ctx context.Context, from Site) error {
	offered, err := from.allItems(ctx)
	if err != nil || len(offered) == 0 {
		return err
	}
	return s.update(ctx, func(tx site.ItemTx) error {
		later, err := laterImports(tx, offered[importKind])
		if err != nil {
			return err
		}
		for kind, items := range offered {
			if err := mergeKind(tx, kind, items, later); err != nil {
				return err
			}
		}
		return nil
	})
}

// allItems returns the site's items by kind. It starts over if an import arrives meanwhile, since that changes several.
func (s Site) allItems(ctx context.Context) (map[string][]site.Item, error) {
	for {
		byKind := map[string][]site.Item{}
		for _, kind := range copiedKinds {
			items, err := s.items(ctx, site.KeysWith(kind, ""))
			if err != nil {
				return nil, err
			}
			if len(items) > 0 {
				byKind[kind] = items
			}
		}
		imports, err := s.items(ctx, site.KeysWith(importKind, ""))
		if err != nil || slices.EqualFunc(imports, byKind[importKind], sameValue) {
			return byKind, err
		}
	}
}

func sameValue(a, b site.Item) bool { return slices.Equal(a.Value, b.Value) }

// laterImports returns the kinds of import of which the offered one is later than the site's.
func laterImports(tx site.ItemTx, offered []site.Item) (map[site.ImportKind]bool, error) {
	imports, err := unpackAll[site.Import](offered)
	if err != nil {
		return nil, err
	}
	later := map[site.ImportKind]bool{}
	for _, offer := range imports {
		if later[offer.Kind], err = isLater(tx, offer.Kind, offer.At); err != nil {
			return nil, err
		}
	}
	return later, nil
}

// mergeKind takes the chunks of a list together or not at all.
func mergeKind(tx site.ItemTx, kind string, offered []site.Item, later map[site.ImportKind]bool) error {
	if kind == taskKind {
		return mergeTasks(tx, offered)
	}
	own, err := tx.Items(site.KeysWith(kind, ""))
	if err != nil {
		return err
	}
	present := byName(own)
	var taken []site.Item
	for name, items := range byName(offered) {
		if present[name] != nil && !later[importOf(kind, name)] {
			continue
		}
		if present[name] != nil {
			if err := tx.Delete(list(kind, name)); err != nil {
				return err
			}
		}
		taken = append(taken, items...)
	}
	if err := tx.Put(taken...); err != nil || kind != keywordsKind || len(taken) == 0 {
		return err
	}
	return drawMark(tx, kind)
}

// byName groups items by their keys, less the number of a chunk.
func byName(items []site.Item) map[string][]site.Item {
	groups := map[string][]site.Item{}
	for _, item := range items {
		name, _, _ := strings.Cut(item.Key, "/")
		groups[name] = append(groups[name], item)
	}
	return groups
}

// importOf returns the kind of import that wrote the items with that name, or "".
func importOf(kind, name string) site.ImportKind {
	switch kind {
	case importKind, pagesKind, keywordsKind:
		return site.ImportKind(name)
	case daysKind:
		return site.ImportDays
	}
	return ""
}
