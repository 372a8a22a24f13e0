package relevance

import (
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
)

// A Comparer compares one node with many others, faster than the Index does pair by pair. It is for one goroutine, and
// takes node numbers.
type Comparer struct {
	index    *Index
	stemmer  *stemmer
	source   int
	language terms.Language
	topic    probe

	passage          string // the last that was asked about
	inPassage, named vector
}

// NewComparer returns a Comparer, which needs a source before anything else.
func (x *Index) NewComparer() *Comparer {
	return &Comparer{index: x, stemmer: stemmers.Get().(*stemmer)}
}

// SetSource sets the node that others are compared with.
func (c *Comparer) SetSource(source *site.Page) {
	c.source, c.language, c.passage = source.Node(), c.index.LanguageOf(source), ""
	c.inPassage.truncate(0)
	c.topic.set(c.index.topics.of(c.source))
}

// To is Between for the source and another node.
func (c *Comparer) To(node int) float64 { return score(c.topic.dot(c.index.topics.of(node))) }

// SameLanguage is the Index's for the source and another node.
func (c *Comparer) SameLanguage(node int) bool { return c.index.sameLanguage(c.source, node) }

// Support says how far a source bears out that some words in it mean a target. It leaves those words aside.
type Support struct {
	Page    float64 // how close the two pages are, from 0 to 1
	Passage float64 // how much of the target's subject the passage has, from 0 to 1

	// These are 1 if the page has enough other terms to judge by, down to 0 if it has none.
	OfSource, OfTarget float64
}

// Support weighs a name in a passage of the source.
func (c *Comparer) Support(target int, passage, name string) Support {
	if passage != c.passage {
		c.passage = passage
		c.stemmer.add(passage)
		c.stemmer.count(c.language, &c.inPassage)
	}
	c.stemmer.add(name)
	c.stemmer.count(c.language, &c.named)
	from, to := c.topic.vector, c.index.topics.of(target)
	cosine, shared := c.topic.dot(to), float32(0)
	for _, term := range c.named.Keys {
		cosine -= from.weight(term) * to.weight(term)
	}
	for _, term := range c.inPassage.Keys {
		if weight := to.weight(term); weight != 0 && c.named.weight(term) == 0 {
			shared += weight * weight
		}
	}
	known := func(topic vector, enough float64) float64 {
		return min(1, float64(max(0, len(topic.Keys)-len(c.named.Keys)-1))/enough)
	}
	return Support{Page: score(cosine), Passage: score(shared), OfSource: known(from, 22), OfTarget: known(to, 8)}
}
