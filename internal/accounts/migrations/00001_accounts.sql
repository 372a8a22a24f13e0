-- +goose Up
-- Times are seconds since 1970. AUTOINCREMENT keeps a removed row's id from passing to a new one.
CREATE TABLE accounts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT NOT NULL UNIQUE COLLATE NOCASE,
    operator   INTEGER NOT NULL,
    password   TEXT NOT NULL DEFAULT '', -- an argon2id hash, or empty for none
    issuer     TEXT,                     -- with subject, the OpenID Connect identity that it is bound to
    subject    TEXT,
    created_at INTEGER NOT NULL DEFAULT (unixepoch()),
    UNIQUE (issuer, subject)
) STRICT;

CREATE TABLE sessions (
    hash       BLOB PRIMARY KEY,
    account    INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    hash         BLOB NOT NULL UNIQUE,
    account      INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name         TEXT NOT NULL,
    created_at   INTEGER NOT NULL,
    last_used_at INTEGER
) STRICT;

PRAGMA user_version = 1;
