package export

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/export/spelling"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// Excel's limits.
const (
	excelRows = 1 << 20
	cellChars = 32_767 // in UTF-16
	cutMark   = "… [cut at Excel's limit of 32,767 characters]"
)

const (
	noteWidth    = 130 // characters in a line of a note
	widestText   = 70  // characters in a column
	columnMargin = 5   // space for the filter button
	sampledRows  = 500 // these decide the columns' widths
	sumFormat    = "[<1000000000000]#,##0;0.00E+00"
)

// numberFormats overrides typeFormats for particular fields. A format affects only how a number is displayed, not its
// stored value.
var numberFormats = map[string]string{
	"status": "0", "pageRank": "0.00000000", "gain": "0.00000000", "score": "0.0", "relativeGain": "0.0%",
	"weight": "0.00%", "activeSum": sumFormat, "passiveSum": sumFormat,
}

var typeFormats = map[site.Type]string{
	site.Int: "#,##0", site.Float: "0.000",
	site.Bool: `"TRUE";"TRUE";"FALSE"`, // else LibreOffice shows 1 and 0
}

// proseFields hold sentences, which are wrapped.
var proseFields = []string{"why", "advice", "context"}

func styleOf[T any](field site.Field[T]) style {
	if format, ok := typeFormats[field.Type]; ok {
		return style{format: cmp.Or(numberFormats[field.Name], format), align: alignRight}
	}
	if slices.Contains(proseFields, field.Name) {
		return style{align: alignProse}
	}
	return style{align: alignTop}
}

// sheet streams rows into a worksheet, from the top down.
type sheet struct {
	*book
	index, rows int
	widths      []int // of its columns
}

// cell is a field's value, and the ID of its style.
type cell struct {
	value any
	style int
}

// begin starts a sheet whose first frozenRows rows stay visible when scrolling.
func (b *book) begin(name string, widths []int, frozenRows int) *sheet {
	s := &sheet{book: b, index: slices.Index(b.sheets, name), widths: widths}
	s.part("xl/" + sheetPart(s.index))
	s.printf(`<worksheet%s><sheetViews><sheetView workbookViewId="0">`, spreadsheetXMLNS)
	if frozenRows > 0 {
		s.printf(`<pane ySplit="%d" topLeftCell="A%d" activePane="bottomLeft" state="frozen"/>`, frozenRows, frozenRows+1)
	}
	s.printf("</sheetView></sheetViews><cols>")
	for i, width := range widths {
		s.printf(`<col min="%d" max="%[1]d" width="%d" customWidth="1"/>`, i+1, width)
	}
	s.printf("</cols><sheetData>")
	return s
}

func (s *sheet) end() { s.printf("</sheetData></worksheet>") }

func (s *sheet) endWithFilters(headerRow, columns int) {
	last := columnName(columns - 1)
	s.printf(`</sheetData><autoFilter ref="A%d:%s%d"/></worksheet>`, headerRow, last, s.rows)
	s.filters = append(s.filters, fmt.Sprintf(
		`<definedName name="_xlnm._FilterDatabase" localSheetId="%d" hidden="1">'%s'!$A$%d:$%s$%d</definedName>`,
		s.index, s.sheets[s.index], headerRow, last, s.rows))
}

func columnName(index int) string {
	if index < 0 {
		return ""
	}
	return columnName(index/26-1) + string(rune('A'+index%26))
}

func (s *sheet) add(cells ...cell) {
	s.rows++
	s.printf(`<row r="%d"%s>`, s.rows, s.height(cells))
	for i, c := range cells {
		if c.value != nil {
			kind, content := cellXML(c.value)
			s.printf(`<c r="%s%d" s="%d" t="%s">%s</c>`, columnName(i), s.rows, c.style, kind, content)
		}
	}
	s.printf("</row>\n")
}

// height returns the attributes of a row with wrapped text, since not every program fits a row to its text.
func (s *sheet) height(cells []cell) string {
	const linePoints, mostPoints = 15, 409
	lines := 1
	for i, c := range cells {
		if text, ok := c.value.(string); ok && s.styles[c.style].align == alignProse {
			lines = max(lines, len(tablewrite.Wrap(text, s.widths[i]-columnMargin)))
		}
	}
	if lines == 1 {
		return ""
	}
	return fmt.Sprintf(` ht="%d" customHeight="1"`, min(lines*linePoints, mostPoints))
}

func cellXML(value any) (kind, content string) {
	switch value := value.(type) {
	case int, float64:
		return "n", "<v>" + tablewrite.Plain(value) + "</v>"
	case bool:
		return "b", lo.Ternary(value, "<v>1</v>", "<v>0</v>")
	default:
		return "inlineStr", "<is>" + textXML(fitCell(tablewrite.Plain(value))) + "</is>"
	}
}

func fitCell(text string) string {
	if len(text) <= cellChars {
		return text
	}
	units := utf16.Encode([]rune(text))
	if len(units) <= cellChars {
		return text
	}
	return strings.TrimSuffix(string(utf16.Decode(units[:cellChars-len(cutMark)])), "\ufffd") + cutMark
}

// excelEscape matches the start of what Excel would read as the code of a character, such as _x0041_.
var excelEscape = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

// textXML returns the XML for a cell's text. It splits each excelEscape across two text runs. The standard way to
// escape one is _x005F_, but some programs display that literally.
func textXML(text string) string {
	const open = `<t xml:space="preserve">`
	text = escapeXML(text)
	if !excelEscape.MatchString(text) {
		return open + text + "</t>"
	}
	return "<r>" + open + excelEscape.ReplaceAllString(text, "_</t></r><r>"+open+"$1") + "</t></r>"
}

// noteLines wraps notes, since a sheet shows a long cell on one line.
func (b *book) noteLines(notes []string) []string {
	return lo.FlatMap(notes, func(note string, _ int) []string { return tablewrite.Wrap(b.spell.Message(note), noteWidth) })
}

func (s *sheet) addNotes(lines []string) {
	for _, line := range lines {
		s.add(cell{line, s.styleID(style{font: noteFont})})
	}
}

// addList adds a sheet of rows, under any notes and a frozen header with filters.
func addList[T any](ctx context.Context, b *book, name string, fields site.Fields[T], rows []T, notes ...string) {
	fields = spelling.Fields(fields, b.spell)
	lines := b.noteLines(notes)
	if capacity := b.maxRows - len(lines) - 1; len(rows) > capacity {
		notice := fmt.Sprintf("The sheet %s has only the first %s of %s rows, which is Excel's limit; %s lists all.",
			name, english.Number(capacity-1), english.Number(len(rows)), option.CSVFormat)
		rows, lines, b.cuts = rows[:capacity-1], append(lines, notice), append(b.cuts, notice)
	}
	s := b.begin(name, columnWidths(fields, rows), len(lines)+1)
	s.addNotes(lines)
	addTable(ctx, s, fields, rows)
	s.endWithFilters(len(lines)+1, len(fields))
}

func addTable[T any](ctx context.Context, s *sheet, fields site.Fields[T], rows []T) {
	header, cells := make([]cell, len(fields)), make([]cell, len(fields))
	for i, field := range fields {
		header[i] = cell{field.Name, s.styleID(style{font: headerFont, align: styleOf(field).align})}
		cells[i].style = s.styleID(styleOf(field))
	}
	s.add(header...)
	for _, row := range rows {
		if s.check(ctx.Err()); s.err != nil {
			return
		}
		for i, field := range fields {
			cells[i].value = field.Get(row)
		}
		s.add(cells...)
	}
}

func columnWidths[T any](fields site.Fields[T], rows []T) []int {
	widths := make([]int, len(fields))
	for i, field := range fields {
		width := len(field.Name)
		for at := 0; at < len(rows); at += 1 + len(rows)/sampledRows {
			width = max(width, shownWidth(field.Name, field.Get(rows[at])))
		}
		widths[i] = width + columnMargin
	}
	return widths
}

// shownWidth estimates the width of a value. It overestimates floats, because Excel shows ### for a number that does
// not fit.
func shownWidth(name string, value any) int {
	if _, isFloat := value.(float64); !isFloat {
		return min(tablewrite.Width(tablewrite.Plain(value)), widestText)
	}
	if numberFormats[name] == sumFormat {
		return len("999,999,999,999")
	}
	return len("0.00000000")
}
