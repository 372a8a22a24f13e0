package snapshot

import (
	"context"
	"fmt"

	"github.com/samber/lo"

	"sitegraph/internal/base/progress"
	"sitegraph/internal/base/wait"
	"sitegraph/internal/site"
)

// storedPage is a page as a store's scan gives it.
type storedPage struct {
	record site.Record
	links  []site.Link
}

// scanBatch is how many pages the scan hands over at a time.
const scanBatch = 64

// readTable reads a crawl's pages and links. One core unpacks them while another fills the columns.
func readTable(ctx context.Context, store site.Store, crawl site.CrawlID) (table *site.Table, err error) {
	table, batches := &site.Table{}, make(chan []storedPage, 2)
	wait.All(func() {
		defer close(batches)
		err = scanInto(ctx, batches, store, crawl)
	}, func() {
		defer lo.ChannelToSlice(batches) // takes what is left, so that a panic here doesn't leave the scan waiting
		for batch := range batches {
			for i := range batch {
				table.Append(&batch[i].record, batch[i].links)
			}
		}
	})
	return table, err
}

// scanInto sends a crawl's pages in the order of their IDs, and fails if one is missing.
func scanInto(ctx context.Context, batches chan<- []storedPage, store site.Store, crawl site.CrawlID) error {
	damaged := func(id site.PageID) error { return fmt.Errorf("crawl %d is damaged: page %d is missing", crawl, id) }
	step, batch := progress.Begin(ctx, "loading pages", 0), make([]storedPage, 0, scanBatch)
	var count, linked site.PageID // linked is how many pages the links need
	err := store.Scan(ctx, crawl, func(page site.Record, links []site.Link) error {
		if page.ID != count {
			return damaged(count)
		}
		for _, link := range links {
			linked = max(linked, link.To+1)
		}
		UpgradePage(&page)
		if count, batch = count+1, append(batch, storedPage{page, links}); len(batch) == scanBatch {
			batches <- batch
			batch = make([]storedPage, 0, scanBatch)
		}
		step.Add(1)
		return nil
	})
	if batches <- batch; err == nil && linked > count {
		return damaged(linked - 1)
	}
	return err
}
