// Package artifact owns all that is derived from a crawl, such as its snapshot, its indexes and its findings.
//
// An artifact is known by the commit that it was derived from, and by its name, version and parameters. It is built
// once however many ask for it, in a goroutine of its own, so that it outlives a request that gives up. It stays in
// memory while the budget allows, and in a file for later processes. A file that is missing or damaged, or that can't
// be written, only costs another build.
package artifact

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"

	"sitegraph/internal/base/progress"
)

// Spec says what an artifact is, and how it is built and stored.
type Spec[V any] struct {
	Name   string // as users see it while they wait, such as "search index"
	Params string // all that the value depends on besides the crawl, such as the rank model

	// Version must be raised whenever the same crawl would give another file. With 0, a file serves only the
	// executable that wrote it, which suits results that depend on much of the program.
	Version int

	// Cost estimates the bytes that Build needs, and Build waits until the budget has them. Only a Build without
	// a Cost may get other artifacts, since builds that hold a share of the budget could wait for each other.
	// Such a Build calls Set.Admit for the steps in between.
	Cost  int64
	Build func(context.Context) (V, error)

	Size   func(V) int64 // estimates the bytes that the value holds in memory
	Pinned bool          // others point into the value, so it stays in memory as long as any artifact of its Set

	// Write and Read keep the value in a file. Without them it is kept in memory only, and its build is cancelled when
	// nobody waits for it any more. Read gets the start of an *os.File whose checksum has been verified.
	Write func(io.Writer, V) error
	Read  func(*io.SectionReader) (V, error)

	// Stream takes the place of Build and Write for an artifact that is too large to hold. It writes the file as it goes,
	// and the value is what Read makes of that. The value may keep the reader, which holds the file open. Where no
	// file can be kept, the reader's bytes are in memory, and they count towards the value's size.
	Stream func(context.Context, io.Writer) error
}

func (spec Spec[V]) isDurable() bool { return spec.Read != nil }

func (spec Spec[V]) key() key { return key{spec.Name, spec.Params} }

// Get returns an artifact from memory, from its file or from a build. Callers share the value, and must not change it.
// While it waits, the progress meter of ctx follows the build.
func Get[V any](ctx context.Context, set *Set, spec Spec[V]) (value V, err error) {
	if err := ctx.Err(); err != nil {
		return value, err
	}
	e, isNew := set.join(ctx, spec.key(), spec.Pinned, spec.isDurable())
	defer set.leave(e)
	if isNew {
		go set.fill(e, func() (any, int64, error) { return spec.obtain(e.ctx, set) })
	}
	defer progress.Follow(ctx, &e.meter)()
	select {
	case <-e.done:
		value, _ = e.value.(V)
		return value, e.err
	case <-ctx.Done():
		return value, ctx.Err()
	}
}

// Memo is Get for a value that is quick to compute and can't fail. It keeps the value in memory only.
func Memo[V any](set *Set, name string, params any, size int64, compute func() V) V {
	value, err := Get(context.Background(), set, Spec[V]{
		Name: name, Params: fmt.Sprintf("%#v", params), Size: func(V) int64 { return size },
		Build: func(context.Context) (V, error) { return compute(), nil },
	})
	if err != nil {
		panic(err) // compute panicked, and its caller is the one to recover
	}
	return value
}

var errNotKept = errors.New("the artifact has not been made")

// Find returns an artifact from memory or from its file, for a caller that otherwise makes the value itself and Puts it.
func Find[V any](ctx context.Context, set *Set, spec Spec[V]) (value V, found bool) {
	spec.Cost, spec.Build = 0, func(context.Context) (V, error) { return *new(V), errNotKept }
	value, err := Get(ctx, set, spec)
	return value, err == nil
}

// Put keeps a value that was made as a by-product of other work, unless the set has that artifact already.
func Put[V any](ctx context.Context, set *Set, spec Spec[V], value V) {
	e, isNew := set.join(ctx, spec.key(), spec.Pinned, spec.isDurable())
	defer set.leave(e)
	if isNew {
		set.fill(e, func() (any, int64, error) {
			spec.keep(ctx, set, value)
			return value, spec.Size(value), nil
		})
	}
}

func (spec Spec[V]) obtain(ctx context.Context, set *Set) (value V, size int64, err error) {
	if value, found := spec.load(set); found {
		return value, spec.Size(value), nil
	}
	if spec.Cost > 0 {
		release, err := set.Admit(ctx, spec.Cost)
		if err != nil {
			return value, 0, err
		}
		defer release()
	}
	if spec.Stream != nil {
		return spec.stream(ctx, set)
	}
	if value, err = spec.Build(ctx); err != nil {
		return *new(V), 0, err
	}
	spec.keep(ctx, set, value)
	return value, spec.Size(value), nil
}

func (spec Spec[V]) fileName(set *Set) string {
	return fileName(set.crawl, spec.key(), spec.Version)
}

func (spec Spec[V]) load(set *Set) (value V, found bool) {
	if spec.Read == nil {
		return value, false
	}
	err := set.store.folder.read(spec.fileName(set), spec.Stream != nil, func(r *io.SectionReader) (err error) {
		defer Recover(&err)
		value, err = spec.Read(r)
		return err
	})
	return value, err == nil
}

// keep saves a new value.
func (spec Spec[V]) keep(ctx context.Context, set *Set, value V) {
	if spec.Write != nil && set.confirm(ctx) {
		progress.Begin(ctx, "saving", 0)
		_ = set.save(spec.fileName(set), func(w io.Writer) error { return spec.Write(w, value) }) // the value serves without its file
	}
}

var errPanic = errors.New("internal error; the log has the details")

// Recover logs a panic, and turns it into an error that is fit for clients. A build defers it in each goroutine that
// it starts, where a panic would otherwise end the process.
func Recover(err *error) {
	if cause := recover(); cause != nil {
		slog.Error("a build panicked", "panic", cause, "stack", string(debug.Stack()))
		*err = errPanic
	}
}
