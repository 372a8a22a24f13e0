package export

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"sitegraph/internal/export/spelling"
)

const (
	spreadsheetXMLNS = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
	packageURI       = "http://schemas.openxmlformats.org/package/2006/"
	relationURI      = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	spreadsheetType  = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// A book streams a workbook in the ECMA-376 format. excelize is not used, because it would round numbers to 15 digits
// and hold the whole file in memory. A book remembers its first error, so callers need to check only the result of
// close.
type book struct {
	archive *zip.Writer
	out     *bufio.Writer // the part that is being written
	sheets  []string      // in the order of their tabs
	filters []string      // a definedName element for each sheet with filters
	styles  []style
	maxRows int      // of a sheet
	cuts    []string // a notice for each sheet that has too many
	err     error

	spell spelling.Speller // for notes, and the fields that hold messages
}

// style is how a cell looks.
type style struct {
	font   font
	format string // of its number
	align  string // the attributes of an alignment element
}

const (
	alignRight = `horizontal="right" indent="2" vertical="top"` // clear of a filter's button
	alignTop   = `vertical="top"`
	alignProse = `vertical="top" wrapText="1"`
)

// font is an index into the list of fonts in styleParts.
type font int

const (
	plainFont font = iota
	headerFont
	noteFont
	titleFont
)

const styleParts = `<fonts>
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><color rgb="FFFFFFFF"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><color rgb="FF9C2A00"/><name val="Calibri"/></font>
<font><b/><sz val="14"/><name val="Calibri"/></font>
</fonts><fills>
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FF1F3A5F"/></patternFill></fill>
</fills><borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>`

// newBook begins a workbook with those sheets, which may be written in any order.
func newBook(w io.Writer, maxRows int, sheets ...string) *book {
	b := &book{archive: zip.NewWriter(w), sheets: sheets, styles: []style{{}}, maxRows: maxRows}
	b.out = bufio.NewWriterSize(io.Discard, 64<<10)
	b.writeTypes()
	b.writeRelations()
	return b
}

func (b *book) printf(format string, args ...any) {
	_, err := fmt.Fprintf(b.out, format, args...)
	b.check(err)
}

func (b *book) check(err error) { b.err = cmp.Or(b.err, err) }

// part begins the next file of the archive.
func (b *book) part(name string) {
	b.check(b.out.Flush())
	member, err := b.archive.Create(name)
	if b.check(err); err == nil {
		b.out.Reset(member)
		b.printf(xml.Header)
	}
}

// styleID returns the number by which cells name a style.
func (b *book) styleID(s style) int {
	if !slices.Contains(b.styles, s) {
		b.styles = append(b.styles, s)
	}
	return slices.Index(b.styles, s)
}

func sheetPart(index int) string { return fmt.Sprintf("worksheets/sheet%d.xml", index+1) }

func (b *book) writeTypes() {
	const override = `<Override PartName="/xl/%s" ContentType="` + spreadsheetType + `%s+xml"/>`
	b.part("[Content_Types].xml")
	b.printf(`<Types xmlns="%scontent-types">`, packageURI)
	b.printf(`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`)
	b.printf(`<Default Extension="xml" ContentType="application/xml"/>`)
	b.printf(override, "workbook.xml", "sheet.main")
	b.printf(override, "styles.xml", "styles")
	for i := range b.sheets {
		b.printf(override, sheetPart(i), "worksheet")
	}
	b.printf("</Types>")
}

func (b *book) writeRelations() {
	const head = `<Relationships xmlns="` + packageURI + `relationships">`
	const relation = `<Relationship Id="rId%d" Type="` + relationURI + `/%s" Target="%s"/>`
	b.part("_rels/.rels")
	b.printf(head+relation+"</Relationships>", 1, "officeDocument", "xl/workbook.xml")
	b.part("xl/_rels/workbook.xml.rels")
	b.printf(head)
	for i := range b.sheets {
		b.printf(relation, i+1, "worksheet", sheetPart(i))
	}
	b.printf(relation+"</Relationships>", len(b.sheets)+1, "styles", "styles.xml")
}

func (b *book) writeSheetList() {
	b.part("xl/workbook.xml")
	b.printf(`<workbook%s xmlns:r="%s"><bookViews><workbookView/></bookViews><sheets>`, spreadsheetXMLNS, relationURI)
	for i, name := range b.sheets {
		b.printf(`<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, name, i+1)
	}
	b.printf("</sheets><definedNames>%s</definedNames></workbook>", strings.Join(b.filters, ""))
}

func (b *book) writeStyles() {
	const firstOwnFormat, headerFill = 164, 2 // lower formats are built in
	var formats, cells strings.Builder
	for i, s := range b.styles {
		format, fill := 0, 0
		if s.format != "" {
			format = firstOwnFormat + i
			fmt.Fprintf(&formats, `<numFmt numFmtId="%d" formatCode="%s"/>`, format, escapeXML(s.format))
		}
		if s.font == headerFont {
			fill = headerFill
		}
		fmt.Fprintf(&cells, `<xf numFmtId="%d" fontId="%d" fillId="%d" borderId="0" xfId="0" applyNumberFormat="1" `+
			`applyFont="1" applyFill="1" applyAlignment="1"><alignment %s/></xf>`, format, s.font, fill, s.align)
	}
	b.part("xl/styles.xml")
	b.printf("<styleSheet%s><numFmts>%s</numFmts>%s<cellXfs>%s</cellXfs>", spreadsheetXMLNS, &formats, styleParts, &cells)
	b.printf(`<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`)
}

func (b *book) close() error {
	b.writeSheetList()
	b.writeStyles()
	if b.check(b.out.Flush()); b.err != nil {
		return b.err
	}
	return b.archive.Close()
}
