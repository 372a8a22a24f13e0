package artifact

import (
	"context"
	"io"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/base/admit"
	"sitegraph/internal/base/progress"
	"sitegraph/internal/site"
)

// maxVariants bounds the artifacts of one name in a set, since clients choose the parameters.
const maxVariants = 16

// Set holds the artifacts of one commit of one crawl. They may point into each other, so a value is only ever given
// out by the set that it was made for. The store's mutex guards the fields that change.
type Set struct {
	store   *Store
	crawl   site.Crawl
	entries []*entry // the last used comes last
	retired bool     // the crawl has changed or is gone, so the set serves only those who already hold it
}

// Detached returns a set for data that is no commit of a stored crawl, such as a crawl with planned changes.
// Its artifacts have no files, and are collected with it.
func Detached() *Set {
	return NewStore("", func(context.Context, site.Crawl) bool { return true }).Of(site.Crawl{})
}

type key struct{ name, params string }

// entry is an artifact in memory, or one that is being built.
type entry struct {
	key
	pinned, durable bool

	ctx     context.Context // of its build
	cancel  context.CancelFunc
	meter   progress.Meter
	waiters int
	ahead   bool // only work that is done ahead of any request has asked for it

	done  chan struct{} // closed when the fields below are set
	built bool
	value any
	size  int64
	err   error
}

func (e *entry) abandoned() bool { return !e.built && e.waiters == 0 }
func (e *entry) evictable() bool { return e.built && !e.pinned }

// join counts the caller among those who wait for an artifact. The caller must fill the entry if it is new.
func (s *Set) join(ctx context.Context, k key, pinned, durable bool) (e *entry, isNew bool) {
	s.store.mu.Lock()
	defer s.store.mu.Unlock()
	i := slices.IndexFunc(s.entries, func(e *entry) bool { return e.key == k })
	if isNew = i < 0; isNew {
		e = &entry{key: k, pinned: pinned, durable: durable, ahead: true, done: make(chan struct{})}
		e.ctx, e.cancel = context.WithCancel(progress.With(onBehalfOf(context.Background(), e), &e.meter))
		s.limitVariants(k.name)
	} else {
		e = s.entries[i]
	}
	e.waiters++
	e.ahead = e.ahead && isAhead(ctx)
	s.entries = moveToEnd(s.entries, e)
	s.store.touch(s)
	return e, isNew
}

func (s *Set) limitVariants(name string) {
	variants := slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return e.name != name || !e.evictable() })
	for _, e := range variants[:max(0, len(variants)+1-maxVariants)] {
		s.entries = without(s.entries, e)
	}
}

func (s *Set) leave(e *entry) {
	s.store.mu.Lock()
	defer s.store.mu.Unlock()
	e.waiters--
	s.cancelIfUnwanted(e)
}

// cancelIfUnwanted stops a build that nobody waits for, unless its file will serve a later request. Of the variants
// of one name only one goes on so, or a client could queue any amount of work and hang up. A build that no request
// has asked for always stops.
func (s *Set) cancelIfUnwanted(e *entry) {
	isRival := func(other *entry) bool { return other != e && other.name == e.name && other.abandoned() }
	if e.abandoned() && (s.retired || !e.durable || e.ahead || slices.ContainsFunc(s.entries, isRival)) {
		e.cancel()
		s.entries = without(s.entries, e)
	}
}

// fill runs a build, and wakes those who wait for it. A failure is not kept, so the next caller tries again.
func (s *Set) fill(e *entry, build func() (value any, size int64, err error)) {
	defer e.cancel()
	value, size, err := func() (_ any, _ int64, err error) {
		defer Recover(&err)
		return build()
	}()
	s.store.mu.Lock()
	defer s.store.mu.Unlock()
	e.built, e.value, e.size, e.err = true, value, size, err
	close(e.done)
	if err != nil {
		s.entries = without(s.entries, e)
	} else if slices.Contains(s.entries, e) {
		s.entries = moveToEnd(s.entries, e)
		s.store.touch(s)
	}
	s.store.trim()
}

// Admit waits until the budget has that many bytes for a step of a build. Until the release, the build must get no other
// artifact that has a Cost.
func (s *Set) Admit(ctx context.Context, bytes int64) (release func(), err error) {
	s.store.preemptFor(ctx)
	progress.Begin(ctx, "waiting for memory", 0)
	defer progress.Begin(ctx, "", 0)
	return s.store.queue.Admit(ctx, admit.Build, "", bytes)
}

// confirm reports whether the crawl is still at the set's commit. What was read across a commit must not be kept under
// the earlier mark, which a copy of the database may still have, so then the whole set is given up.
func (s *Set) confirm(ctx context.Context) bool {
	isCurrent := s.store.isCurrent(ctx, s.crawl)
	if !isCurrent && ctx.Err() == nil {
		s.store.retire(func(other *Set) bool { return other == s })
	}
	return isCurrent
}

// save writes an artifact's file. A running crawl gets none, since its next commit is a moment away.
func (s *Set) save(name string, write func(io.Writer) error) error {
	if s.crawl.State == site.CrawlRunning {
		return errNoFile
	}
	size, err := s.store.folder.write(name, write)
	s.store.mu.Lock()
	retired := s.retired // the crawl may have been deleted while the file was written
	s.store.mu.Unlock()
	if retired {
		s.store.folder.remove(name)
	} else if err == nil {
		s.store.folder.makeRoom(s.crawl, size)
	}
	return err
}

func (s *Set) size() int64 { return lo.SumBy(s.entries, func(e *entry) int64 { return e.size }) }

// essentials returns the last used artifact that is larger than small, and its size together with the pinned ones.
func (s *Set) essentials(small int64) (large *entry, bytes int64) {
	for _, e := range slices.Backward(s.entries) {
		if e.pinned {
			bytes += e.size
		} else if large == nil && e.size > small {
			large, bytes = e, bytes+e.size
		}
	}
	return large, bytes
}

// evict drops the chosen artifacts that were used longest ago, until it has freed that many bytes.
func (s *Set) evict(bytes int64, chosen func(*entry) bool) (freed int64) {
	for _, e := range slices.Clone(s.entries) {
		if freed < bytes && e.evictable() && chosen(e) {
			s.entries, freed = without(s.entries, e), freed+e.size
		}
	}
	return freed
}

func (s *Set) busy() bool {
	return slices.ContainsFunc(s.entries, func(e *entry) bool { return !e.built })
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

func moveToEnd[T comparable](list []T, item T) []T { return append(without(list, item), item) }
