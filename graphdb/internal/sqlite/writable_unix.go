//go:build unix

package sqlite

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// writable reports whether the file and its folder may be changed. It must not open the file: closing any
// descriptor drops all of this process's locks on it, SQLite's too.
func writable(path string) bool {
	return unix.Access(path, unix.W_OK) == nil && unix.Access(filepath.Dir(path), unix.W_OK) == nil
}
