package artifact

import (
	"bytes"
	"context"
	"errors"
	"io"
)

var errOutdated = errors.New("the crawl changed while it was read")

// stream builds an artifact into its file, or into memory where that fails, and reads it from there.
func (spec Spec[V]) stream(ctx context.Context, set *Set) (value V, size int64, err error) {
	var failure error // of the build itself, which would fail in memory too
	_ = set.save(spec.fileName(set), func(w io.Writer) error {
		out := &watchedWriter{Writer: w}
		if err := spec.Stream(ctx, out); err != nil {
			if !out.failed {
				failure = err
			}
			return err
		}
		if !set.confirm(ctx) {
			return errOutdated
		}
		return nil
	})
	if failure != nil {
		return value, 0, failure
	}
	if value, found := spec.load(set); found {
		return value, spec.Size(value), nil
	}
	var data bytes.Buffer
	if err := spec.Stream(ctx, &data); err != nil {
		return value, 0, err
	}
	set.confirm(ctx)
	if value, err = spec.Read(io.NewSectionReader(bytes.NewReader(data.Bytes()), 0, int64(data.Len()))); err != nil {
		return value, 0, err
	}
	return value, spec.Size(value) + int64(data.Cap()), nil
}

// watchedWriter tells a full disk from a failed build.
type watchedWriter struct {
	io.Writer
	failed bool
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	w.failed = w.failed || err != nil
	return n, err
}
