package snapshot

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"sitegraph/internal/base/progress"
	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
	"sitegraph/internal/snapshot/artifact"
)

// unpackedBatch is how many documents are held unpacked at a time, where they are not read one by one.
const unpackedBatch = 64

// batchBytes is about how much a core holds of packed documents. A call to the store costs as much as reading a hundred
// small ones.
const batchBytes = 4 << 20

// PackedDocuments returns those pages' documents as the store has them, or nil for a page without one.
func (s *Snapshot) PackedDocuments(ctx context.Context, ids []site.PageID) ([][]byte, error) {
	return s.store.Documents(ctx, s.Crawl.ID, ids)
}

// Documents reads those pages' documents in one call to the store. A page without one gets an empty one.
func (s *Snapshot) Documents(ctx context.Context, pages []*site.Page) ([]*site.Document, error) {
	documents, err := readDocuments(ctx, s.store, s.Crawl.ID, pages)
	for i, document := range documents {
		upgradeDocument(pages[i], document)
	}
	return documents, err
}

func upgradeDocument(page *site.Page, document *site.Document) {
	if !page.CopyMarked() && page.LinkCount() == len(document.Links) {
		markCopy(page, document)
	}
}

func unreadable(page *site.Page, err error) error {
	return fmt.Errorf("reading the text of %s: %w", page.URL(), err)
}

func readDocuments(ctx context.Context, store site.Store, crawl site.CrawlID, pages []*site.Page) ([]*site.Document, error) {
	packed, err := store.Documents(ctx, crawl, IDsOf(pages))
	if err != nil {
		return nil, err
	}
	documents := make([]*site.Document, len(pages))
	for i, data := range packed {
		if documents[i], err = record.UnpackDocument(data); err != nil {
			return nil, unreadable(pages[i], err)
		}
	}
	return documents, nil
}

// Run yields pages with their documents. The next document overwrites the last one, its lists and the bytes of its
// Text, so any part of the text that is kept must be cloned.
type Run = iter.Seq2[*site.Page, *site.Document]

// EachDocument visits those pages' documents on all cores, in no fixed order and in bounded memory. The next
// document overwrites the last one and its lists. A string stays valid, but it holds on to all of its document's text, so
// clone one that is kept.
func (s *Snapshot) EachDocument(ctx context.Context, pages []*site.Page, visit func(*site.Page, *site.Document)) error {
	return s.EachShare(ctx, pages, func(share Run) {
		for page, document := range share {
			document.Text = strings.Clone(document.Text)
			visit(page, document)
		}
	})
}

// EachShare is like EachDocument for work that keeps some state on each core. It calls work once on each, with the
// Run of documents that fall to that core.
func (s *Snapshot) EachShare(ctx context.Context, pages []*site.Page, work func(share Run)) error {
	// The stores keep documents in the order of their IDs, and so do the columns.
	pages = slices.Clone(pages)
	slices.SortFunc(pages, func(a, b *site.Page) int { return cmp.Compare(a.ID, b.ID) })
	return s.ShareRuns(ctx, pages, RunSize(len(pages)), func(runs iter.Seq2[int, Run]) {
		work(func(yield func(*site.Page, *site.Document) bool) {
			for _, run := range runs {
				for page, document := range run {
					if !yield(page, document) {
						return
					}
				}
			}
		})
	})
}

// RunSize returns a size of runs that keeps all cores busy with that many pages.
func RunSize(pages int) int {
	const runsPerCore, fewest, most = 16, 16, 2048
	return min(max(pages/(runsPerCore*runtime.GOMAXPROCS(0)), fewest), most)
}

// EachRun cuts the pages into runs of that size, and visits the runs on all cores. A visit gets its run's number, and
// its documents in order. After an error, some visits have not seen all of theirs.
func (s *Snapshot) EachRun(ctx context.Context, pages []*site.Page, size int, visit func(number int, run Run)) error {
	return s.ShareRuns(ctx, pages, size, func(runs iter.Seq2[int, Run]) {
		for number, run := range runs {
			visit(number, run)
		}
	})
}

// ShareRuns is like EachRun for work that keeps some state on each core. It calls work once on each, with the runs that
// fall to that core.
func (s *Snapshot) ShareRuns(ctx context.Context, pages []*site.Page, size int, work func(runs iter.Seq2[int, Run])) error {
	step := progress.Begin(ctx, "reading pages", len(pages))
	group, groupCtx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	take := func() int { return int(taken.Add(1)) - 1 }
	for range min(runtime.GOMAXPROCS(0), (len(pages)+size-1)/size) {
		group.Go(func() (err error) {
			defer artifact.Recover(&err)
			unpacker := new(record.Unpacker)
			work(func(yield func(int, Run) bool) {
				for i := take(); i*size < len(pages) && err == nil && groupCtx.Err() == nil; i = take() {
					run := pages[i*size : min((i+1)*size, len(pages))]
					if !yield(i, func(yield func(*site.Page, *site.Document) bool) { err = s.readRun(groupCtx, run, unpacker, yield) }) {
						return
					}
					step.Add(len(run))
				}
			})
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (s *Snapshot) readRun(ctx context.Context, run []*site.Page, unpacker *record.Unpacker,
	yield func(*site.Page, *site.Document) bool,
) error {
	for len(run) > 0 {
		batch := firstBatch(run)
		run = run[len(batch):]
		packed, err := s.PackedDocuments(ctx, IDsOf(batch))
		if err != nil {
			return err
		}
		for i, page := range batch {
			document, err := unpacker.Unpack(packed[i])
			if err != nil {
				return unreadable(page, err)
			}
			if upgradeDocument(page, document); !yield(page, document) {
				return nil
			}
		}
	}
	return nil
}

// firstBatch returns the first pages of a run whose packed documents should fit a batch.
func firstBatch(run []*site.Page) []*site.Page {
	const perWord, perLink = 5, 10
	bytes := 0
	for i, page := range run {
		if bytes += perWord*page.WordCount() + perLink*page.LinkCount(); bytes >= batchBytes {
			return run[:i+1]
		}
	}
	return run
}
