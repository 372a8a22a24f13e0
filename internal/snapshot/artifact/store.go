package artifact

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/base/admit"
	"sitegraph/internal/base/progress"
	"sitegraph/internal/site"
)

// DefaultBudget is how many bytes a Store may use, unless it is told otherwise.
const DefaultBudget = 2 << 30

// maxSets bounds the number of small crawls in memory, whose fixed costs the budget doesn't count.
const maxSets = 32

// Store holds the artifacts of a database's crawls, within a memory budget. It is safe for concurrent use.
type Store struct {
	folder    *folder
	isCurrent func(context.Context, site.Crawl) bool
	queue     *admit.Queue

	mu      sync.Mutex
	sets    []*Set // the last used comes last
	budget  int64
	giveWay context.CancelCauseFunc // stops the work that is being done ahead, if there is any
}

// NewStore returns a Store that keeps its files in dir, or none if that is empty.
// isCurrent reports whether a crawl is still at the commit that it was listed with.
func NewStore(dir string, isCurrent func(context.Context, site.Crawl) bool) *Store {
	s := &Store{folder: &folder{dir: dir, limit: folderLimit}, isCurrent: isCurrent, budget: DefaultBudget}
	s.queue = admit.New(s.free)
	return s
}

// Commit identifies a crawl's content. It has the random mark, since copies of a database share their revisions,
// and the state, since that changes without a commit when a crawl's process dies. It also has the site's keywords,
// which decide what is promotable, and so bear on nearly all that is derived.
func Commit(crawl site.Crawl) string {
	return fmt.Sprint(crawl.Key, " ", crawl.Revision, " ", crawl.Mark, " ", crawl.State, " ", crawl.Site, " ", crawl.KeywordsMark)
}

// Of returns the set of a crawl's commit. It drops those of earlier commits, so that both are not in memory together.
func (s *Store) Of(crawl site.Crawl) *Set {
	commit := Commit(crawl)
	s.retire(func(set *Set) bool {
		return set.crawl.Key == crawl.Key && set.crawl.Revision <= crawl.Revision && Commit(set.crawl) != commit
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, set := range slices.Backward(s.sets) {
		if set.crawl.Key == crawl.Key && Commit(set.crawl) == commit {
			return set
		}
	}
	set := &Set{store: s, crawl: crawl}
	s.touch(set)
	return set
}

// Forget drops a crawl's artifacts from memory.
func (s *Store) Forget(crawl site.Crawl) {
	s.retire(func(set *Set) bool { return set.crawl.Key == crawl.Key })
}

// Delete drops a crawl's artifacts from memory and from disk.
func (s *Store) Delete(crawl site.Crawl) {
	s.Forget(crawl)
	s.folder.removeAllOf(crawl)
}

func (s *Store) retire(outdated func(*Set) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sets = slices.DeleteFunc(s.sets, func(set *Set) bool {
		if set.retired = outdated(set); set.retired {
			for _, e := range slices.Clone(set.entries) {
				set.cancelIfUnwanted(e)
			}
		}
		return set.retired
	})
}

// touch marks a set as the last used. One that was evicted while a request held it counts again.
func (s *Store) touch(set *Set) {
	if !set.retired {
		s.sets = moveToEnd(s.sets, set)
	}
}

// trim evicts artifacts until the rest fit the budget, starting with the crawl that was used longest ago, and
// with its large artifacts. It keeps a set with a build, which later callers can join.
//
// The crawl that was used last always keeps its pinned artifacts, its last used large one, and a quarter of the budget
// for small ones. Otherwise every request about a crawl that outgrows the budget would load them all again.
func (s *Store) trim() {
	if len(s.sets) == 0 {
		return
	}
	newest, quarter := s.sets[len(s.sets)-1], s.budget/4
	large, needed := newest.essentials(quarter)
	excess := s.held() - max(s.budget, needed+quarter)
	for _, set := range slices.Clone(s.sets) {
		excess -= set.evict(excess, func(e *entry) bool { return e.size > quarter && e != large })
		excess -= set.evict(excess, func(e *entry) bool { return e.size <= quarter })
		if (excess > 0 || len(s.sets) > maxSets) && set != newest && !set.busy() {
			s.sets, excess = without(s.sets, set), excess-set.size()
		}
	}
}

func (s *Store) held() int64 { return lo.SumBy(s.sets, (*Set).size) }

// Held returns about how many bytes the artifacts in memory take.
func (s *Store) Held() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held()
}

// SetBudget sets how many bytes the artifacts and the work in progress may take.
func (s *Store) SetBudget(bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.budget = bytes
	s.trim()
}

// Queue admits work within what the artifacts leave of the budget.
func (s *Store) Queue() *admit.Queue { return s.queue }

// free returns the bytes that work in progress may use. It always has a quarter of the budget.
func (s *Store) free() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return max(s.budget-s.held(), s.budget/4)
}

// Build is an artifact in the making.
type Build struct {
	Name, Activity string
	Done, Total    int // of its present step; Total is 0 if it is not known
}

// Builds lists, by name, the artifacts of a crawl whose files are being made.
func (s *Store) Builds(crawl site.Crawl) (builds []Build) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, set := range s.sets {
		for _, e := range set.entries {
			if set.crawl.Key == crawl.Key && !e.built && e.durable {
				step := cmp.Or(e.meter.Step(), new(progress.Step))
				builds = append(builds, Build{e.name, step.Activity, step.Done(), step.Total})
			}
		}
	}
	slices.SortStableFunc(builds, func(a, b Build) int { return cmp.Compare(a.Name, b.Name) })
	return builds
}
