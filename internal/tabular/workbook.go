package tabular

import (
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/xuri/excelize/v2"
)

const maxWorkbookXML = 2 << 30

func (u *unpacker) workbook(name string, r *io.SectionReader) error {
	if r.Size() > maxInMemory {
		return fmt.Errorf("the workbook is over %d MiB; save it as CSV", maxInMemory>>20)
	}
	limit := min(maxWorkbookXML, freeExpansion+maxRatio*r.Size())
	book, err := excelize.OpenReader(r, excelize.Options{UnzipSizeLimit: limit})
	if err != nil {
		return fmt.Errorf("it can't be read as a workbook (%w); save it as CSV", err)
	}
	defer book.Close()
	for _, sheet := range book.GetSheetList() {
		if err := u.yield(&Part{Name: within(name, sheet), sheet: sheetRows(book, sheet)}); err != nil {
			return err
		}
	}
	return nil
}

// sheetRows gives numbers as they are stored, whatever format the sheet shows them in.
func sheetRows(book *excelize.File, sheet string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rows, err := book.Rows(sheet)
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer rows.Close()
		for line := 1; rows.Next(); line++ {
			cells, err := rows.Columns(excelize.Options{RawCellValue: true})
			if !yield(Row{Line: line, Cells: cells, Text: strings.Join(cells, "\t")}, err) {
				return
			}
		}
		if err := rows.Error(); err != nil {
			yield(Row{}, err)
		}
	}
}
