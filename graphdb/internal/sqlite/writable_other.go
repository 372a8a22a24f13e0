//go:build !unix

package sqlite

import "os"

// writable reports whether the file may be changed.
func writable(path string) bool {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	return err == nil && file.Close() == nil
}
