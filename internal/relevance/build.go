package relevance

import (
	"context"
	"math"
	"slices"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
	"sitegraph/internal/terms"
)

// These bound what is kept of a page, and so the size of the index and the time of a query.
const (
	countedTerms = 3000
	indexedTerms = 1000
	topicTerms   = 150
	keptNames    = 2000
)

// How much a term counts for being in a page's title, and in the anchors that lead to it, against once in its text.
const (
	titleBoost  = 3
	anchorBoost = 1
)

// builder makes a corpus in two passes over the documents, so that no text stays in memory.
// The first finds the boilerplate and the names. The second counts terms, and mentions of the names.
type builder struct {
	*corpus
	snapshot *analysis.Snapshot
	pages    []*site.Page // the live ones
	facts    []facts      // by node
	names    *dictionary
}

// facts is what the passes learn of one page.
type facts struct {
	blocks   []key // each once
	title    vector
	counts   vector
	mentions vector
	prose    bool
}

func build(ctx context.Context, s *analysis.Snapshot) (*corpus, error) {
	n := len(s.Nodes())
	b := &builder{snapshot: s, facts: make([]facts, n), names: newDictionary(n)}
	b.corpus = &corpus{Listings: make([]bool, n), Teasing: findTeasing(s)}
	b.pages = slices.DeleteFunc(slices.Clone(s.Nodes()), func(p *site.Page) bool { return !p.Live() })
	var err error
	if b.Languages, err = findLanguages(ctx, s, b.pages); err != nil {
		return nil, err
	}
	b.Fallback = commonest(b.Languages)
	if err := s.EachDocument(ctx, b.pages, tokenizing(b.survey)); err != nil {
		return nil, err
	}
	b.findBoilerplate()
	if err := s.EachDocument(ctx, b.pages, tokenizing(b.count)); err != nil {
		return nil, err
	}
	b.weighTerms()
	b.weighNames()
	return b.corpus, nil
}

// languageOf returns the language that a node's words are stemmed in.
func (c *corpus) languageOf(node int) terms.Language {
	if c.Languages[node] == "" {
		return c.Fallback
	}
	return c.Languages[node]
}

func (b *builder) survey(t *tokenizer, page *site.Page, document *site.Document) {
	node := page.Measures.Node
	language := b.languageOf(node)
	b.Listings[node] = (isArchive(page.URL) || isCategory(page.URL)) && page.URL != b.snapshot.Home()
	b.facts[node].title = titleTerms(t, language, page)
	b.names.add(b.anchorNames(t, language, page, document))
	if !page.Indexable() {
		return // a copy of a page must not make boilerplate of its text, or share its names
	}
	b.names.add(ownNames(t, language, page, document))
	if b.Listings[node] {
		return // it repeats the opening words of its articles
	}
	var blocks []key
	for i, block := range document.Blocks {
		if block.Region == site.Content {
			blocks = append(blocks, blockKey(document, i))
		}
	}
	slices.Sort(blocks)
	b.facts[node].blocks = slices.Compact(blocks)
}

// findBoilerplate marks the blocks that stand on five pages, or on three where that is most of the site.
func (b *builder) findBoilerplate() {
	pages := map[key]int32{}
	for node := range b.facts {
		for _, block := range b.facts[node].blocks {
			pages[block]++
		}
		b.facts[node].blocks = nil
	}
	b.Boilerplate = map[key]bool{}
	least := int32(min(5, max(3, len(b.pages)/2+1)))
	for block, n := range pages {
		if n >= least {
			b.Boilerplate[block] = true
		}
	}
}

func (b *builder) count(t *tokenizer, page *site.Page, document *site.Document) {
	facts, language := &b.facts[page.Measures.Node], b.languageOf(page.Measures.Node)
	if b.Listings[page.Measures.Node] && !isArchive(page.URL) {
		b.Listings[page.Measures.Node] = !b.hasOwnProse(page, document)
	}
	counts, mentions := map[key]float32{}, map[key]float32{}
	var tokens []token
	for part := range b.ownText(page, document) {
		tokens = t.split(tokens[:0], language, document.Text, part.start, part.end)
		countTerms(counts, tokens)
		if part.free && len(tokens) > 0 {
			facts.prose = true
			b.names.countMentions(mentions, tokens)
		}
	}
	for i, link := range document.Links {
		if link.Start == link.End && link.Label != "" && b.snapshot.LinksOf(page)[i].Region == site.Content {
			countTerms(counts, t.all(language, link.Label))
		}
	}
	facts.counts, facts.mentions = vectorOf(counts, countedTerms), vectorOf(mentions, countedTerms)
}

func countTerms(counts map[key]float32, tokens []token) {
	for _, t := range tokens {
		if !t.stop && t.end-t.start > 1 {
			counts[t.term]++
		}
	}
}

// weighTerms makes the TF-IDF vectors.
func (b *builder) weighTerms() {
	rarity := b.rarities()
	n := len(b.facts)
	indexed := make([]vector, n)
	b.Topics, b.Keywords = make([]vector, n), make([]vector, n)
	weights := map[key]float32{}
	for node := range b.facts {
		facts := &b.facts[node]
		clear(weights)
		b.Keywords[node] = keywordsOf(facts.title, rarity)
		addWeights(weights, facts.title, titleBoost, rarity)
		addWeights(weights, facts.counts, 1, rarity)
		addWeights(weights, b.names.anchorTerms(node), anchorBoost, rarity)
		indexed[node], b.Topics[node] = vectorOf(weights, indexedTerms), vectorOf(weights, topicTerms).unit()
		facts.counts, b.Prose = vector{}, b.Prose || facts.prose
	}
	pivot(indexed)
	b.Terms = invert(indexed)
}

// pivot scales each vector by a mix of its own length and the mean length. A plain cosine holds a long page's other
// subjects against it (Singhal, Buckley and Mitra's pivoted normalisation).
func pivot(vectors []vector) {
	const ownLength = 0.3
	var sum, count float32
	for _, v := range vectors {
		if len(v.Keys) > 0 {
			sum, count = sum+v.length(), count+1
		}
	}
	for _, v := range vectors {
		v.over(ownLength*v.length() + (1-ownLength)*sum/count)
	}
}

// keywordsOf gives even the commonest term some weight: on a site about tea, "green tea" is still a better anchor than "green".
func keywordsOf(title vector, rarity map[key]float32) vector {
	const leastRarity = 0.4
	keywords := vector{title.Keys, make([]float32, len(title.Keys))}
	for i, term := range title.Keys {
		keywords.Weights[i] = log1p(title.Weights[i]) * max(rarity[term], leastRarity)
	}
	return keywords.shares()
}

func addWeights(weights map[key]float32, counts vector, boost float32, rarity map[key]float32) {
	for i, term := range counts.Keys {
		if idf := rarity[term]; idf > 0 {
			weights[term] += boost * log1p(counts.Weights[i]) * idf
		}
	}
}

// rarities returns the inverse document frequency of each term. What all the pages of a site have, such as its name,
// gets none, unless the site is too small to tell.
func (b *builder) rarities() map[key]float32 {
	rarity := map[key]float32{}
	for _, facts := range b.facts {
		for _, term := range facts.counts.Keys {
			rarity[term]++
		}
		for _, term := range facts.title.Keys {
			if facts.counts.weight(term) == 0 {
				rarity[term]++
			}
		}
	}
	const fewest = 5
	for term, pages := range rarity {
		rarity[term] = float32(math.Log(float64(max(len(b.pages), fewest)) / float64(pages)))
	}
	return rarity
}

func (b *builder) weighNames() {
	mentions := make([]vector, len(b.facts))
	for node, facts := range b.facts {
		mentions[node] = facts.mentions
		for i, count := range facts.mentions.Weights {
			facts.mentions.Weights[i] = 2 * count / (count + 1) // repeats count, but never for more than the first
		}
	}
	b.Mentions = invert(mentions)
	b.Names = b.names.weigh(b.Mentions)
}
