// Package bridge lets sitegraph's own packages reach the store behind a graphdb.DB, which keeps the store's
// interface out of the public API.
package bridge

import "sitegraph/internal/site"

// Handle holds a store. Embedding it adds no exported method to a type.
type Handle struct{ held site.Store }

// Wrap returns a Handle that holds store.
func Wrap(store site.Store) Handle { return Handle{store} }

func (h Handle) store() site.Store { return h.held }

// Store returns the store behind a *graphdb.DB.
func Store(db interface{ store() site.Store }) site.Store { return db.store() }
