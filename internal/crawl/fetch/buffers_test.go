package fetch

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/iotest"
)

func TestBodiesAreReadWholeUpToTheLimit(t *testing.T) {
	source := make([]byte, 3<<mostBufferBits)
	_, _ = rand.NewChaCha8([32]byte{}).Read(source)
	for _, size := range []int{0, 1, 1<<leastBufferBits - 1, 1 << leastBufferBits, 1 << mostBufferBits, len(source)} {
		for _, expected := range []int{0, size / 3, size} {
			for _, limit := range []int{size / 2, size, MaxPageBytes} {
				body, err := readAll(iotest.HalfReader(bytes.NewReader(source[:size])), min(expected, limit), limit)
				if body == nil || !bytes.Equal(body, source[:min(size, limit)]) || errors.Is(err, errTooLarge) != (size > limit) {
					t.Fatalf("%d bytes, %d expected, limit %d: got %d bytes, %v", size, expected, limit, len(body), err)
				}
				recycle(body)
			}
		}
	}
}

func TestABrokenBodyKeepsWhatCame(t *testing.T) {
	body, err := readAll(io.MultiReader(bytes.NewBufferString("start"), iotest.ErrReader(io.ErrUnexpectedEOF)), 100, 1000)
	if string(body) != "start" || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %q, %v", body, err)
	}
}
