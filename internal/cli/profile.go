package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
)

// profile records where a command spends its time and memory, for go tool pprof.
type profile struct {
	folder string // --profile
	cpu    *os.File
}

func (p *profile) start() error {
	if p.folder == "" {
		return nil
	}
	err := os.MkdirAll(p.folder, 0o777)
	if err == nil {
		p.cpu, err = os.Create(filepath.Join(p.folder, "cpu.pprof"))
	}
	if err == nil {
		err = pprof.StartCPUProfile(p.cpu)
	}
	if err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	return nil
}

// stop must come before the database is closed, so that the heap still holds the crawl.
func (p *profile) stop() error {
	if p.cpu == nil {
		return nil
	}
	pprof.StopCPUProfile()
	heap, err := os.Create(filepath.Join(p.folder, "heap.pprof"))
	if err == nil {
		runtime.GC() // the profile shows the heap as of the last collection
		err = errors.Join(pprof.WriteHeapProfile(heap), heap.Close())
	}
	if err := errors.Join(err, p.cpu.Close()); err != nil {
		return fmt.Errorf("--profile: %w", err)
	}
	return nil
}
