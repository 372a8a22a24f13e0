package spill

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestASorterGroupsAsAMapDoes(t *testing.T) {
	const keys, step = 300, 7
	for _, size := range []int{1, 5000, runBytes} {
		sorter, err := NewSorter()
		check(t, err)
		sorter.runBytes = size
		random, want := rand.New(rand.NewPCG(1, 2)), map[uint32][]string{}
		for i := range 2000 {
			key, value := random.Uint32N(keys), strings.Repeat(strconv.Itoa(i), random.IntN(4))
			if i%500 == 0 {
				value = strings.Repeat("long", writeBuffer)
			}
			want[key] = append(want[key], value)
			check(t, sorter.Add(key, []byte(value)))
		}
		for range 2 {
			reader, err := sorter.Reader()
			check(t, err)
			got := map[uint32][]string{}
			for first := uint32(0); first < keys; first += step {
				check(t, reader.Below(first+step, func(key uint32, value []byte) {
					if key < first || key >= first+step {
						t.Errorf("the key %d came in the range from %d", key, first)
					}
					got[key] = append(got[key], string(value))
				}))
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("runs of %d bytes give other groups", size)
			}
		}
		sorter.Close()
	}
}

func TestAFileGivesItsRecordsBackAndLeavesNothing(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	file, err := Create()
	check(t, err)
	check(t, file.Add(900, []byte("a")))
	check(t, file.Add(2, nil))
	got := ""
	check(t, file.Each(func(key uint32, value []byte) error {
		got += strconv.Itoa(int(key)) + string(value) + ";"
		return nil
	}))
	file.Close()
	if left, _ := os.ReadDir(folder); got != "900a;2;" || len(left) > 0 {
		t.Errorf("got %q, and left %v", got, left)
	}
}

func TestAFailureNamesTheFolder(t *testing.T) {
	file, err := Create()
	check(t, err)
	file.Close()
	if err := file.Add(1, make([]byte, 2*writeBuffer)); err == nil || !strings.Contains(err.Error(), os.TempDir()) {
		t.Errorf("a failed write gave %v", err)
	}
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	if _, err := Create(); err == nil || !strings.Contains(err.Error(), "TMPDIR") {
		t.Errorf("an absent folder gave %v", err)
	}
}
