package sitedata

import (
	"context"

	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

const letterheadKey = "report"

// Letterhead returns that of the site's reports, which is zero until one is saved.
func (s Site) Letterhead(ctx context.Context) (site.Letterhead, error) {
	saved, err := readAll[site.Letterhead](ctx, s, letterheadKind)
	if len(saved) == 0 {
		return site.Letterhead{}, err
	}
	return saved[0], nil
}

// EditLetterhead changes the site's letterhead in one transaction.
func (s Site) EditLetterhead(ctx context.Context, edit func(*site.Letterhead)) error {
	return s.update(ctx, func(tx site.ItemTx) error {
		items, err := tx.Items(site.OneKey(letterheadKind, letterheadKey))
		if err != nil {
			return err
		}
		var letterhead site.Letterhead
		if len(items) > 0 {
			if err := record.Unpack(items[0].Value, &letterhead); err != nil {
				return err
			}
		}
		edit(&letterhead)
		return tx.Put(site.Item{Kind: letterheadKind, Key: letterheadKey, Value: record.Pack(&letterhead)})
	})
}

// Handovers lists the reports that were handed over, earliest first.
func (s Site) Handovers(ctx context.Context) ([]site.Handover, error) {
	return readAll[site.Handover](ctx, s, handoverKind)
}

// AddHandover records that a report was handed over.
func (s Site) AddHandover(ctx context.Context, handover site.Handover) error {
	return s.update(ctx, func(tx site.ItemTx) error {
		return tx.Put(site.Item{Kind: handoverKind, Key: handover.ID(), Value: record.Pack(&handover)})
	})
}

// RemoveHandover forgets one. An unknown ID is a NotFound error.
func (s Site) RemoveHandover(ctx context.Context, id string) error {
	return s.update(ctx, func(tx site.ItemTx) error {
		items, err := tx.Items(site.KeysWith(handoverKind, ""))
		if err != nil {
			return err
		}
		for _, item := range items {
			if item.Key == id {
				return tx.Delete(site.OneKey(handoverKind, id))
			}
		}
		return site.Errorf(site.NotFound, "the site has no handed-over report %.40q", id)
	})
}
