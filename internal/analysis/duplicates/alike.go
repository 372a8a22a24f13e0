package duplicates

import (
	"hash/maphash"
	"iter"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
)

// Alike returns each set of two or more pages that have the same text, unless that is empty. It keeps their order.
func Alike(pages []*site.Page, textOf func(*site.Page) string) (sets [][]*site.Page) {
	hashes := make([]uint64, len(pages))
	for i, page := range pages {
		if text := textOf(page); text != "" {
			hashes[i] = maphash.String(textSeed, text)
		}
	}
	for set := range sameKeys(hashes) {
		same := make([]*site.Page, len(set))
		for i, place := range set {
			same[i] = pages[place]
		}
		sets = append(sets, same)
	}
	return sets
}

// sameKeys yields the places of each key, other than 0, that occurs more than once, in the order of their first places.
// Nearly all keys occur once. Two filters that fit the processor's cache rule those out, so only the others enter a table.
func sameKeys(keys []uint64) iter.Seq[[]int32] {
	seen, again := terms.NewFilter(len(keys)), terms.NewFilter(len(keys))
	for _, k := range keys {
		if seen.MayHave(k) {
			again.Add(k)
		}
		seen.Add(k)
	}
	var numbers terms.Table[int32]
	var sets [][]int32
	for i, k := range keys {
		if k == 0 || !again.MayHave(k) {
			continue
		}
		number, known := numbers.Entry(k)
		if !known {
			*number, sets = int32(len(sets)), append(sets, nil)
		}
		sets[*number] = append(sets[*number], int32(i))
	}
	return func(yield func([]int32) bool) {
		for _, set := range sets {
			if len(set) > 1 && !yield(set) {
				return
			}
		}
	}
}
