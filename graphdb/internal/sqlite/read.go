package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/samber/lo"

	"sitegraph/graphdb/internal/store"
	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

// read runs query on one snapshot of the file. If the file is missing or holds nothing, it returns ifEmpty.
func (f *file) read(ctx context.Context, ifEmpty error, query func(*sql.Tx) error) error {
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return ifEmpty
	case err != nil:
		return f.explain(errors.Unwrap(err))
	case info.IsDir():
		return f.explain(errors.New("it is a folder; name a file"))
	case !info.Mode().IsRegular(), info.Size() == 1: // SQLite takes a file of one byte for an empty one.
		return f.explain(errNotOurs)
	case info.Size() == 0:
		return ifEmpty
	}
	db, err := f.connect(readMode(f.realPath()))
	if err != nil {
		return f.explain(err)
	}
	defer db.Close()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return f.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // It has changed nothing.
	if version, err := formatVersion(ctx, tx); err != nil || version == 0 {
		return cmp.Or(f.explain(err), ifEmpty)
	}
	return query(tx)
}

// readMode returns the URI parameters with which reading leaves no trace. A read-write connection would move a
// write-ahead log into the file as it closes, while a read-only one would leave an empty log behind.
func readMode(path string) string {
	switch log, err := os.Stat(path + "-wal"); {
	case err == nil && log.Size() > 0:
		return "mode=ro"
	case writable(path):
		return "mode=rw&_pragma=query_only(1)"
	}
	return "mode=ro&immutable=1"
}

// readCrawl runs query on a snapshot in which the crawl exists.
func (f *file) readCrawl(ctx context.Context, id site.CrawlID, query func(*sql.Tx) error) error {
	return f.read(ctx, store.NoCrawl(id), func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `SELECT id FROM crawls WHERE id = ?`, id).Scan(new(int64))
		if errors.Is(err, sql.ErrNoRows) {
			return store.NoCrawl(id)
		}
		if err != nil {
			return f.explain(err)
		}
		return query(tx)
	})
}

// eachRow runs a query, and calls visit on each row. It passes on visit's error as it is.
func (f *file) eachRow(ctx context.Context, tx *sql.Tx, query string, args []any, visit func(*sql.Rows) error) error {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return f.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return f.explain(rows.Err())
}

func (f *file) Headers(ctx context.Context) (headers []store.Header, err error) {
	err = f.read(ctx, nil, func(tx *sql.Tx) error {
		mark := `''`
		if hasMarks, err := hasTable(ctx, tx, "marks"); err != nil {
			return f.explain(err)
		} else if hasMarks {
			mark = `coalesce((SELECT mark FROM marks WHERE crawl = id AND marks.revision = crawls.revision), '')`
		}
		query := `SELECT id, key, revision, ` + mark + `, owner, heartbeat, info FROM crawls ORDER BY id DESC`
		return f.eachRow(ctx, tx, query, nil, func(row *sql.Rows) error {
			header, err := f.scanHeader(row)
			headers = append(headers, header)
			return f.explain(err)
		})
	})
	if err != nil {
		return nil, err
	}
	return headers, nil
}

func (f *file) scanHeader(row *sql.Rows) (h store.Header, err error) {
	var heartbeat int64
	var info []byte
	if err := row.Scan(&h.ID, &h.Key, &h.Revision, &h.Mark, &h.Owner, &heartbeat, &info); err != nil {
		return h, err
	}
	if h.Mark == "" && h.Revision > 0 {
		// A release without marks made this commit. The file and the time of its last write tell it from a copy's.
		h.Mark = fmt.Sprint(heartbeat, " ", f.realPath())
	}
	h.Silence = time.Since(time.UnixMilli(heartbeat))
	err = record.Unpack(info, &h.CrawlInfo)
	return h, err
}

func (f *file) Scan(ctx context.Context, id site.CrawlID, visit func(site.Record, []site.Link) error) error {
	const query = `
		SELECT page - ?1, url, entry, response, links FROM entries LEFT JOIN results USING (page)
		WHERE page BETWEEN ?1 AND ?2 ORDER BY page`
	return f.readCrawl(ctx, id, func(tx *sql.Tx) error {
		return f.eachRow(ctx, tx, query, pageKeys(id), func(row *sql.Rows) error {
			page, links, err := scanPage(row)
			if err != nil {
				return f.explain(err)
			}
			return visit(page, links)
		})
	})
}

// blob takes a column's bytes as the driver gives them. The driver makes a new slice for each, which database/sql would
// copy once more for a plain []byte. The stores' conformance suite would fail if it ever reused one.
type blob []byte

func (b *blob) Scan(value any) error {
	data, isBlob := value.([]byte)
	if *b = data; !isBlob && value != nil {
		return record.ErrDamaged
	}
	return nil
}

func scanPage(row *sql.Rows) (site.Record, []site.Link, error) {
	var number int64
	var url string
	var entry, response, links blob
	if err := row.Scan(&number, &url, &entry, &response, &links); err != nil {
		return site.Record{}, nil, err
	}
	return store.UnpackPage(site.PageID(number), url, entry, response, links)
}

func (f *file) Documents(ctx context.Context, id site.CrawlID, pages []site.PageID) ([][]byte, error) {
	const query = `SELECT wanted.key, document FROM json_each(?) AS wanted CROSS JOIN documents ON page = wanted.value`
	documents := make([][]byte, len(pages))
	keys := lo.Map(pages, func(page site.PageID, _ int) int64 { return pageKey(id, page) })
	list, _ := json.Marshal(keys) // numbers can't fail
	err := f.readCrawl(ctx, id, func(tx *sql.Tx) error {
		return f.eachRow(ctx, tx, query, []any{string(list)}, func(row *sql.Rows) error {
			var place int
			var document blob
			err := row.Scan(&place, &document)
			documents[place] = document
			return f.explain(err)
		})
	})
	if err != nil {
		return nil, err
	}
	return documents, nil
}
