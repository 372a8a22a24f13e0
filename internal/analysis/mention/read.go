package mention

import (
	"cmp"
	"slices"
	"strings"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
)

// A sighting is a mention as its own page shows it.
type sighting struct {
	Mention
	verdict
	name    int32
	sense   int32
	wording key // of the words around it, by which a template's sentence is known; 0 if they are too few
}

// A candidate is a sighting that competes with the others of its page.
type candidate struct {
	sighting
	bestCase float64 // its confidence if the whole site bears it out
}

// A reader finds the mentions in the copy of one page after another. It is for one goroutine.
type reader struct {
	*builder
	*tokenizer
	comparer    *relevance.Comparer
	mentioning  []int32 // its own part of the builder's counts
	entries     []entry
	targetTitle []token

	// These are of the page at hand.
	page     *site.Page
	node     int32
	document *site.Document
	grammar  *grammar
	title    phrase
	isRecord bool
	headed   map[key]bool // the names in the page's own headings
	madeHere map[key]bool // by name
	spans    []site.Span  // the text that is in links, in order
	links    []site.Span  // those of them that lie ahead
	linked   numberSet    // the nodes that the page has an editorial link to
	met      numberSet    // the names that it has had so far
	meanings map[int32]meaning
	found    []candidate
}

func (b *builder) newReader() *reader {
	return &reader{
		builder: b, tokenizer: tokenizers.Get().(*tokenizer), comparer: b.related.NewComparer(),
		mentioning: make([]int32, len(b.names.senses)), linked: newNumberSet(len(b.snap.Nodes())), met: newNumberSet(len(b.names.senses)),
	}
}

func (r *reader) turnTo(page *site.Page, document *site.Document) {
	r.page, r.node, r.document, r.grammar = page, int32(page.Node()), document, r.grammarOf(page)
	r.spans = linkSpans(r.spans[:0], document)
	r.links, r.found, r.meanings, r.madeHere = r.spans, r.found[:0], map[int32]meaning{}, map[key]bool{}
	title, headings := r.ownTitles[r.node], subheadings(document)
	r.title = r.splitInto(r.title, r.grammar, title)
	r.isRecord, r.headed = isRecord(page.URL(), title, headings), r.namesIn(headings)
	r.comparer.SetSource(page)
	r.met.clear()
	r.linked.clear()
	for _, link := range page.Links() {
		if link.Editorial && r.destinations[link.To] != site.NoNode {
			r.linked.add(r.destinations[link.To])
		}
	}
}

func (r *reader) read(page *site.Page, document *site.Document) []sighting {
	r.turnTo(page, document)
	for i := range r.copy.Blocks(page, document) {
		const shortestIntroduction = 60 // bytes; a shorter line on a list is a label that the theme makes
		isLabel := page.Type().IsList() && len(document.BlockText(i)) < shortestIntroduction
		if block := document.Blocks[i]; block.Heading == 0 && !block.Code && !isLabel {
			r.readBlock(i)
		}
	}
	return r.best()
}

func linkSpans(spans []site.Span, document *site.Document) []site.Span {
	for i := range document.Links {
		if link := &document.Links[i]; link.Start < link.End {
			spans = append(spans, site.Span{Start: link.Start, End: link.End})
		}
	}
	slices.SortFunc(spans, func(a, b site.Span) int { return cmp.Compare(a.Start, b.Start) })
	return spans
}

// linksIn returns the links in a stretch of the text, which must not lie before the last that was asked about.
func (r *reader) linksIn(start, end int) []site.Span {
	for len(r.links) > 0 && r.links[0].End <= start {
		r.links = r.links[1:]
	}
	count := 0
	for count < len(r.links) && r.links[count].Start < end {
		count++
	}
	return r.links[:count]
}

func (r *reader) readBlock(i int) {
	text, offset := r.document.BlockText(i), r.document.Blocks[i].Start
	r.buffer = r.splitInto(r.buffer, r.grammar, text)
	tokens, links := r.buffer, len(r.linksIn(offset, offset+len(text)))
	r.markTaken(tokens, offset, len(text))
	if r.entries = r.names.find(r.entries, tokens); len(r.entries) == 0 {
		return
	}
	m := &match{grammar: r.grammar, text: text, offset: offset, tokens: tokens, words: phrase(tokens).words()}
	t, room := &trial{match: m, siteWords: r.siteWords, fragments: &r.fragments}, roomIn(m.words, links)
	r.names.prefetchNodes(r.entries)
	free := 0 // the first token that no mention has
	for _, e := range r.entries {
		m.first, m.last = e.first, e.last
		if e.first < free || m.cutsWord() || !m.name().every(func(t *token) bool { return !t.taken }) {
			continue
		}
		if isOwn := r.note(e.name); isOwn || room == 0 || !r.prepare(t, e, i) {
			continue
		}
		if v, ok := r.judge(t); ok {
			if mention := r.mentionAt(t, i, room); !r.crossesSeam(mention) {
				r.found = append(r.found, candidate{sighting{mention, v, e.name, t.number, m.wording()}, v.bestCase()})
			}
			free = e.last + 1 + int(when(t.standsForPage(), 1))
		}
	}
}

// crossesSeam reports whether a mention's words lie partly in an inline element, where no link can be written around them.
func (r *reader) crossesSeam(m Mention) bool {
	return len(barredIn(r.document, int(m.Start), int(m.Start)+len(m.Anchor))) > 0
}

// markTaken marks the tokens of a block that are in a link or in code.
func (r *reader) markTaken(tokens []token, offset, length int) {
	hasBarred, isProse := isBarred(r.document, offset, offset+length), false
	for j := range tokens {
		start, end := offset+tokens[j].start, offset+tokens[j].end
		tokens[j].taken = len(r.linksIn(start, end)) > 0 || hasBarred && isBarred(r.document, start, end)
		isProse = isProse || !tokens[j].taken
	}
	if isProse && !r.hasProse.Load() {
		r.hasProse.Store(true)
	}
}

// prepare sets up the trial of a match, and reports whether it needs one. Choosing a name's meaning compares the source
// with each page that has the name, which costs more than all the rest. So it comes only after the words around the name
// have left some hope.
func (r *reader) prepare(t *trial, e entry, block int) bool {
	if t.rightEdge() <= never {
		return false
	}
	t.prefixed, t.ends, t.setting = e.prefixed, t.edges(&r.titles), t.settingOdds(r.document, block)
	if _, isChosen := r.meanings[e.name]; !isChosen && !r.hasHope(t, e.name) {
		return false
	}
	meant := r.meaningOf(e.name)
	if meant.sense == nil || r.isLinked(meant) {
		return false
	}
	r.aim(t, meant)
	t.target = r.snap.Nodes()[meant.node]
	return true
}

// hasHope reports whether the words would be judged in full under any of the name's senses.
func (r *reader) hasHope(t *trial, name int32) bool {
	senses := r.names.sensesOf(name)
	for i := range senses {
		if r.aim(t, meaning{sense: &senses[i]}); t.wordOdds() >= hopeless {
			return true
		}
	}
	return false
}

// aim gives a trial what wordOdds needs to know of a meaning.
func (r *reader) aim(t *trial, meant meaning) {
	t.meaning, t.targetType, t.sells = meant, r.types[meant.node], r.selling[meant.node]
}

// roomIn returns how many more links a reader can bear in a block: two in a short one, and one for every eight words
// that say something.
func roomIn(words float64, links int) uint8 {
	const fewest, wordsPerLink, most = 2, 8, 5
	return uint8(max(0, min(most, max(fewest, int(words/wordsPerLink))-links)))
}

func (r *reader) mentionAt(t *trial, block int, room uint8) Mention {
	mention := Mention{
		From: int32(r.page.Node()), To: t.node, Start: int32(r.document.Blocks[block].Start + t.name()[0].start),
		Anchor: strings.Clone(t.anchor()), Block: int32(block), Room: room, Relevance: float32(t.relevance),
		InRecord: r.isRecord,
	}
	if t.standsForPage() {
		mention.Anchor = strings.Clone(t.text[t.name()[0].start:t.after(1).end])
	}
	if t.isPart() {
		mention.Part, mention.Fragment = true, r.fragments.text(t.fragment)
	}
	return mention
}

// wording returns a key of the match with the words around it.
func (m *match) wording() key {
	const reach, fewest = 4, 6
	around := m.tokens[max(0, m.first-reach):min(len(m.tokens), m.last+1+reach)]
	if len(around)-len(m.name()) < fewest {
		return 0
	}
	return terms.KeyOf(m.text[around[0].start:around[len(around)-1].end])
}

// best keeps the best place for each anchor, a few anchors for each target, and the page's share of all mentions.
// An earlier place wins a tie, since readers expect the link at the first mention.
func (r *reader) best() (kept []sighting) {
	const anchorsPerTarget = 3
	slices.SortStableFunc(r.found, func(a, b candidate) int { return cmp.Compare(b.bestCase, a.bestCase) })
	if len(r.found) == 0 {
		return nil
	}
	anchors := map[int32][]string{}
	for _, s := range r.found {
		anchor := strings.ToLower(s.Anchor)
		if len(anchors[s.To]) < anchorsPerTarget && !slices.Contains(anchors[s.To], anchor) && len(kept) < r.perPage(allMentions) {
			anchors[s.To], kept = append(anchors[s.To], anchor), append(kept, s.sighting)
		}
	}
	return slices.Clone(kept)
}
