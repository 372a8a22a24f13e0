package question

import (
	"context"
	"io"
	"slices"
	"strings"

	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// Table is an answer as rows. A file holds every field of the rows; the rest is for a table that people read.
type Table struct {
	Rows    Rows
	Columns []string // the fields that people see; all of them if nil
	Empty   string   // what to say in place of no rows
	Notes   []string
	Uncut   bool   // all rows are shown unless there is a limit
	Home    string // URLs on this one's host may be shown as paths
}

// Show adds a column, if it is wanted and not yet there.
func (t *Table) Show(wanted bool, column string) {
	if wanted && !slices.Contains(t.Columns, column) {
		t.Columns = append(t.Columns, column)
	}
}

// Rows is a list whose rows are made only when they are written.
type Rows struct {
	Fields site.Fields[any]
	Total  int

	produce func(ctx context.Context, n int, write func(any) error) error
}

// Write writes the first n rows.
func (rows Rows) Write(ctx context.Context, w io.Writer, n int, options tablewrite.Options) error {
	out := tablewrite.NewWriter(w, rows.Fields, options)
	if err := rows.produce(ctx, n, out.Write); err != nil {
		return err
	}
	return out.Close()
}

// Skip returns the rows after the first n, of which there must be that many.
func (rows Rows) Skip(n int) Rows {
	return Rows{rows.Fields, rows.Total - n, func(ctx context.Context, wanted int, write func(any) error) error {
		seen := 0
		return rows.produce(ctx, n+wanted, func(row any) error {
			if seen++; seen <= n {
				return nil
			}
			return write(row)
		})
	}}
}

// Within returns how many of so many rows the limit lets through.
func (s Shared) Within(total int) int {
	if s.Limit != nil && *s.Limit > 0 {
		return min(total, *s.Limit)
	}
	return total
}

// FieldsOf returns a table of fields that takes its rows as any.
func FieldsOf[T any](fields site.Fields[T]) site.Fields[any] {
	return site.Through(fields, func(row any) T { return row.(T) })
}

// InOrder returns rows that are sorted already.
func InOrder[T any](fields site.Fields[T], rows []T) Rows {
	return Rows{FieldsOf(fields), len(rows), func(ctx context.Context, n int, write func(any) error) error {
		for _, row := range rows[:n] {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := write(row); err != nil {
				return err
			}
		}
		return nil
	}}
}

// Sorted returns rows in an order, with ties by URL. An order that names none of the fields leaves them as they
// are, and is for CheckOrder to refuse.
func Sorted[T any](fields site.Fields[T], rows []T, order query.Order) Rows {
	if field, err := fields.Find(order.Field); err == nil {
		rows = field.Sorted(fields.InURLOrder(rows), order.Descending)
	}
	return InOrder(fields, rows)
}

// PrecheckOrder is CheckOrder for before the crawl is loaded, when the names of its extracted values are not known.
func PrecheckOrder[T any](fields site.Fields[T], order *query.Order) error {
	if strings.HasPrefix(strings.ToLower(order.Field), site.CustomPrefix) {
		return nil
	}
	return CheckOrder(fields, order)
}

// CheckOrder refuses an order that names none of the fields, and otherwise spells the name as they do.
func CheckOrder[T any](fields site.Fields[T], order *query.Order) error {
	if order.Field == "" {
		return nil
	}
	field, err := fields.Find(order.Field)
	order.Field = field.Name
	return err
}
