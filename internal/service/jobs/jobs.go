// Package jobs runs crawls and imports inside a server. It starts, pauses and resumes them, reports their progress, and resumes
// them after a restart. Everything that must outlast the process is stored with the crawl.
package jobs

import (
	"cmp"
	"context"
	"sync"

	"sitegraph/internal/crawl/confine"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/library"
)

// The defaults of Limits.
const (
	DefaultMaxCrawls = 4
	DefaultMaxUpload = 64 << 20
)

// Limits are what a server's operator lets its clients do.
type Limits struct {
	MaxCrawls int          // running at once
	MaxUpload int64        // bytes in the files of one request
	Allowed   confine.Rule // the private networks and folders that a confined crawl may reach
}

// Hooks tie crawls to accounts and projects. Each may be nil, and must be set before Open.
type Hooks struct {
	// ConfineAll reports whether every crawl is confined, whatever its Spec or Terms say.
	ConfineAll func(context.Context) bool
	// Shared reports whether there are several accounts, so that none may take every slot.
	Shared func(context.Context) bool
	// Terms is asked before a crawl is resumed, by a user or after a restart. An error leaves it paused.
	Terms func(context.Context, site.Crawl) (Terms, error)
	// Ended is told of a crawl that has finished, failed, was refused by its site, or was paused or stopped by a user.
	Ended func(context.Context, site.Crawl)
}

// Terms are the login and limits that a crawl is resumed with.
type Terms struct {
	Login    site.Login // unless the user gives one
	Confined bool       // one that began confined stays so anyway
	MaxPages int        // lowers the crawl's own limit; 0 for none
	Owner    int64      // the account whose slot it takes, unless a user resumes it
}

// Spec describes a new crawl.
type Spec struct {
	URL      string
	Options  site.Options
	Confined bool                   // no folder, no private address
	Owner    int64                  // the account whose slot it takes, unless a user starts it
	Stored   func(site.Crawl) error // called before the crawl has a page; an error deletes it. May be nil
}

// Manager runs the crawls of one server. Each run is a job, which holds one of a fixed number of slots from its start
// until its final state is stored. A Manager is safe for concurrent use.
type Manager struct {
	Hooks
	library *library.Library
	limits  Limits

	life     context.Context // ends when the server stops
	shutDown context.CancelFunc
	working  sync.WaitGroup
	counters counters

	mu      sync.Mutex
	slots   slots
	jobs    map[site.CrawlID]*job
	imports map[site.CrawlID]*Import
	failed  map[site.CrawlID]bool // must not be resumed, although storing that state failed
}

// New returns a Manager of a library's crawls. Limits that are zero have their defaults.
func New(library *library.Library, limits Limits) *Manager {
	limits.MaxCrawls = cmp.Or(limits.MaxCrawls, DefaultMaxCrawls)
	limits.MaxUpload = cmp.Or(limits.MaxUpload, DefaultMaxUpload)
	m := &Manager{
		library: library, limits: limits,
		slots: slots{free: limits.MaxCrawls, held: map[int64]int{}},
		jobs:  map[site.CrawlID]*job{}, imports: map[site.CrawlID]*Import{}, failed: map[site.CrawlID]bool{},
	}
	m.life, m.shutDown = context.WithCancel(context.Background())
	return m
}

// Close ends the subscriptions, and waits until the crawls are stored for the next server to go on with.
func (m *Manager) Close() {
	m.mu.Lock()
	m.shutDown()
	m.mu.Unlock()
	m.working.Wait()
}

// Limits returns the server's limits. A nil Manager, which stands for no server, has the defaults.
func (m *Manager) Limits() Limits {
	if m == nil {
		return Limits{MaxCrawls: DefaultMaxCrawls, MaxUpload: DefaultMaxUpload}
	}
	return m.limits
}

// Confinement returns the rule that the caller's requests are held to, or nil if they are not confined.
// Whatever an account asks for is confined.
func (m *Manager) Confinement(ctx context.Context) *confine.Rule {
	if accounts.From(ctx) == nil && (m == nil || m.ConfineAll == nil || !m.ConfineAll(ctx)) {
		return nil
	}
	return new(m.Limits().Allowed)
}
