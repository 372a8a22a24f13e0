package owner

import (
	"errors"
	"strconv"

	"golang.org/x/sys/windows"
)

func processSpace() string { return "" }

// startTime tells when a process started, or gives errNoProcess if it has ended.
func startTime(pid int) (string, error) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION|windows.SYNCHRONIZE, false, uint32(pid))
	if errors.Is(err, windows.ERROR_INVALID_PARAMETER) {
		return "", errNoProcess
	}
	if err != nil {
		return "", err
	}
	defer windows.CloseHandle(process)
	// A process that has ended can be opened for as long as another holds a handle to it.
	if event, err := windows.WaitForSingleObject(process, 0); err == nil && event == windows.WAIT_OBJECT_0 {
		return "", errNoProcess
	}
	var created, exited, kernel, user windows.Filetime
	if err := windows.GetProcessTimes(process, &created, &exited, &kernel, &user); err != nil {
		return "", err
	}
	return strconv.FormatInt(created.Nanoseconds(), 10), nil
}
