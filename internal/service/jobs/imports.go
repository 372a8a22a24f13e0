package jobs

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"sitegraph/internal/base/admit"
	"sitegraph/internal/engine"
	"sitegraph/internal/ingest/pagedata"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/site"
)

// BytesPerUploadByte estimates an import's memory. A table takes 16 times its size while it is imported, and an archive
// may hold a table of 30 times its own.
const BytesPerUploadByte = 500

// ImportState says how far an import has come. Its values are the names in the GraphQL schema.
type ImportState string

// The states of an import.
const (
	ImportReading   ImportState = "READING"
	ImportFetching  ImportState = "FETCHING"
	ImportAnalysing ImportState = "ANALYSING"
	ImportFinished  ImportState = "FINISHED"
	ImportStopped   ImportState = "STOPPED"
	ImportFailed    ImportState = "FAILED"
)

// ImportSpec describes an import into a stored crawl.
type ImportSpec struct {
	Crawl   site.Crawl
	Names   []string // of its files
	Read    func(context.Context) ([]*pagedata.File, error)
	Memory  int64 // the bytes to wait for before Read is called; 0 if the caller has done that
	Options pagedata.Options
}

// ImportStatus is an import at one moment.
type ImportStatus struct {
	Names              []string
	State              ImportState
	Done, Queued       int
	StartedAt, EndedAt time.Time
	Summary            *pagedata.Summary // once it has ended, unless it changed nothing
	Failure            string            // for clients; empty unless it failed
}

// Import is one import, which outlives the request that began it. A crawl has one at a time, and the Manager remembers
// its last until the server stops. It takes no slot, since the crawl's page limit and the memory budget bound it.
type Import struct {
	cancel context.CancelCauseFunc
	done   chan struct{}
	err    error // set before done is closed

	mu     sync.Mutex
	status ImportStatus
}

// StartImport begins an import in the background.
func (m *Manager) StartImport(ctx context.Context, spec ImportSpec) (*Import, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	id := spec.Crawl.ID
	if m.life.Err() != nil {
		return nil, errStopping
	}
	if last := m.imports[id]; last != nil && !closed(last.done) {
		return nil, site.Errorf(site.Conflict, "an import into crawl %d is still going on; wait for it to end", id)
	}
	ctx, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	job := &Import{
		cancel: cancel, done: make(chan struct{}),
		status: ImportStatus{Names: spec.Names, State: ImportReading, StartedAt: time.Now()},
	}
	m.imports[id] = job
	m.working.Go(func() {
		defer close(job.done)
		defer cancel(nil)
		defer context.AfterFunc(m.life, func() { cancel(engine.ErrServerStops) })()
		result, err := m.runImport(ctx, job, spec)
		job.end(id, result, err)
	})
	return job, nil
}

func (m *Manager) runImport(ctx context.Context, job *Import, spec ImportSpec) (_ *pagedata.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	memory := m.library.Queue().Ticket(admit.Import, accounts.CallerName(ctx))
	defer memory.Release()
	if spec.Memory > 0 {
		if err := memory.Reserve(ctx, spec.Memory); err != nil {
			return nil, err
		}
	}
	files, err := spec.Read(ctx)
	if err != nil {
		return nil, err
	}
	spec.Options.Fetch.Monitor.Progress = func(progress site.Progress) {
		if progress.Done > 0 { // The rows are stored by now, and a slow site must not hold up other imports.
			memory.Release()
		}
		job.progressed(progress)
	}
	return pagedata.Apply(ctx, m.library, files, spec.Options)
}

func (i *Import) progressed(progress site.Progress) {
	i.mu.Lock()
	defer i.mu.Unlock()
	switch progress.Activity {
	case engine.Loading:
		return
	case engine.Ranking:
		i.status.State = ImportAnalysing
	default:
		i.status.State = ImportFetching
	}
	i.status.Done, i.status.Queued = progress.Done, progress.Queued
}

func (i *Import) end(id site.CrawlID, result *pagedata.Result, err error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.err, i.status.EndedAt = err, time.Now()
	if result != nil {
		i.status.Summary = result.Summary()
	}
	switch {
	case err == nil:
		i.status.State = ImportFinished
	case errors.Is(err, context.Canceled):
		i.status.State = ImportStopped
		i.err = site.Errorf(site.Conflict, "the import was stopped before its end; import the files again to finish it")
	default:
		i.status.State, i.status.Failure = ImportFailed, explain(id, err)
	}
	slog.Info("an import ended", "crawl", id, "state", i.status.State)
}

// Status returns how far the import has come.
func (i *Import) Status() ImportStatus {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.status
}

// Wait returns what the import did, once it has ended. If ctx ends first, the import goes on.
func (i *Import) Wait(ctx context.Context) (*pagedata.Summary, error) {
	select {
	case <-i.done:
		return i.Status().Summary, i.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// LastImport returns this server's latest import into a crawl, or nil. A nil Manager has none.
func (m *Manager) LastImport(id site.CrawlID) *Import {
	if m == nil {
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.imports[id]
}

// StopImport ends the import into a crawl, if one is going on. What it has stored stays, and the crawl gets back the
// state that it had.
func (m *Manager) StopImport(ctx context.Context, id site.CrawlID) error {
	job := m.LastImport(id)
	if job == nil {
		return nil
	}
	job.cancel(nil)
	select {
	case <-job.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
