package site

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// Sorted returns a copy of rows, sorted by the field as OrderOf does. Among extracted values, the amounts come first,
// by their size, so that £9 is less than £10.
func (f Field[T]) Sorted(rows []T, descending bool) []T {
	return f.SortedWithTies(rows, lo.Range(len(rows)), descending)
}

// SortedWithTies is Sorted for rows that stand in the order that is fastest to read. Equal rows come in the order
// of ties, which lists the positions of all.
func (f Field[T]) SortedWithTies(rows []T, ties []int, descending bool) []T {
	rows = Permuted(rows, order(ties, func(i int) any { return f.Get(rows[i]) }, descending))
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
	return Permuted(rows, order(lo.Range(len(rows)), func(i int) any { return key(rows[i]) }, descending))
}

// Permuted returns the rows at those positions.
func Permuted[T any](rows []T, positions []int) []T {
	return lo.Map(positions, func(from, _ int) T { return rows[from] })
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
	return order(lo.Range(len(keys)), func(i int) any { return keys[i] }, descending)
}

// order sorts the keys unboxed, so that comparing them follows no pointer. It reads them by rising position,
// and puts equal ones in the order of ties.
func order(ties []int, key func(int) any, descending bool) []int {
	var sample any
	for i := 0; i < len(ties) && sample == nil; i++ {
		sample = key(i)
	}
	switch sample.(type) {
	case int:
		if positions := orderByCounting(ties, key, descending); positions != nil {
			return positions
		}
		return orderBy(ties, key, descending, cmp.Compare[int])
	case float64:
		return orderBy(ties, key, descending, cmp.Compare[float64])
	case bool:
		return orderBy(ties, key, descending, compareBools)
	case []string:
		return orderBy(ties, key, descending, slices.Compare[[]string])
	default:
		return orderBy(ties, key, descending, strings.Compare)
	}
}

// orderByCounting takes linear time for small numbers, such as depths. It returns nil if there is any other.
func orderByCounting(ties []int, key func(int) any, descending bool) []int {
	const null = math.MaxUint8
	var next [null + 2]int
	buckets := make([]uint8, len(ties))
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
	positions := make([]int, len(ties))
	for _, i := range ties {
		positions[next[buckets[i]]] = i
		next[buckets[i]]++
	}
	return positions
}

func orderBy[K any](ties []int, key func(int) any, descending bool, compare func(a, b K) int) []int {
	type placed struct {
		key   K
		place int // in ties
	}
	var nulls []int
	values, places := make([]placed, 0, len(ties)), make([]int, len(ties))
	for place, i := range ties {
		places[i] = place
	}
	for i, place := range places {
		if value := key(i); value == nil {
			nulls = append(nulls, place)
		} else {
			values = append(values, placed{value.(K), place})
		}
	}
	slices.Sort(nulls)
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
	for i, value := range values {
		places[i] = value.place
	}
	copy(places[len(values):], nulls)
	return Permuted(ties, places)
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
