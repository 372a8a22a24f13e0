package linkdata

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"sitegraph/internal/base/spill"
	"sitegraph/internal/files/tableread"
	"sitegraph/internal/site"
)

// An interner gives each distinct string a number.
type interner struct {
	values []string
	of     map[string]int32
}

// add returns the number of a value. It stores a clone of a new value, because a cell would keep its whole line in
// memory.
func (n *interner) add(value string) int32 {
	number, known := n.of[value]
	if !known {
		if n.of == nil {
			n.of = map[string]int32{}
		}
		number, value = int32(len(n.values)), strings.Clone(value)
		n.of[value], n.values = number, append(n.values, value)
	}
	return number
}

// rowSet holds a file's rows, their URLs still as written. Only those names are in memory.
type rowSet struct {
	report *Report
	rows   *spill.File
	count  int
	names  interner
	root   string // of the first source that names a host
	keys   map[string]string

	packedRow, packedDetail []byte // buffers

	weights   int    // their sum
	badWeight string // the first weight that is not a valid number of links
}

func (s *rowSet) read(ctx context.Context, source tableread.Source) error {
	s.keys = map[string]string{}
	var others []string
	for part, err := range source.Parts() {
		if err != nil {
			return err
		}
		if found, err := s.readPart(ctx, part); err != nil {
			return err
		} else if !found {
			others = append(others, part.Name)
		}
	}
	if len(s.report.Layouts) == 0 {
		return tableread.Errorf(source.Name, 0, `found no links; it needs the columns "from" and "to", "source" and `+
			`"target", or two of URLs. In Screaming Frog, use Bulk Export > Links > All Inlinks`)
	}
	if len(others) > 0 {
		s.report.note("No links were found in %s.", strings.Join(others, ", "))
	}
	return nil
}

func (s *rowSet) readPart(ctx context.Context, part *tableread.Part) (found bool, err error) {
	next, stop := iter.Pull2(part.Rows())
	defer stop()
	head, err := take(next, tableread.MaxTitleRows)
	l := findLayout(head)
	if err != nil || l == nil {
		return false, err
	}
	s.report.Layouts = append(s.report.Layouts, l.describe(part.Name))
	if l.headings == nil {
		for _, title := range head[:l.above] {
			s.report.Rows++
			s.report.leaveOut(title.Line, "above the first link")
		}
	}
	for rows := head[l.above:]; ; {
		for _, row := range rows {
			if err := s.add(l, tableread.Record{Row: row, Header: l.header, Part: part.Name}); err != nil {
				return true, err
			}
		}
		if rows, err = take(next, tableread.MaxTitleRows); err != nil || len(rows) == 0 || ctx.Err() != nil {
			return true, cmp.Or(err, ctx.Err())
		}
	}
}

func take(next func() (tableread.Row, error, bool), n int) (rows []tableread.Row, err error) {
	for range n {
		row, err, more := next()
		if err != nil || !more {
			return rows, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (s *rowSet) add(l *layout, record tableread.Record) error {
	if record.IsComment() || slices.Equal(record.Cells, l.headings) {
		return nil
	}
	s.report.Rows++
	kind, known := typeOf(s.key(record.Get("kind")))
	switch {
	case tableread.IsBlank(record.Get("from")) || tableread.IsBlank(record.Get("to")):
		s.report.leaveOut(record.Line, "without a source or a target")
	case l.headings != nil && record.Overflows(len(l.headings)):
		return record.Errorf("it has more cells than the header; put quotes around a cell that holds the separator")
	case !known && !tableread.IsBlank(record.Get("kind")):
		return record.Errorf("the link type %.40q is unknown; export the file in English, or change the type to "+
			"Hyperlink, Redirect, Canonical, Hreflang or Image, or delete those rows", record.Get("kind"))
	case kind.ignored, l.screamingFrog && !known:
		s.report.leaveOut(record.Line, "of the type "+cmp.Or(record.Get("kind"), `""`))
	default:
		return s.keep(record, kind)
	}
	return nil
}

func (s *rowSet) keep(record tableread.Record, kind linkType) error {
	nofollow, followErr := s.isNofollow(record)
	answer, statusErr := answerOf(record)
	if err := cmp.Or(followErr, statusErr); err != nil {
		return err
	}
	weight, ok := weightOf(record.Get("weight"))
	if s.weights += weight; !ok {
		s.badWeight = cmp.Or(s.badWeight, record.Get("weight"))
	}
	to, fragment, _ := strings.Cut(record.Get("to"), "#")
	label := strings.Join(strings.Fields(cmp.Or(record.Get("anchor"), record.Get("alt"))), " ")
	s.packedDetail = packDetail(s.packedDetail[:0], site.LinkDetail{
		Label: label, Rel: record.Get("rel"), Hreflang: record.Get("hreflang"), Fragment: cmp.Or(fragment, record.Get("fragment")),
	})
	if s.root == "" {
		s.root = rootOf(record.Get("from"))
	}
	s.count++
	s.packedRow = row{
		from: s.names.add(record.Get("from")), to: s.names.add(to),
		detail: s.packedDetail, weight: weight, answer: answer, linkType: kind,
		region:   regions[s.key(record.Get("region"))],
		nofollow: kind.kind == site.Anchor && (nofollow || s.key(record.Get("kind")) == "nofollow"),
	}.pack(s.packedRow[:0])
	return s.rows.Add(uint32(record.Line), s.packedRow)
}

// each visits the rows in the file's order, until visit fails or ctx ends.
func (s *rowSet) each(ctx context.Context, visit func(row) error) error {
	return s.rows.Each(func(line uint32, value []byte) error {
		return cmp.Or(visit(unpackRow(line, value)), ctx.Err())
	})
}

// maxKeys limits the cache of keys. In an ordinary file, the columns that use it have only a few distinct values.
const maxKeys = 1000

// key is tableread.Key behind a cache.
func (s *rowSet) key(cell string) string {
	key, known := s.keys[cell]
	if !known {
		if key = tableread.Key(cell); len(s.keys) < maxKeys {
			s.keys[strings.Clone(cell)] = key
		}
	}
	return key
}

// maxRepeats bounds the links that weights may add, so that a small file can't fill the memory.
const maxRepeats = 5_000_000

// weighted reports whether the weights can be used as numbers of links. If not, it adds a note to the report.
func (s *rowSet) weighted() bool {
	switch {
	case s.badWeight != "":
		s.report.note("Each row counts as one link, since the weight %.20q is no whole number up to 1,000.", s.badWeight)
	case s.weights-s.count > maxRepeats:
		s.report.note("Each row counts as one link, since the weights add up to too many.")
	default:
		return true
	}
	return false
}
