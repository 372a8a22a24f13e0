package site

import (
	"cmp"
	"slices"
	"strings"
)

// Field declares one value of a row of type T. Every output format, and sorting, works from tables of these.
type Field[T any] struct {
	Name string
	Type Type
	Doc  string
	Get  func(T) any // nil, or the Go type that Type names
}

// Type is the type of a field's values.
type Type uint8

// The types.
const (
	Text  Type = iota // string
	Int               // int
	Float             // float64
	Bool              // bool
	List              // []string
	ID                // int, but written as text, as GraphQL writes an ID
)

// Fields is a table of fields, in the order of output.
type Fields[T any] []Field[T]

// Names lists the fields' names.
func (fields Fields[T]) Names() []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}

// Find returns the field with that name, whatever its letter case, so that "pagerank" and GraphQL's PAGE_RANK
// both find pageRank.
func (fields Fields[T]) Find(name string) (Field[T], error) {
	plain := strings.ReplaceAll(name, "_", "")
	for _, field := range fields {
		if strings.EqualFold(field.Name, plain) {
			return field, nil
		}
	}
	return Field[T]{}, Errorf(Invalid, "there is no field %q; use one of %s", name, strings.Join(fields.Names(), ", "))
}

// Pick returns the named fields. The names are the program's own, so an unknown one panics.
func (fields Fields[T]) Pick(names ...string) Fields[T] {
	picked := make(Fields[T], len(names))
	for i, name := range names {
		field, err := fields.Find(name)
		if err != nil {
			panic(err)
		}
		picked[i] = field
	}
	return picked
}

// Sorted returns a copy of rows, sorted by the field as OrderOf does.
func (f Field[T]) Sorted(rows []T, descending bool) []T {
	keys, sorted := make([]any, len(rows)), make([]T, len(rows))
	for i, row := range rows {
		keys[i] = f.Get(row)
	}
	for to, from := range OrderOf(keys, descending) {
		sorted[to] = rows[from]
	}
	return sorted
}

// OrderOf returns the positions of one field's values when sorted. Nulls come last in both directions,
// and ties keep the order that they had.
func OrderOf(keys []any, descending bool) []int {
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		return cmp.Or(compareValues(keys[i], keys[j], descending), i-j)
	})
	return order
}

func compareValues(a, b any, descending bool) int {
	if a == nil || b == nil {
		return compareBools(a == nil, b == nil)
	}
	if descending {
		a, b = b, a
	}
	switch a := a.(type) {
	case int:
		return cmp.Compare(a, b.(int))
	case float64:
		return cmp.Compare(a, b.(float64))
	case bool:
		return compareBools(a, b.(bool))
	case []string:
		return slices.Compare(a, b.([]string))
	default:
		return strings.Compare(a.(string), b.(string))
	}
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// OrNull returns nil for a zero value, for the getters of fields where zero means absent.
func OrNull[T comparable](value T) any {
	var zero T
	if value == zero {
		return nil
	}
	return value
}

// Deref returns what p points to, or nil.
func Deref[T any](p *T) any {
	if p == nil {
		return nil
	}
	return *p
}
