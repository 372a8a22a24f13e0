package sitedata

import (
	"context"

	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

// everyCheck is the key of the patterns that every check ignores. No check has such a name.
const everyCheck = "*"

// CheckChanges lists what the site has saved for its checks.
func (s Site) CheckChanges(ctx context.Context) ([]site.CheckChange, error) {
	return readAll[site.CheckChange](ctx, s, checkKind)
}

// PutCheckChange saves the settings of one check and leaves the others alone, so that two users who edit different
// checks lose nothing. It calls allow with all that would then be saved, and an error from that changes nothing.
func (s Site) PutCheckChange(ctx context.Context, change site.CheckChange, allow func([]site.CheckChange) error) error {
	key := change.Check
	if key == "" {
		key = everyCheck
	}
	return s.update(ctx, func(tx site.ItemTx) error {
		if change.IsDefault() {
			return tx.Delete(site.OneKey(checkKind, key))
		}
		if err := tx.Put(site.Item{Kind: checkKind, Key: key, Value: record.Pack(&change)}); err != nil {
			return err
		}
		items, err := tx.Items(site.KeysWith(checkKind, ""))
		if err != nil {
			return err
		}
		all, err := unpackAll[site.CheckChange](items)
		if err != nil {
			return err
		}
		return allow(all)
	})
}
