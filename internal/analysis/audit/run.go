package audit

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// run is a check's view of one Run. Checks run at the same time, so each has a copy of its own.
type run struct {
	*snapshot.Snapshot
	ctx    context.Context
	live   []*site.Page // in URL order
	kinds  *snapshot.LinkKinds
	shared *sync.Map // by name, a function that returns what several checks need
	err    error     // set by a check that could not read the crawl, which ends the run

	readers []func(*site.Page, *site.Document)
	endings []func()
}

// runChecks runs those checks on a crawl, on all cores, and with one pass over its documents for all of them.
func runChecks(ctx context.Context, s *snapshot.Snapshot, checks []*Check) (packedResults, error) {
	common := run{Snapshot: s, ctx: ctx, live: s.LivePages(), kinds: s.LinkKinds(), shared: new(sync.Map)}
	passes := make([]*pass, len(checks))
	for i, check := range checks {
		passes[i] = &pass{run: new(common), check: check, limit: check.Limit}
	}
	if err := eachPass(passes, func(p *pass) { p.check.find(p) }); err != nil {
		return nil, err
	}
	if err := common.readDocuments(passes); err != nil {
		return nil, err
	}
	if err := eachPass(passes, (*pass).finish); err != nil {
		return nil, err
	}
	return pack(passes), nil
}

func eachPass(passes []*pass, do func(*pass)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range passes {
		group.Go(func() (err error) {
			defer artifact.Recover(&err)
			if p.ctx.Err() == nil {
				do(p)
			}
			if err := cmp.Or(p.err, p.ctx.Err()); err != nil {
				return fmt.Errorf("checking for %s: %w", p.check.Name, err)
			}
			return nil
		})
	}
	return group.Wait()
}

// readDocuments unpacks each document once, for all the checks that asked.
func (r *run) readDocuments(passes []*pass) error {
	var readers []func(*site.Page, *site.Document)
	for _, p := range passes {
		readers = append(readers, p.readers...)
	}
	if len(readers) == 0 {
		return nil
	}
	return r.EachDocument(r.ctx, r.live, func(page *site.Page, document *site.Document) {
		for _, read := range readers {
			read(page, document)
		}
	})
}

// eachDocument registers read to be called with every live page's document, after all checks have started. It is called
// from several goroutines, and must not keep the document.
func (r *run) eachDocument(read func(*site.Page, *site.Document)) {
	r.readers = append(r.readers, read)
}

// afterDocuments registers a function to be called after all documents are read. Those of one check run in the order of
// registration.
func (r *run) afterDocuments(ending func()) { r.endings = append(r.endings, ending) }

// share returns what several checks need, and makes it only for the first that asks. Call it from a check's own
// function, not from a reader of documents. What it returns is used by several goroutines.
func share[T any](p *pass, name string, build func(*run) T) T {
	get, _ := p.shared.LoadOrStore(name, sync.OnceValue(func() T { return build(p.run) }))
	return get.(func() T)()
}
