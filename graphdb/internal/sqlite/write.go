package sqlite

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"sitegraph/graphdb/internal/owner"
	"sitegraph/graphdb/internal/store"
	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

// writer returns the connection for writing. The first call creates the file if need be.
func (f *file) writer(ctx context.Context) (*sql.DB, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.writes != nil {
		return f.writes, nil
	}
	if _, err := os.Stat(filepath.Dir(f.path)); errors.Is(err, fs.ErrNotExist) {
		return nil, f.explain(fmt.Errorf("the folder %s does not exist; create it first", filepath.Dir(f.name)))
	}
	var exists, ready bool
	err := f.read(ctx, nil, func(tx *sql.Tx) (err error) {
		exists = true
		ready, err = hasTable(ctx, tx, newestTable)
		return f.explain(err)
	})
	if err != nil {
		return nil, err
	}
	// SQLite would find this out too, but leave read-only files behind that block all later writing.
	if exists && !writable(f.realPath()) {
		return nil, f.explain(errors.New("it is read-only; check the permissions of the file and its folder"))
	}
	db, err := f.connect("mode=rwc&_txlock=immediate&_pragma=synchronous(NORMAL)&_pragma=cache_size(-4096)")
	if err != nil {
		return nil, f.explain(err)
	}
	if !ready {
		if err := migrate(ctx, db); err != nil {
			return nil, f.explain(cmp.Or(err, db.Close()))
		}
	}
	f.writes = db
	return db, nil
}

// write runs change in one transaction.
func (f *file) write(ctx context.Context, change func(*sql.Tx) error) error {
	db, err := f.writer(ctx)
	if err != nil {
		return err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return f.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // The error that led here says more.
	if err := change(tx); err != nil {
		return f.explain(cmp.Or(ctx.Err(), err))
	}
	return f.explain(tx.Commit())
}

// writeAs runs change in one transaction if the claim is still valid, and passes it the crawl's page count.
func (f *file) writeAs(ctx context.Context, claim store.Claim, change func(*sql.Tx, site.PageID) error) error {
	return f.write(ctx, func(tx *sql.Tx) error {
		var pages site.PageID
		row := tx.QueryRowContext(ctx, `SELECT pages FROM crawls WHERE id = ? AND owner = ?`, claim.ID, claim.Owner)
		if err := row.Scan(&pages); errors.Is(err, sql.ErrNoRows) {
			return store.ErrNotOwner
		} else if err != nil {
			return err
		}
		return change(tx, pages)
	})
}

func now() int64 { return time.Now().UnixMilli() }

func (f *file) Create(ctx context.Context, crawl site.Crawl, by owner.Owner) (site.CrawlID, error) {
	const query = `
		INSERT INTO crawls (id, key, owner, heartbeat, info)
		VALUES (max(?, 1 + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'crawls'), 0)), ?, ?, ?, ?)
		RETURNING id`
	var id site.CrawlID
	err := f.write(ctx, func(tx *sql.Tx) error {
		return tx.QueryRowContext(ctx, query, crawl.ID, crawl.Key, by, now(), record.Pack(&crawl.CrawlInfo)).Scan(&id)
	})
	return id, err
}

func (f *file) Transfer(ctx context.Context, claim store.Claim, to owner.Owner) error {
	return f.writeAs(ctx, claim, func(tx *sql.Tx, _ site.PageID) error {
		_, err := tx.ExecContext(ctx, `UPDATE crawls SET owner = ?, heartbeat = ? WHERE id = ?`, to, now(), claim.ID)
		return err
	})
}

func (f *file) Commit(ctx context.Context, claim store.Claim, batch site.Batch) (revision int64, mark string, err error) {
	const query = `
		UPDATE crawls SET revision = revision + 1, pages = ?, heartbeat = ?, info = coalesce(?, info)
		WHERE id = ? RETURNING revision`
	mark = rand.Text()
	var info any
	if batch.Info != nil {
		info = record.Pack(batch.Info)
	}
	err = f.writeAs(ctx, claim, func(tx *sql.Tx, before site.PageID) error {
		pages, err := batch.Check(before)
		if err != nil {
			return err
		}
		if err := putPages(tx, claim.ID, batch); err != nil {
			return err
		}
		if err := tx.QueryRowContext(ctx, query, pages, now(), info, claim.ID).Scan(&revision); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `REPLACE INTO marks VALUES (?, ?, ?)`, claim.ID, revision, mark)
		return err
	})
	return revision, mark, err
}

func putPages(tx *sql.Tx, id site.CrawlID, batch site.Batch) error {
	err := execEach(tx, `REPLACE INTO entries VALUES (?, ?, ?)`, batch.Entries, func(e *site.Entry) []any {
		return []any{pageKey(id, e.ID), e.URL, record.Pack(e)}
	})
	if err != nil {
		return err
	}
	err = execEach(tx, `REPLACE INTO results VALUES (?, ?, ?)`, batch.Results, func(r *site.Result) []any {
		return []any{pageKey(id, r.ID), record.Pack(&r.Response), record.PackLinks(r.Links)}
	})
	if err != nil {
		return err
	}
	return execEach(tx, `REPLACE INTO documents VALUES (?, ?)`, batch.Results, func(r *site.Result) []any {
		return []any{pageKey(id, r.ID), sql.Null[[]byte]{V: r.Document, Valid: len(r.Document) > 0}}
	})
}

// execEach runs a statement once for each row. It takes no context, for which the driver would start a goroutine
// per row; cancelling the transaction's stops it all the same.
func execEach[T any](tx *sql.Tx, query string, rows []T, args func(*T) []any) error {
	statement, err := tx.Prepare(query)
	for i := 0; i < len(rows) && err == nil; i++ {
		_, err = statement.Exec(args(&rows[i])...)
	}
	return err
}

// Publish has nothing to do: only sitegraph reads the file, and it derives the measures itself.
func (f *file) Publish(context.Context, store.Claim, []*site.Page) error { return nil }

func (f *file) Delete(ctx context.Context, claim store.Claim) error {
	err := f.writeAs(ctx, claim, func(tx *sql.Tx, _ site.PageID) error {
		for _, table := range []string{"entries", "results", "documents"} {
			query := `DELETE FROM ` + table + ` WHERE page BETWEEN ? AND ?`
			if _, err := tx.ExecContext(ctx, query, pageKeys(claim.ID)...); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM marks WHERE crawl = ?1; DELETE FROM crawls WHERE id = ?1`, claim.ID)
		return err
	})
	if err != nil {
		return err
	}
	return f.shrink(ctx)
}

// shrink gives free space back to the file system, in steps so that other writers get their turn.
func (f *file) shrink(ctx context.Context) error {
	db, err := f.writer(ctx)
	if err != nil {
		return err
	}
	const step = 4096 // pages of the file
	var free int
	err = db.QueryRowContext(ctx, `PRAGMA freelist_count`).Scan(&free)
	for ; free > 0 && err == nil; free -= step {
		_, err = db.ExecContext(ctx, fmt.Sprintf(`PRAGMA incremental_vacuum(%d)`, step))
	}
	if err != nil {
		return f.explain(fmt.Errorf("it is deleted, but its space is not given back: %w", err))
	}
	return f.explain(checkpoint(ctx, db))
}

// checkpoint moves the write-ahead log into the file itself. It waits only briefly for readers of older snapshots
// and for other writers; what they hold back is moved by the next checkpoint.
func checkpoint(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, fmt.Sprintf(`
		PRAGMA busy_timeout = 2000;
		PRAGMA wal_checkpoint(TRUNCATE);
		PRAGMA busy_timeout = %d`, lockWait.Milliseconds()))
	return err
}
