package linkdata

import (
	"cmp"
	"context"
	"slices"
	"time"

	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/library"
)

// These are the approximate limits on the size of one commit.
const (
	batchEntries = 10_000
	batchResults = 2_000
	batchLinks   = 50_000
)

// Store adds the import to a library as a new crawl. If it fails, it deletes what it wrote.
func (im *Import) Store(ctx context.Context, library *library.Library) (*snapshot.Snapshot, error) {
	info := im.info
	info.SiteHasImports = true
	info.StartedAt = time.Now()
	writer, err := library.Store().Create(ctx, info)
	if err != nil {
		return nil, err
	}
	return library.Fill(ctx, writer, "a part of the import is left", func() (site.CrawlInfo, error) {
		err := im.storeEntries(ctx, writer)
		if err == nil {
			err = im.storeResults(ctx, writer)
		}
		info.State, info.EndedAt = site.CrawlFinished, time.Now()
		return info, err
	})
}

// storeEntries first stores every page as queued, because a link can be stored only after its target.
func (im *Import) storeEntries(ctx context.Context, writer site.Writer) error {
	for pages := range slices.Chunk(im.pages, batchEntries) {
		entries := make([]site.Entry, len(pages))
		for i := range pages {
			entries[i] = im.infer(pages[i]).Entry
			entries[i].State = site.Queued
		}
		if err := writer.Commit(ctx, site.Batch{Entries: entries}); err != nil {
			return err
		}
	}
	return nil
}

func (im *Import) storeResults(ctx context.Context, writer site.Writer) error {
	return im.eachBatch(ctx, func(pages []page, links []pageLinks) error {
		var batch site.Batch
		for i, p := range pages {
			r := im.infer(p)
			batch.Entries = append(batch.Entries, r.Entry)
			if r.Status != 0 || p.linkCount > 0 {
				batch.Results = append(batch.Results,
					site.Result{ID: p.id, Response: r.Response, Links: links[i].links, Document: links[i].document()})
			}
		}
		return writer.Commit(ctx, batch)
	})
}

// pageLinks holds a page's links, in the order of their rows.
type pageLinks struct {
	links   []site.Link
	details []byte // for each row, how many links it stands for and its packed detail
}

// eachBatch visits the pages with their links, as many at once as one commit takes.
func (im *Import) eachBatch(ctx context.Context, visit func([]page, []pageLinks) error) error {
	reader, err := im.links.Reader()
	if err != nil {
		return err
	}
	for first := 0; first < len(im.pages); {
		end := im.batchEnd(first)
		links := make([]pageLinks, end-first)
		err := reader.Below(uint32(end), func(id uint32, value []byte) { links[int(id)-first].add(unpackLink(value)) })
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if err := visit(im.pages[first:end], links); err != nil {
			return err
		}
		first = end
	}
	return nil
}

func (im *Import) batchEnd(first int) int {
	end := first
	for links := 0; end < len(im.pages) && end-first < batchResults && links < batchLinks; end++ {
		links += im.pages[end].linkCount
	}
	return end
}

func (p *pageLinks) add(l link) {
	for range l.weight {
		p.links = append(p.links, l.Link)
	}
	p.details = append(appendNumbers(p.details, l.weight), l.detail...)
}

// document packs the details of a page's links. Anchors are stored as labels, because there is no page text for them to
// point into.
func (p *pageLinks) document() []byte {
	if len(p.links) == 0 {
		return nil
	}
	document := site.Document{Links: make([]site.LinkDetail, 0, len(p.links))}
	for details := unpacker(p.details); len(details) > 0; {
		weight, detail := details.number(), details.detail()
		for range weight {
			document.Links = append(document.Links, detail)
		}
	}
	return record.PackDocument(&document)
}
