package column

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"
	"time"
	"weak"
)

type row struct {
	number   int
	float    float64
	flag     bool
	text     string
	label    string
	optional *string
	values   map[string]string
}

type table struct {
	number   Ints[int]
	float    Floats
	flag     Bools
	text     Texts
	label    Labels
	optional OptionalTexts
	values   Encoded[map[string]string]
}

func (t *table) columns() []Column {
	return []Column{&t.number, &t.float, &t.flag, &t.text, &t.label, &t.optional, &t.values}
}

func (t *table) at(i int) row {
	return row{t.number.At(i), t.float.At(i), t.flag.At(i), t.text.At(i), t.label.At(i), t.optional.At(i), t.values.At(i)}
}

func tableOf(rows []row) *table {
	t := &table{}
	for i, r := range rows {
		t.number.Set(i, r.number)
		t.float.Set(i, r.float)
		t.flag.Set(i, r.flag)
		t.text.Set(i, r.text)
		t.label.Set(i, r.label)
		t.optional.Set(i, r.optional)
		t.values.Set(i, r.values)
	}
	return t
}

func pick[T any](r *rand.Rand, values ...T) T { return values[r.IntN(len(values))] }

// randomRows has numbers at the edges of each width, and ends in rows that are all zero.
func randomRows(r *rand.Rand) []row {
	rows, edge := make([]row, pick(r, 0, 1, blockRows, 3*blockRows+1)), 1<<pick(r, 7, 15, 23, 31, 39, 47, 55, 62)
	for i := range pick(r, len(rows), len(rows)/3) {
		text := pick(r, "", "\xff\x00é", fmt.Sprint(i))
		rows[i] = row{
			pick(r, 0, -1, i, edge-1, edge, -edge, -edge-1), pick(r, 0, -2.5, math.Inf(1), 5e-324), r.IntN(2) == 0,
			text, text, pick(r, nil, &text), pick(r, nil, map[string]string{"price": text}),
		}
	}
	return rows
}

func fileOf(t *testing.T, columns []Column) (path string, content []byte) {
	var out bytes.Buffer
	path = filepath.Join(t.TempDir(), "columns")
	check(t, Write(&out, columns))
	check(t, os.WriteFile(path, out.Bytes(), 0o600))
	return path, out.Bytes()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestColumnsGiveBackWhatWasSet(t *testing.T) {
	for seed := range uint64(60) {
		rows := randomRows(rand.New(rand.NewPCG(seed, 0)))
		built, mapped := tableOf(rows), &table{}
		path, _ := fileOf(t, built.columns())
		_, err := Map(path, mapped.columns())
		check(t, err)
		for i, want := range rows {
			var three [3]int
			if mapped.number.Read(i, three[:]); three != [3]int{want.number, built.number.At(i + 1), built.number.At(i + 2)} {
				t.Fatalf("seed %d: the rows from %d are read as %v", seed, i, three)
			}
			if !reflect.DeepEqual(built.at(i), want) || !reflect.DeepEqual(mapped.at(i), want) {
				t.Fatalf("seed %d, row %d: built %v, mapped %v, want %v", seed, i, built.at(i), mapped.at(i), want)
			}
		}
	}
}

func TestAFileThatIsCutShortOrHasOtherColumnsIsRefused(t *testing.T) {
	path, content := fileOf(t, tableOf([]row{{number: 1, text: "a", values: map[string]string{}}}).columns())
	if _, err := Map(path, new(table).columns()[1:]); err == nil {
		t.Error("it was mapped to other columns")
	}
	for size := range content {
		path := filepath.Join(t.TempDir(), "short")
		check(t, os.WriteFile(path, content[:size], 0o600))
		if _, err := Map(path, new(table).columns()); err == nil {
			t.Errorf("%d of %d bytes were mapped", size, len(content))
		}
	}
}

func TestATextOutlivesItsMapping(t *testing.T) {
	path, _ := fileOf(t, tableOf([]row{{text: "kept"}}).columns())
	mapped := &table{}
	mapping, err := Map(path, mapped.columns())
	check(t, err)
	text, file, reachable := mapped.text.At(0), mapping.file, weak.Make(mapping)
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		runtime.GC()
		if _, err := file.Stat(); err != nil { // the file is closed after it is unmapped
			break
		}
	}
	if reachable.Value() != nil || text != "kept" {
		t.Errorf("the mapping is %v, and the text %q", reachable.Value(), text)
	}
}
