package wait_test

import (
	"fmt"
	"strings"
	"testing"

	"sitegraph/internal/base/wait"
)

func TestAllRunsItsStepsAtTheSameTime(t *testing.T) {
	handed, got := make(chan int), 0
	wait.All(func() { handed <- 7 }, func() { got = <-handed })
	if got != 7 {
		t.Errorf("got %d", got)
	}
}

func TestAllRaisesAStepsPanicOnceTheOthersHaveEnded(t *testing.T) {
	ended := false
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "out of range") || !ended {
			t.Errorf("recovered %q; the other step has ended: %t", cause, ended)
		}
	}()
	wait.All(func() { panic("out of range") }, func() { ended = true })
}
