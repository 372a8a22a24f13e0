package owner

import (
	"errors"
	"strconv"

	"golang.org/x/sys/unix"
)

// processSpace names the boot within which this process's ids have meaning.
func processSpace() string {
	boot, _ := unix.Sysctl("kern.bootsessionuuid")
	return boot
}

// startTime tells when a process started, or gives errNoProcess if it has ended.
func startTime(pid int) (string, error) {
	if errors.Is(unix.Kill(pid, 0), unix.ESRCH) {
		return "", errNoProcess
	}
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return "", err
	}
	const zombie = 5
	if info.Proc.P_stat == zombie {
		return "", errNoProcess
	}
	return strconv.FormatInt(info.Proc.P_starttime.Nano(), 10), nil
}
