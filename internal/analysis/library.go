package analysis

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/singleflight"

	"sitegraph/internal/site"
)

// keptSnapshots is how many crawls a Library holds in memory.
const keptSnapshots = 4

// Library gives out the snapshots of a store's crawls, and keeps the last used. It asks the store on every
// call, so it sees what other processes commit. It is safe for concurrent use.
type Library struct {
	store   site.Store
	loading singleflight.Group

	mu   sync.Mutex
	kept []*Snapshot // the last used comes last
}

// NewLibrary returns a Library of the store's crawls.
func NewLibrary(store site.Store) *Library { return &Library{store: store} }

// Store returns the store that the library reads.
func (l *Library) Store() site.Store { return l.store }

// Crawls lists the crawls, newest first, each with its Totals.
func (l *Library) Crawls(ctx context.Context) ([]site.Crawl, error) {
	crawls, err := l.store.Crawls(ctx)
	if err != nil {
		return nil, err
	}
	listed := crawls[:0]
	for _, crawl := range crawls {
		if crawl.Totals == nil {
			snapshot, err := l.Load(ctx, crawl)
			if site.CodeOf(err) == site.NotFound {
				continue // deleted meanwhile
			} else if err != nil {
				return nil, err
			}
			crawl = snapshot.Crawl
		}
		listed = append(listed, crawl)
	}
	return listed, nil
}

// Open returns the snapshot of the crawl with that ID, or of the newest if the ID is empty.
func (l *Library) Open(ctx context.Context, id string) (*Snapshot, error) {
	crawl, err := FindCrawl(ctx, l.store, id)
	if err != nil {
		return nil, err
	}
	return l.Load(ctx, crawl)
}

// Load returns the snapshot of a crawl that the store listed.
func (l *Library) Load(ctx context.Context, crawl site.Crawl) (*Snapshot, error) {
	if snapshot := l.take(crawl); snapshot != nil {
		return snapshot, nil
	}
	done := l.loading.DoChan(version(crawl), func() (any, error) {
		// Other callers may be waiting for this load, so the first one's end must not cancel it.
		snapshot, err := Load(context.WithoutCancel(ctx), l.store, crawl)
		if err == nil {
			l.keep(snapshot)
		}
		return snapshot, err
	})
	select {
	case result := <-done:
		return result.Val.(*Snapshot), result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// version includes the state, since that changes without a commit when a crawl's process dies.
func version(crawl site.Crawl) string {
	return fmt.Sprint(crawl.Key, " ", crawl.Revision, " ", crawl.State)
}

func (l *Library) take(crawl site.Crawl) *Snapshot {
	l.mu.Lock()
	defer l.mu.Unlock()
	wanted := version(crawl)
	for i, snapshot := range l.kept {
		if version(snapshot.Crawl) == wanted {
			l.kept = append(slices.Delete(l.kept, i, i+1), snapshot)
			return snapshot
		}
	}
	return nil
}

func (l *Library) keep(snapshot *Snapshot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.kept = slices.DeleteFunc(l.kept, func(old *Snapshot) bool { return old.Crawl.Key == snapshot.Crawl.Key })
	if len(l.kept) == keptSnapshots {
		l.kept = slices.Delete(l.kept, 0, 1)
	}
	l.kept = append(l.kept, snapshot)
}

// FindCrawl returns the crawl with the ID that a user typed, or the newest if that is empty.
func FindCrawl(ctx context.Context, store site.Store, id string) (site.Crawl, error) {
	crawls, err := store.Crawls(ctx)
	if err != nil {
		return site.Crawl{}, err
	}
	for _, crawl := range crawls {
		if id == "" || strconv.FormatInt(int64(crawl.ID), 10) == strings.TrimSpace(id) {
			return crawl, nil
		}
	}
	if id == "" {
		return site.Crawl{}, site.Errorf(site.NotFound, "the database holds no crawl yet; make one with: sitegraph crawl URL")
	}
	return site.Crawl{}, site.Errorf(site.NotFound, "there is no crawl %q; list them with: sitegraph crawls", id)
}

// Settle analyses what a writer has committed, and stores the measures and totals with that last word on the crawl.
func (l *Library) Settle(ctx context.Context, writer site.Writer, info site.CrawlInfo) (*Snapshot, error) {
	crawl := writer.Crawl()
	crawl.CrawlInfo = info
	snapshot, err := Load(ctx, l.store, crawl)
	if err != nil {
		return nil, err
	}
	if err := writer.Publish(ctx, snapshot.pages); err != nil {
		return nil, err
	}
	if err := writer.Commit(ctx, site.Batch{Info: new(snapshot.Crawl.CrawlInfo)}); err != nil {
		return nil, err
	}
	snapshot.Crawl.Revision = writer.Crawl().Revision
	l.keep(snapshot)
	return snapshot, nil
}
