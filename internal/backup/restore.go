package backup

import (
	"context"
	"path/filepath"
	"slices"

	"sitegraph/graphdb"
	"sitegraph/internal/accounts"
	"sitegraph/internal/analysis"
	"sitegraph/internal/bridge"
	"sitegraph/internal/cache"
	"sitegraph/internal/site"
)

// Restored is what Restore did.
type Restored struct {
	Crawls  []Move
	Present int // crawls that were there already

	Accounts, AccountsKept bool // the backup's were put in place; they were not, since there is a file
}

// Move is a crawl's ID in a backup, and in the database that it was restored to.
type Move struct{ From, To site.CrawlID }

// Restore adds what the store lacks of a backup. It replaces nothing, so it can be repeated after an interruption.
func Restore(ctx context.Context, folder string, to site.Store, accountsPath string) (done Restored, err error) {
	crawlsPath, savedAccounts := filepath.Join(folder, crawlsFile), filepath.Join(folder, accountsFile)
	if !exists(crawlsPath) && !exists(savedAccounts) {
		return done, site.Errorf(site.NotFound, "%s is no backup; name a folder that sitegraph backup made", folder)
	}
	db, err := graphdb.Open(ctx, crawlsPath)
	if err != nil {
		return done, err
	}
	defer db.Close()
	// The accounts go first, so that a running server asks for a login before it has the crawls.
	if err := done.accounts(ctx, savedAccounts, accountsPath); err != nil {
		return done, err
	}
	crawls, err := bridge.Store(db).Crawls(ctx)
	for _, crawl := range slices.Backward(crawls) {
		if err := done.crawl(ctx, crawl, bridge.Store(db), to); err != nil {
			return done, err
		}
	}
	return done, err
}

func (r *Restored) accounts(ctx context.Context, from, to string) error {
	if r.AccountsKept = exists(from) && exists(to); r.AccountsKept {
		return nil
	}
	saved, err := accounts.Open(from)
	if err != nil {
		return err
	}
	defer saved.Close()
	r.Accounts, err = saved.CopyTo(ctx, to)
	return err
}

func (r *Restored) crawl(ctx context.Context, crawl site.Crawl, from, to site.Store) error {
	present, err := to.Crawls(ctx)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(present, func(c site.Crawl) bool { return c.Key == crawl.Key }); i >= 0 {
		if !analysis.PartlyCopied(present[i]) {
			r.Present++
			return nil
		}
		if err := to.Delete(ctx, present[i].ID); err != nil {
			return err
		}
	}
	cache.Remove(crawl) // its revisions are counted anew
	restored, err := mirror(ctx, crawl, from, to)
	if err == nil {
		r.Crawls = append(r.Crawls, Move{crawl.ID, restored.ID})
	}
	return err
}
