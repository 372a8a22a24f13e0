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

// A reader finds the mentions in one page's copy.
type reader struct {
	*builder
	*tokenizer
	page     *site.Page
	document *site.Document
	grammar  *grammar
	title    phrase
	isRecord bool
	headed   map[key]bool   // the names in the page's own headings
	madeHere map[key]bool   // by name
	links    []site.Span    // the text that is in links, in order
	linked   map[int32]bool // the nodes that the page has an editorial link to
	meanings map[int32]meaning
	found    []sighting
}

func (b *builder) read(page *site.Page, document *site.Document) []sighting {
	r := &reader{
		builder: b, tokenizer: tokenizers.Get().(*tokenizer), page: page, document: document, grammar: b.grammarOf(page),
		links: linkSpans(document), linked: map[int32]bool{}, meanings: map[int32]meaning{},
		madeHere: map[key]bool{},
	}
	defer tokenizers.Put(r.tokenizer)
	title, headings := b.ownTitles[page.Node()], subheadings(document)
	r.title, r.isRecord, r.headed = r.split(r.grammar, title), isRecord(page.URL(), title, headings), r.namesIn(headings)
	for _, link := range page.Links() {
		if link.Editorial {
			r.linked[int32(relevance.Destination(b.snap, b.snap.At(link.To)).Node())] = true
		}
	}
	for i := range b.copy.Blocks(page, document) {
		const shortestIntroduction = 60 // bytes; a shorter line on a list is a label that the theme makes
		isLabel := page.Type().IsList() && len(document.BlockText(i)) < shortestIntroduction
		if block := document.Blocks[i]; block.Heading == 0 && !block.Code && !isLabel {
			r.readBlock(i)
		}
	}
	return r.best()
}

func linkSpans(document *site.Document) (spans []site.Span) {
	for _, link := range document.Links {
		if link.Start < link.End {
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
	r.buffer = r.appendTokens(r.buffer[:0], r.grammar, text)
	tokens, room := r.buffer, roomIn(phrase(r.buffer).words(), len(r.linksIn(offset, offset+len(text))))
	for j := range tokens {
		start, end := offset+tokens[j].start, offset+tokens[j].end
		if tokens[j].taken = len(r.linksIn(start, end)) > 0 || isBarred(r.document, start, end); !tokens[j].taken {
			r.hasProse.CompareAndSwap(false, true)
		}
	}
	free := 0 // the first token that no mention has
	for _, e := range r.names.find(tokens) {
		m := &match{grammar: r.grammar, text: text, offset: offset, tokens: tokens, first: e.first, last: e.last}
		if e.first < free || m.cutsWord() || !m.name().every(func(t *token) bool { return !t.taken }) {
			continue
		}
		meant := r.meaningOf(e.name)
		if meant.own {
			r.ownUses[meant.number]++
		}
		if meant.sense == nil || room == 0 {
			continue
		}
		t := &trial{match: m, meaning: meant, target: r.snap.Nodes()[meant.node], sells: r.selling[meant.node], siteWords: r.siteWords}
		if v, ok := r.judge(t, e.prefixed, i); ok {
			if mention := r.mentionAt(t, i, room); !r.crossesSeam(mention) {
				r.found = append(r.found, sighting{mention, v, e.name, meant.number, m.wording()})
			}
			free = e.last + 1 + int(when(t.standsForPage(), 1))
		}
	}
}

// crossesSeam reports whether a mention's words lie partly in an inline element, where no link can be written around them.
func (r *reader) crossesSeam(m Mention) bool {
	return len(barredIn(r.document, int(m.Start), int(m.Start)+len(m.Anchor))) > 0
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
		mention.Part, mention.Fragment = true, t.fragment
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
	slices.SortStableFunc(r.found, func(a, b sighting) int { return cmp.Compare(b.bestCase(), a.bestCase()) })
	anchors := map[int32][]string{}
	for _, s := range r.found {
		anchor := strings.ToLower(s.Anchor)
		if len(anchors[s.To]) < anchorsPerTarget && !slices.Contains(anchors[s.To], anchor) && len(kept) < r.perPage(allMentions) {
			anchors[s.To], kept = append(anchors[s.To], anchor), append(kept, s)
		}
	}
	return slices.Clone(kept)
}
