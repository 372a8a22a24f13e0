package owner

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
)

// processSpace names the boot and the namespace within which this process's ids have meaning.
func processSpace() string {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	return strings.TrimSpace(string(boot)) + " " + namespace
}

// startTime tells when a process started, or gives errNoProcess if it has ended.
func startTime(pid int) (string, error) {
	// /proc may hide other users' processes, so a missing file there proves nothing.
	if errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
		return "", errNoProcess
	}
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return "", err
	}
	const state, started = 0, 19 // counted from after the program's name, which may hold any character
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	switch {
	case len(fields) <= started:
		return "", errors.ErrUnsupported
	case fields[state] == "Z", fields[state] == "X":
		return "", errNoProcess
	}
	return fields[started], nil
}
