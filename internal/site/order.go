package site

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Sorted returns a copy of rows, sorted by the field as OrderOf does. Among extracted values, the amounts come first,
// by their size, so that £9 is less than £10.
func (f Field[T]) Sorted(rows []T, descending bool) []T {
	rows = sortedBy(rows, f.Get, descending)
	if !strings.HasPrefix(f.Name, CustomPrefix) {
		return rows
	}
	return sortedBy(rows, func(row T) any {
		text, _ := f.Get(row).(string)
		size, _ := NumberIn(text)
		return when(IsAmount(text), size)
	}, descending)
}

func sortedBy[T any](rows []T, key func(T) any, descending bool) []T {
	sorted := make([]T, len(rows))
	for to, from := range order(len(rows), func(i int) any { return key(rows[i]) }, descending) {
		sorted[to] = rows[from]
	}
	return sorted
}

// SortedByNumber returns a copy of rows, sorted by a figure that it reads once for each. Ties keep their order.
func SortedByNumber[T any](rows []T, figure func(T) float64, descending bool) []T {
	return sortedBy(rows, func(row T) any { return figure(row) }, descending)
}

// InURLOrder returns rows ordered by those of "url", "from" and "to" that they have. A sort that starts from
// there leaves its ties in URL order.
func (fields Fields[T]) InURLOrder(rows []T) []T {
	for _, name := range []string{"to", "from", "url"} {
		if field, err := fields.Find(name); err == nil {
			rows = field.Sorted(rows, false)
		}
	}
	return rows
}

// OrderOf returns the positions of one field's values when sorted. Nulls come last in both directions,
// and ties keep the order that they had.
func OrderOf(keys []any, descending bool) []int {
	return order(len(keys), func(i int) any { return keys[i] }, descending)
}

// order sorts the keys unboxed, so that comparing them follows no pointer.
func order(n int, key func(int) any, descending bool) []int {
	var sample any
	for i := 0; i < n && sample == nil; i++ {
		sample = key(i)
	}
	switch sample.(type) {
	case int:
		if places := orderByCounting(n, key, descending); places != nil {
			return places
		}
		return orderBy(n, key, descending, cmp.Compare[int])
	case float64:
		return orderBy(n, key, descending, cmp.Compare[float64])
	case bool:
		return orderBy(n, key, descending, compareBools)
	case []string:
		return orderBy(n, key, descending, slices.Compare[[]string])
	default:
		return orderBy(n, key, descending, strings.Compare)
	}
}

// orderByCounting takes linear time for small numbers, such as depths. It returns nil if there is any other.
func orderByCounting(n int, key func(int) any, descending bool) []int {
	const null = math.MaxUint8
	var next [null + 2]int
	buckets := make([]uint8, n)
	for i := range buckets {
		switch value, isNumber := key(i).(int); {
		case !isNumber:
			buckets[i] = null
		case value < 0 || value >= null:
			return nil
		case descending:
			buckets[i] = uint8(null - 1 - value)
		default:
			buckets[i] = uint8(value)
		}
		next[int(buckets[i])+1]++
	}
	for bucket := range null {
		next[bucket+1] += next[bucket]
	}
	places := make([]int, n)
	for i, bucket := range buckets {
		places[next[bucket]] = i
		next[bucket]++
	}
	return places
}

func orderBy[K any](n int, key func(int) any, descending bool, compare func(a, b K) int) []int {
	type placed struct {
		key   K
		place int
	}
	var nulls []int
	values := make([]placed, 0, n)
	for i := range n {
		if value := key(i); value == nil {
			nulls = append(nulls, i)
		} else {
			values = append(values, placed{value.(K), i})
		}
	}
	sign := 1
	if descending {
		sign = -1
	}
	slices.SortFunc(values, func(a, b placed) int {
		if c := compare(a.key, b.key); c != 0 {
			return sign * c
		}
		return a.place - b.place
	})
	places := make([]int, len(values), n)
	for i, value := range values {
		places[i] = value.place
	}
	return append(places, nulls...)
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
