package mention

import (
	"cmp"
	"slices"

	"sitegraph/internal/analysis/terms"
)

// origin is a set of the reasons to take a phrase for a page's name, and of notes on how it is used.
type origin uint16

const (
	byKeyword origin = 1 << iota // in the keyword sheet
	byQuery
	byNearQuery // the page is in striking distance for it
	byTitle     // or heading
	byShortTitle
	bySubtitle
	bySlug
	byLink    // in running text
	byListing // a link that stands by itself
	bySection

	asCode // the page's heading has it as code, as a manual has the name of a module
	asVerb // it is what a "how to" teaches
	asCommonNoun
	asProperNoun
	asBrand // a product's page writes it with capitals inside sentences
)

// ofPage holds the origins that name a page as a whole.
const ofPage = byKeyword | byQuery | byTitle | byShortTitle | bySubtitle | bySlug | byListing

// A sense is a page that a name may mean.
type sense struct {
	name      key
	first     key // the stem of its first token
	spelling  spelling
	fragment  fragment
	node      int32
	links     int32 // how many pages link to it with these words, in running text
	partLinks int32 // how many of those link to a fragment
	origins   origin
	length    uint8 // in tokens
	shape     shape // of its first word
}

func (s *sense) has(origins origin) bool { return s.origins&origins != 0 }

// isPart reports whether the name is that of a part of the page.
func (s *sense) isPart() bool { return !s.has(ofPage) && 2*s.partLinks >= s.links }

// votes says how likely this sense is beside the others of its name, in units of one author's link.
func (s *sense) votes() float64 {
	own := 0.0
	switch {
	case s.has(byKeyword):
		own = 60
	case s.has(byTitle):
		own = 8
	case s.has(byShortTitle):
		own = 5
	case s.has(byQuery):
		own = 4
	case s.has(bySubtitle | bySlug):
		own = 1.5
	case s.has(bySection | byListing):
		own = 0.7
	}
	return own + float64(s.links)
}

// compareSenses orders by name and page, and then puts the weightiest origin first.
func compareSenses(a, b *sense, fragments *fragmentTable) int {
	if a.name != b.name {
		return cmp.Compare(a.name, b.name)
	}
	if a.node != b.node {
		return int(a.node - b.node)
	}
	if *a == *b {
		return 0
	}
	return cmp.Or(cmp.Compare(a.origins&-a.origins, b.origins&-b.origins), cmp.Compare(b.links, a.links),
		cmp.Compare(a.spelling.exact, b.spelling.exact), cmp.Compare(a.shape, b.shape), fragments.compare(a.fragment, b.fragment))
}

// merge sorts senses by name, and joins those of one name and page. The weightiest origin gives the spelling. The first
// few are the result of an earlier merge.
func merge(senses []sense, merged int, fragments *fragmentTable) []sense {
	slices.SortFunc(senses[merged:], func(a, b sense) int { return compareSenses(&a, &b, fragments) })
	if merged > 0 {
		interleave(senses, merged, fragments)
	}
	joined := senses[:0]
	for _, s := range senses {
		if len(joined) == 0 || joined[len(joined)-1].name != s.name || joined[len(joined)-1].node != s.node {
			joined = append(joined, s)
			continue
		}
		kept := &joined[len(joined)-1]
		kept.origins, kept.fragment = kept.origins|s.origins, cmp.Or(kept.fragment, s.fragment)
		kept.links, kept.partLinks = kept.links+s.links, kept.partLinks+s.partLinks
	}
	return joined
}

// interleave sorts senses that are in order before the middle, and from there on.
func interleave(senses []sense, middle int, fragments *fragmentTable) {
	head, tail := senses[:middle], slices.Clone(senses[middle:])
	for to := len(senses) - 1; len(tail) > 0; to-- {
		if len(head) > 0 && compareSenses(&head[len(head)-1], &tail[len(tail)-1], fragments) > 0 {
			senses[to], head = head[len(head)-1], head[:len(head)-1]
		} else {
			senses[to], tail = tail[len(tail)-1], tail[:len(tail)-1]
		}
	}
}

// A senseList gathers the senses of all pages. Most are repeats, from links, so it merges them whenever it is full.
type senseList struct {
	senses    []sense
	merged    int // how many the last merge left
	fragments *fragmentTable
}

func (l *senseList) add(senses []sense) {
	if len(l.senses)+len(senses) > cap(l.senses) {
		l.senses = merge(l.senses, l.merged, l.fragments)
		l.merged = len(l.senses)
		l.senses = slices.Grow(l.senses, len(l.senses)/2+len(senses))
	}
	l.senses = append(l.senses, senses...)
}

// A dictionary holds the names of all pages.
type dictionary struct {
	senses  []sense             // by name
	nodes   []int32             // that of each sense, with its bits inverted in the last of a name; a name's fit one cache line
	starts  terms.Table[int32]  // where each name's senses start, which serves as the name's number
	filter  terms.Filter        // of the names, since most phrases that are looked up are none
	lengths terms.Table[uint64] // by first token, a bit for the length of each name that starts with it
}

func newDictionary(list senseList) *dictionary {
	d := &dictionary{senses: withoutCrowds(merge(list.senses, list.merged, list.fragments))}
	if len(d.senses) < cap(d.senses)/2 {
		d.senses = slices.Clone(d.senses)
	}
	d.filter = terms.NewFilter(len(d.senses))
	d.nodes = make([]int32, len(d.senses))
	for i, s := range slices.Backward(d.senses) {
		if d.nodes[i] = s.node; i+1 == len(d.senses) || d.senses[i+1].name != s.name {
			d.nodes[i] = ^s.node
		}
		d.filter.Add(s.name)
		start, _ := d.starts.Entry(s.name)
		*start = int32(i)
		lengths, _ := d.lengths.Entry(s.first)
		*lengths |= 1 << s.length
	}
	return d
}

func (d *dictionary) lengthsFrom(stem key) uint64 {
	lengths, _ := d.lengths.Get(stem)
	return lengths
}

// withoutCrowds drops the names that very many pages share, such as "Ingredients", unless the keyword sheet has them.
func withoutCrowds(senses []sense) []sense {
	const mostSenses = 40
	kept := senses[:0]
	for first, end := 0, 0; first < len(senses); first = end {
		for end < len(senses) && senses[end].name == senses[first].name {
			end++
		}
		for _, s := range senses[first:end] {
			if end-first <= mostSenses || s.has(byKeyword) {
				kept = append(kept, s)
			}
		}
	}
	return kept
}

func (d *dictionary) sensesOf(name int32) []sense {
	last := name
	for d.nodes[last] >= 0 {
		last++
	}
	return d.senses[name : last+1]
}

// nodeOf returns the node of the sense with that number.
func (d *dictionary) nodeOf(sense int32) int32 { return max(d.nodes[sense], ^d.nodes[sense]) }

// An entry is a name that some tokens spell.
type entry struct {
	name        int32
	first, last int
	prefixed    bool // the first token has a prefix that the name lacks
}

// find returns the names in a block, in order. Where two overlap, the longer is meant, and of equal ones neither.
// It reuses the memory of found.
func (d *dictionary) find(found []entry, tokens []token) []entry {
	found = found[:0]
	for first := range tokens {
		if first%prefetched == 0 {
			d.prefetch(tokens[first:min(first+prefetched, len(tokens))])
		}
		e, ok := d.longestAt(tokens, first, tokens[first].stem)
		for _, bare := range tokens[first].bare {
			if other, known := d.longestAt(tokens, first, bare); known && (!ok || other.last > e.last) {
				e, ok, e.prefixed = other, true, true
			}
		}
		if ok {
			found = append(found, e)
		}
	}
	return withoutOverlaps(found)
}

// prefetched is how many tokens are prefetched at a time.
const prefetched = 32

// prefetch loads what find will look up for the names of one and two tokens, which are most.
func (d *dictionary) prefetch(tokens []token) {
	var stems, singles, pairs [prefetched]key
	for i := range tokens {
		stems[i] = tokens[i].stem
	}
	d.lengths.Prefetch(stems[:len(tokens)])
	for i := range tokens {
		singles[i] = startKey(stems[i])
		pairs[i] = terms.Join(singles[i], stems[(i+1)%prefetched])
	}
	d.filter.Prefetch(pairs[:len(tokens)])
	names := singles[:0]
	for i := range tokens {
		if d.lengthsFrom(stems[i])>>1&1 != 0 {
			names = append(names, singles[i])
		}
	}
	d.starts.Prefetch(names)
}

// prefetchNodes loads the nodes of some names' senses.
//
//go:noinline
func (d *dictionary) prefetchNodes(entries []entry) (sum int32) {
	for i := range entries {
		sum += d.nodes[entries[i].name]
	}
	return sum
}

func (d *dictionary) longestAt(tokens []token, first int, stem key) (longest entry, ok bool) {
	lengths, name := d.lengthsFrom(stem), startKey(stem)
	for last := first; last < len(tokens) && lengths>>(last-first+1) != 0; last++ {
		if last > first && tokens[last].joint < comma {
			break
		} else if last > first {
			name = extendKey(name, &tokens[last])
		}
		if lengths>>(last-first+1)&1 == 0 || last > first && !d.filter.MayHave(name) {
			continue
		}
		if number, known := d.starts.Get(name); known {
			longest, ok = entry{name: number, first: first, last: last}, true
		}
	}
	return longest, ok
}

func withoutOverlaps(entries []entry) []entry {
	kept, beaten := entries[:0], make([]bool, len(entries))
	for i, a := range entries {
		for j := i + 1; j < len(entries) && entries[j].first <= a.last; j++ {
			longer := (a.last - a.first) - (entries[j].last - entries[j].first)
			beaten[i], beaten[j] = beaten[i] || longer <= 0, beaten[j] || longer >= 0
		}
		if !beaten[i] {
			kept = append(kept, a)
		}
	}
	return kept
}
