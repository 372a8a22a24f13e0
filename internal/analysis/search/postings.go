package search

import (
	"encoding/binary"
	"slices"

	"sitegraph/internal/analysis/terms"
)

// A posting is a word at a place in a page, or a link that says the word and leads to that page.
type posting struct {
	key         key
	page, place int32
}

// isLink stands for the place of a link.
const isLink = -1

// A postingLog collects the postings of a segment, and turns them into lists.
//
// Adding each posting to its key's list would miss the processor's cache three times for every word. So postings are only
// appended to one of 256 buckets, by the first byte of their key. At the end one bucket after another is sorted into lists,
// and all that this touches fits the cache. The log keeps its memory for the next segment.
type postingLog struct {
	buckets [256][]posting
	lists   packedLists

	// These are of the bucket at hand.
	next    terms.Table[int32] // the number of a key's postings, and then where its next one goes
	keys    []key
	sorted  []posting
	targets []int32
}

// packedLists holds the lists of a segment, in the order of their keys.
type packedLists struct {
	entries []listEntry
	data    []byte
}

type listEntry struct {
	key   key
	start uint32
}

// add appends through a pointer, which lets the compiler store only the bucket's new length.
func (l *postingLog) add(p posting) {
	bucket := &l.buckets[p.key>>56]
	*bucket = append(*bucket, p)
}

// drain empties the log. The lists are valid until it is drained again.
func (l *postingLog) drain() packedLists {
	const largeBucket = 1 << 16 // One word that a few pages are full of should not keep its memory for good.
	l.lists.entries, l.lists.data = l.lists.entries[:0], l.lists.data[:0]
	for i, bucket := range l.buckets {
		l.sort(bucket)
		first := int32(0)
		for _, k := range l.keys {
			end, _ := l.next.Get(k)
			l.lists.entries = append(l.lists.entries, listEntry{k, uint32(len(l.lists.data))})
			if postings := l.sorted[first:end]; postings[0].place == isLink {
				l.putLinks(postings)
			} else {
				l.putPlaces(postings)
			}
			first = end
		}
		if l.buckets[i] = bucket[:0]; cap(bucket) > largeBucket {
			l.buckets[i] = nil
		}
	}
	return l.lists
}

// sort is a counting sort by key, so each key's postings stay in the order of their pages and places.
func (l *postingLog) sort(bucket []posting) {
	l.next.Clear()
	l.keys = l.keys[:0]
	for _, p := range bucket {
		count, known := l.next.Entry(p.key)
		if *count++; !known {
			l.keys = append(l.keys, p.key)
		}
	}
	slices.Sort(l.keys)
	start := int32(0)
	for _, k := range l.keys {
		count, _ := l.next.Entry(k)
		*count, start = start, start+*count
	}
	l.sorted = slices.Grow(l.sorted[:0], len(bucket))[:len(bucket)]
	for _, p := range bucket {
		next, _ := l.next.Entry(p.key)
		l.sorted[*next] = p
		*next++
	}
}

func (l *postingLog) put(n int32) {
	if n < 0x80 { // Most numbers take one byte.
		l.lists.data = append(l.lists.data, byte(n))
	} else {
		l.lists.data = binary.AppendUvarint(l.lists.data, uint64(n))
	}
}

func (l *postingLog) putPlaces(postings []posting) {
	pages := int32(1)
	for i := 1; i < len(postings); i++ {
		if postings[i].page != postings[i-1].page {
			pages++
		}
	}
	l.put(pages)
	page, place := int32(-1), int32(-1)
	for i, p := range postings {
		if p.page != page {
			if i > 0 {
				l.put(0)
			}
			l.put(p.page - page)
			page, place = p.page, -1
		}
		if p.place > place {
			l.put(p.place - place)
			place = p.place
		}
	}
	l.put(0)
}

func (l *postingLog) putLinks(postings []posting) {
	l.targets = l.targets[:0]
	for _, p := range postings {
		l.targets = append(l.targets, p.page)
	}
	slices.Sort(l.targets)
	distinct := int32(1)
	for i := 1; i < len(l.targets); i++ {
		if l.targets[i] != l.targets[i-1] {
			distinct++
		}
	}
	l.put(distinct)
	for first, end, last := 0, 1, int32(-1); first < len(l.targets); end++ {
		if end == len(l.targets) || l.targets[end] != l.targets[first] {
			l.put(l.targets[first] - last)
			l.put(int32(end - first))
			first, last = end, l.targets[first]
		}
	}
}
