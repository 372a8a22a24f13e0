// Package bridge lets sitegraph's own packages reach what is behind a graphdb.DB, and so keeps that out of the
// public API.
package bridge

import (
	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
)

// Handle holds a store and its snapshots. Embedding it adds no exported method to a type.
type Handle struct{ held *analysis.Library }

// Wrap returns a Handle that holds store.
func Wrap(store site.Store) Handle { return Handle{analysis.NewLibrary(store)} }

func (h Handle) library() *analysis.Library { return h.held }

// DB is a *graphdb.DB.
type DB interface{ library() *analysis.Library }

// Store returns a database's store.
func Store(db DB) site.Store { return db.library().Store() }

// Library returns a database's snapshots, which all its users in this process share.
func Library(db DB) *analysis.Library { return db.library() }
