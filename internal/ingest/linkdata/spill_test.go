package linkdata_test

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"

	"sitegraph/internal/files/tableread"
	"sitegraph/internal/ingest/linkdata"
)

func TestAPageKeepsTheOrderOfRowsThatAreFarApart(t *testing.T) {
	const rows = 600
	var text strings.Builder
	text.WriteString("from,to,anchor,rel\n")
	want := make([][]string, 3)
	for i := range rows { // The long rel makes the links fill more than one sorted run.
		fmt.Fprintf(&text, "@/%d,@/x#%d,a%d,%s\n", i%3, i, i, strings.Repeat("r", 16_000))
		want[i%3] = append(want[i%3], fmt.Sprintf("/%d a%d %d", i%3, i, i))
	}
	s, _ := store(t, text.String(), linkdata.Options{})
	equal(t, links(t, s, "from", "anchor", "fragment"), strings.Join(append(append(want[0], want[1]...), want[2]...), "; "))
}

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestRowsTakeNoMemory(t *testing.T) {
	const rows = 60_000
	r, w := io.Pipe()
	var early, late int64
	go func() {
		defer w.Close()
		fmt.Fprintln(w, "from,to,anchor")
		for i := range rows {
			if i == rows/6 {
				early = liveBytes()
			}
			fmt.Fprintf(w, "https://shop.test/%d,https://shop.test/%d,the anchor %d\n", i%100, i%101, i)
		}
		late = liveBytes()
	}()
	im, err := linkdata.Read(t.Context(), tableread.Stream("links.csv", r), linkdata.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer im.Close()
	if grown := max(late, liveBytes()) - early; im.Report.Used != rows || grown > 8*rows {
		t.Errorf("%d rows took %d bytes", im.Report.Used, grown)
	}
}

func TestNoTemporaryFileIsLeft(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	for text, good := range map[string]bool{screamingFrog: true, screamingFrog + "Omleiding,@/,@/a\n": false, "from,to\n@/,tel:1\n": false} {
		im, err := read(t, text, linkdata.Options{})
		if err == nil {
			im.Close()
		}
		if left, _ := os.ReadDir(folder); (err == nil) != good || len(left) > 0 {
			t.Errorf("%.40q gave %v, and left %v", text, err, left)
		}
	}
}
