package terms

import "slices"

// Sort sorts keys in place. It is several times as fast as slices.Sort, since hashes spread evenly: each pass deals
// them into buckets by one byte, from the highest (American flag sort).
func Sort(keys []Key) { sortFrom(keys, 56) }

func sortFrom(keys []Key, shift int) {
	const few = 48
	if len(keys) <= few || shift < 0 {
		slices.Sort(keys)
		return
	}
	var next, ends [256]int
	for _, k := range keys {
		ends[byte(k>>shift)]++
	}
	for b := 1; b < len(ends); b++ {
		next[b] = ends[b-1]
		ends[b] += ends[b-1]
	}
	for b, start := 0, 0; b < len(ends); b, start = b+1, ends[b] {
		for ; next[b] < ends[b]; next[b]++ {
			k := keys[next[b]]
			for home := byte(k >> shift); int(home) != b; home = byte(k >> shift) {
				k, keys[next[home]] = keys[next[home]], k
				next[home]++
			}
			keys[next[b]] = k
		}
		if ends[b]-start > 1 {
			sortFrom(keys[start:ends[b]], shift-8)
		}
	}
}
