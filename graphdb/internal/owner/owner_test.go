package owner

import (
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Getenv("OWNER_TEST_CHILD") != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	os.Exit(m.Run())
}

func TestHolds(t *testing.T) {
	changed := func(change func(*identity)) Owner {
		id := New().identity()
		change(&id)
		return id.owner()
	}
	elsewhere := changed(func(id *identity) { id.Host, id.Started = "other.test", "0" })
	for _, c := range []struct {
		name    string
		owner   Owner
		silence time.Duration
		want    bool
	}{
		{"nobody", "", 0, false},
		{"this process", New(), Heartbeat, true},
		{"a process that hangs", New(), Timeout, false},
		{"an earlier process with the same id", changed(func(id *identity) { id.Started = "0" }), 0, false},
		{"another container", changed(func(id *identity) { id.Space, id.Started = "other", "0" }), 0, true},
		{"another host", elsewhere, Timeout - time.Second, true},
		{"another host, silent", elsewhere, Timeout, false},
		{"unreadable", "?", 0, true},
	} {
		if got := c.owner.Holds(c.silence); got != c.want {
			t.Errorf("%s: Holds = %v, want %v", c.name, got, c.want)
		}
	}
}

func TestKilledProcessLosesItsClaimBeforeItIsReaped(t *testing.T) {
	child := exec.Command(os.Args[0])
	child.Env = append(os.Environ(), "OWNER_TEST_CHILD=1")
	if _, err := child.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	claim := identify(child.Process.Pid).owner()
	if !claim.Holds(0) {
		t.Error("a running process holds no claim")
	}
	if err := child.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); claim.Holds(0); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("a zombie keeps its claim")
		}
	}
	if _ = child.Wait(); claim.Holds(0) {
		t.Error("a reaped process keeps its claim")
	}
}
