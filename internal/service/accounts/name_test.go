package accounts

import (
	"strings"
	"testing"
)

func TestANameHasUpTo254Characters(t *testing.T) {
	for length, valid := range map[int]bool{0: false, 1: true, 254: true, 255: false} {
		if err := CheckName(strings.Repeat("é", length)); (err == nil) != valid {
			t.Errorf("%d characters: %v", length, err)
		}
	}
}
