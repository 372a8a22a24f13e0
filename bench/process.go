package main

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// python is Debian's, which sees the packages that bench/run installs.
const python = "/usr/bin/python3"

// cost is what a command took.
type cost struct {
	Seconds float64
	MiB     int     // resident, at the peak
	Silence float64 // the most seconds that passed without a word on its terminal
}

// command returns a command that is stopped, along with its children, when the row ends.
func (b *bench) command(name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Env = os.Environ()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// measure runs a command, with a terminal for its standard error. It must exit with 0 or a status that is allowed.
func (b *bench) measure(cmd *exec.Cmd, allowed ...int) cost {
	// Linux would count this process's own peak in a child's, so GNU time stands between them.
	peakFile := filepath.Join(b.temp, "peak")
	timed := b.command("/usr/bin/time", append([]string{"-q", "-f", "%M", "-o", peakFile}, cmd.Args...)...)
	screen, terminal, err := pty.Open()
	check(err)
	defer screen.Close()
	check(pty.Setsize(screen, &pty.Winsize{Rows: 24, Cols: 80}))
	timed.Dir, timed.Env = cmd.Dir, append(cmd.Environ(), "TERM=xterm")
	timed.Stdout, timed.Stderr = cmd.Stdout, terminal
	start := time.Now()
	check(timed.Start())
	terminal.Close()
	said, silence := watch(screen)
	err = timed.Wait()
	seconds := time.Since(start).Seconds()
	require(err == nil || slices.Contains(allowed, timed.ProcessState.ExitCode()),
		"%s: %v: %q", strings.Join(cmd.Args, " "), err, said[max(len(said)-300, 0):])
	kib := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(peakFile))))))
	return cost{seconds, kib >> 10, silence.Seconds()}
}

// watch reads a terminal until its command ends.
func watch(screen *os.File) (said []byte, silence time.Duration) {
	buffer := make([]byte, 4096)
	for {
		start := time.Now()
		n, err := screen.Read(buffer)
		said, silence = append(said, buffer[:n]...), max(silence, time.Since(start))
		if err != nil {
			return said, silence
		}
	}
}

// output is measure for a command whose result is needed.
func (b *bench) output(cmd *exec.Cmd) ([]byte, cost) {
	var out bytes.Buffer
	cmd.Stdout = &out
	took := b.measure(cmd)
	return out.Bytes(), took
}

// serve starts a server, waits until it listens at the address, and returns a function that stops it.
func (b *bench) serve(cmd *exec.Cmd, address string) (stop func()) {
	check(cmd.Start())
	stop = func() { _, _ = cmd.Cancel(), cmd.Wait() }
	for start := time.Now(); time.Since(start) < time.Minute && b.ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return stop
		}
	}
	stop()
	panic(cmd.Path + " does not listen on " + address)
}

func freeAddress() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func seconds(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}
