package spill

import (
	"cmp"
	"slices"
)

// runBytes is how much memory a Sorter fills before it writes a run.
const runBytes = 8 << 20

// Sorter groups records by their keys, as in an external merge sort. It gathers records in memory, and writes them to
// its file as a sorted run whenever they fill runBytes. The runs are then read side by side, one range of keys at a
// time, which needs no heap and takes a read buffer for each run: a five-hundredth of the file's size.
type Sorter struct {
	file     *File
	runBytes int
	runEnds  []int64

	values  []byte // of the records that are in no run yet
	pending []span
}

// span is a record's key, and the place of its value in Sorter.values.
type span struct{ key, start, end uint32 }

const spanBytes = 12

// NewSorter returns an empty Sorter, which must be closed.
func NewSorter() (*Sorter, error) {
	file, err := Create()
	if err != nil {
		return nil, err
	}
	return &Sorter{file: file, runBytes: runBytes}, nil
}

// Close discards the records.
func (s *Sorter) Close() { s.file.Close() }

// Add adds a record.
func (s *Sorter) Add(key uint32, value []byte) error {
	start := len(s.values)
	s.values = append(s.values, value...)
	s.pending = append(s.pending, span{key, uint32(start), uint32(len(s.values))})
	if len(s.values)+spanBytes*len(s.pending) < s.runBytes {
		return nil
	}
	return s.writeRun()
}

func (s *Sorter) writeRun() error {
	slices.SortFunc(s.pending, func(a, b span) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	for _, record := range s.pending {
		if err := s.file.Add(record.key, s.values[record.start:record.end]); err != nil {
			return err
		}
	}
	s.runEnds = append(s.runEnds, s.file.size)
	s.values, s.pending = s.values[:0], s.pending[:0]
	return nil
}

// Reader returns a new Reader of all the records.
func (s *Sorter) Reader() (*Reader, error) {
	if len(s.pending) > 0 {
		if err := s.writeRun(); err != nil {
			return nil, err
		}
	}
	s.values, s.pending = nil, nil
	r, start := &Reader{}, int64(0)
	for _, end := range s.runEnds {
		run, err := s.file.cursor(start, end)
		if err != nil {
			return nil, err
		}
		r.runs, start = append(r.runs, run), end
	}
	return r, nil
}

// Reader reads a Sorter's records in rising ranges of keys.
type Reader struct{ runs []*cursor }

// Below visits the records that have a key below the limit, and that no earlier call has visited. Those of one key
// come in the order in which they were added, but other keys may come between them. A value is valid only during its call.
func (r *Reader) Below(limit uint32, visit func(key uint32, value []byte)) error {
	for _, run := range r.runs {
		for !run.ended && run.key < limit {
			visit(run.key, run.value)
			if err := run.advance(); err != nil {
				return err
			}
		}
	}
	return nil
}
