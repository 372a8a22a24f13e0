-- +goose Up
-- Two processes may create a file at once, so running this twice must do no harm.

CREATE TABLE IF NOT EXISTS crawls (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    key       TEXT    NOT NULL,
    revision  INTEGER NOT NULL DEFAULT 0,
    pages     INTEGER NOT NULL DEFAULT 0,
    owner     TEXT    NOT NULL,
    heartbeat INTEGER NOT NULL, -- Unix milliseconds
    info      BLOB    NOT NULL
);

-- In the other tables, page is the crawl's id * 2^32 + the page's number. That keeps a crawl's rows together and
-- in order without a second index.

CREATE TABLE IF NOT EXISTS entries (
    page  INTEGER PRIMARY KEY,
    url   TEXT NOT NULL,
    entry BLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS results (
    page     INTEGER PRIMARY KEY,
    response BLOB NOT NULL,
    links    BLOB NOT NULL
);

CREATE TABLE IF NOT EXISTS documents (
    page     INTEGER PRIMARY KEY,
    document BLOB
);

PRAGMA user_version = 1;
