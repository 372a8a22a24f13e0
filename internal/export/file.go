package export

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// replaceFile writes a file beside path, and gives it that name only once it is whole.
func replaceFile(ctx context.Context, path string, write func(*bufio.Writer) error) error {
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	file, err := createBeside(target)
	if err != nil {
		return writeError(path, err)
	}
	out := bufio.NewWriterSize(file, 256<<10)
	err = cmp.Or(write(out), out.Flush(), ctx.Err())
	if err == nil {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), target)
	}
	if err != nil {
		os.Remove(file.Name())
		return writeError(path, err)
	}
	return nil
}

// createBeside creates a temporary file that is no more readable than the one that it will replace.
func createBeside(path string) (*os.File, error) {
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return nil, errors.New("it is a folder or a device; give another name")
		}
		if mode = old.Mode().Perm(); mode&0o200 == 0 {
			return nil, errors.New("it is read-only; give another name")
		}
	}
	name := filepath.Join(filepath.Dir(path), ".sitegraph-"+rand.Text()+".tmp")
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	return file, err
}

// writeError names the user's file rather than the temporary one.
func writeError(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("can't write %s: %w", path, err)
}
