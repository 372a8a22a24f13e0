package export

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"sitegraph/internal/site"
	"sitegraph/internal/table"
	"sitegraph/internal/words"
)

const (
	noteWidth   = 130 // characters in a line of a note
	widestText  = 60  // characters in a column
	sampledRows = 500 // these decide the columns' widths
	cutMark     = "… [cut at Excel's limit of 32,767 characters]"
)

// numberFormats are for the fields that their type's format doesn't suit. A format never rounds what is stored.
var numberFormats = map[string]string{
	"status": "0", "pageRank": "0.00000000", "gain": "0.00000000", "score": "0.0", "relativeGain": "0.0%",
	"activeSum": "[<1000000000000]#,##0;0.00E+00", "passiveSum": "[<1000000000000]#,##0;0.00E+00",
}

var typeFormats = map[site.Type]string{
	site.Text: "@", site.List: "@", site.Int: "#,##0", site.Float: "0.000", site.Bool: "General", site.ID: "0",
}

var headerStyle = excelize.Style{
	Font: &excelize.Font{Bold: true, Color: "FFFFFF"},
	Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"1F3A5F"}},
}

// book is a workbook in the making. It keeps its first error, so that only the last step need check.
type book struct {
	file    *excelize.File
	maxRows int // of a sheet
	cuts    []string
	err     error
}

func (b *book) check(err error) { b.err = cmp.Or(b.err, err) }

func (b *book) style(style excelize.Style) int {
	id, err := b.file.NewStyle(&style)
	b.check(err)
	return id
}

// sheet streams rows into a worksheet, from the top down.
type sheet struct {
	*book
	out  *excelize.StreamWriter
	rows int
}

func (b *book) stream(name string, widths []float64) *sheet {
	out, err := b.file.NewStreamWriter(name)
	b.check(err)
	for i, width := range slices.Backward(widths) { // excelize puts each column before those that it has
		if b.err == nil {
			b.check(out.SetColWidth(i+1, i+1, width))
		}
	}
	return &sheet{book: b, out: out}
}

func (s *sheet) add(style int, values ...any) {
	cells := make([]any, len(values))
	for i, value := range values {
		cells[i] = cell(style, value)
	}
	s.addCells(cells)
}

func (s *sheet) addCells(cells []any) {
	if s.rows++; s.err == nil {
		s.check(s.out.SetRow(fmt.Sprint("A", s.rows), cells))
	}
}

func (s *sheet) addNotes(lines []string) {
	style := s.style(excelize.Style{Font: &excelize.Font{Bold: true, Color: "9C2A00"}})
	for _, line := range lines {
		s.add(style, line)
	}
}

func (s *sheet) end() {
	if s.err == nil {
		s.check(s.out.Flush())
	}
}

// noteLines wraps notes, since a sheet shows a long cell on one line.
func noteLines(notes []string) (lines []string) {
	for _, note := range notes {
		lines = append(lines, table.Wrap(note, noteWidth)...)
	}
	return lines
}

// addList adds a sheet of rows, under any notes and a frozen header with filters.
func addList[T any](ctx context.Context, b *book, name string, fields site.Fields[T], rows []T, notes ...string) {
	lines := noteLines(notes)
	if room := b.maxRows - len(lines) - 1; len(rows) > room {
		notice := fmt.Sprintf("The sheet %s has only the first %s of %s rows, which is Excel's limit; --format csv lists all.",
			name, words.Number(room-1), words.Number(len(rows)))
		rows, lines, b.cuts = rows[:room-1], append(lines, notice), append(b.cuts, notice)
	}
	header := len(lines) + 1
	corner, err := excelize.CoordinatesToCellName(len(fields), header+len(rows))
	b.check(err)
	_, err = b.file.NewSheet(name)
	b.check(err)
	b.check(b.file.AutoFilter(name, fmt.Sprintf("A%d:%s", header, corner), nil))
	s := b.stream(name, columnWidths(fields, rows))
	if b.err == nil {
		b.check(s.out.SetPanes(&excelize.Panes{
			Freeze: true, YSplit: header, TopLeftCell: fmt.Sprint("A", header+1), ActivePane: "bottomLeft",
		}))
	}
	s.addNotes(lines)
	addTable(ctx, s, fields, rows)
	s.end()
}

func addTable[T any](ctx context.Context, s *sheet, fields site.Fields[T], rows []T) {
	cells, styles := make([]any, len(fields)), make([]int, len(fields))
	for i, field := range fields {
		cells[i] = field.Name
		styles[i] = s.style(excelize.Style{CustomNumFmt: new(cmp.Or(numberFormats[field.Name], typeFormats[field.Type]))})
	}
	s.add(s.style(headerStyle), cells...)
	for _, row := range rows {
		if s.check(ctx.Err()); s.err != nil {
			return
		}
		for i, field := range fields {
			cells[i] = cell(styles[i], field.Get(row))
		}
		s.addCells(cells)
	}
}

func columnWidths[T any](fields site.Fields[T], rows []T) []float64 {
	const filterButton, widestNumber = 3, 15
	widths := make([]float64, len(fields))
	for i, field := range fields {
		width := len(field.Name) + filterButton
		for at := 0; at < len(rows); at += 1 + len(rows)/sampledRows {
			width = max(width, min(table.Width(table.Plain(field.Get(rows[at]))), widestText))
		}
		if field.Type == site.Float {
			width = max(len(field.Name)+filterButton, widestNumber) // too narrow a column shows ### for a number
		}
		widths[i] = float64(width + 2)
	}
	return widths
}

func cell(style int, value any) any {
	switch value.(type) {
	case nil:
		return nil
	case string, []string:
		value = cellText(table.Plain(value))
	}
	return excelize.Cell{StyleID: style, Value: value}
}

// excelEscape matches the start of what Excel would read as the code of a character, such as _x0041_.
var excelEscape = regexp.MustCompile(`_x[0-9A-Fa-f]{4}`)

// cellText fits text into a cell. It splits each excelEscape over two runs of text, since some programs would
// show the _x005F_ that Excel escapes one with.
func cellText(text string) any {
	if len(text) > excelize.TotalCellChars {
		if units := utf16.Encode([]rune(text)); len(units) > excelize.TotalCellChars {
			kept := string(utf16.Decode(units[:excelize.TotalCellChars-len(cutMark)]))
			text = strings.TrimSuffix(kept, "\ufffd") + cutMark
		}
	}
	var runs []excelize.RichTextRun
	start := 0
	for _, match := range excelEscape.FindAllStringIndex(text, -1) {
		runs, start = append(runs, excelize.RichTextRun{Text: text[start : match[0]+1]}), match[0]+1
	}
	if runs == nil {
		return text
	}
	return append(runs, excelize.RichTextRun{Text: text[start:]})
}
