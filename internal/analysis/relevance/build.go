package relevance

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/copytext"
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// limits keep a large site's index in memory.
type limits struct {
	sample int // the pages that tell how rare a term is
	terms  int // those that are kept of a page
}

// mostTerms is how many terms a page of a small site keeps.
const mostTerms = 300

func limitsFor(pages int) limits {
	const allTerms, fewest = 24_000_000, 24
	return limits{sample: 20_000, terms: min(mostTerms, max(fewest, allTerms/max(pages, 1)))}
}

// titleBoost is the weight of a term in a page's title, relative to one in its copy.
const titleBoost = 3

// A builder reads a sample of the pages first, so that each page can be weighted and cut down as soon as it is read.
type builder struct {
	*Index
	snap *snapshot.Snapshot
	copy *copytext.Reader

	rarity terms.Table[float32] // the inverse document frequency of each term of the sample
	unseen float32              // that of any other term
}

func build(ctx context.Context, s *snapshot.Snapshot, reader *copytext.Reader, languages *Languages, limits limits) (*Index, error) {
	b := &builder{Index: &Index{Languages: *languages}, snap: s, copy: reader}
	pages := liveNodes(s)
	sample, _ := spread(pages, limits.sample)
	if err := b.learnRarity(ctx, sample); err != nil {
		return nil, err
	}
	b.topics.reserve(len(s.Nodes()), len(pages)*limits.terms)
	err := b.eachCount(ctx, pages, func(page *site.Page, c *counts) {
		b.weigh(&c.title, titleBoost)
		b.weigh(&c.text, 1)
		c.sum.setSum(c.title, c.text)
		c.sum.keepHeaviest(limits.terms)
		b.topics.set(page.Node(), c.sum.unit())
	})
	b.topics.finish()
	b.usualTerms = b.medianTerms(sample)
	return b.Index, err
}

func liveNodes(s *snapshot.Snapshot) []*site.Page {
	return query.Pattern((*site.Page).Live).Keep(s.Nodes())
}

func (b *builder) medianTerms(pages []*site.Page) int {
	sizes := []int{0}
	for _, page := range pages {
		sizes = append(sizes, int(b.topics.sizes[page.Node()]))
	}
	slices.Sort(sizes)
	return sizes[len(sizes)/2]
}

// learnRarity gives no weight to a term that is on every page, such as the site's name, unless the site is too small
// to judge.
func (b *builder) learnRarity(ctx context.Context, sample []*site.Page) error {
	const fewest = 5
	var mu sync.Mutex
	err := b.eachCount(ctx, sample, func(_ *site.Page, c *counts) {
		c.sum.setSum(c.title, c.text)
		mu.Lock()
		defer mu.Unlock()
		b.rarity.Prefetch(c.sum.Keys)
		for _, term := range c.sum.Keys {
			pages, _ := b.rarity.Entry(term)
			*pages++
		}
	})
	size := float64(max(len(sample), fewest))
	for _, pages := range b.rarity.All() {
		*pages = float32(math.Log(size / float64(*pages)))
	}
	b.unseen = float32(math.Log(size))
	return err
}

// counts holds how often each term is in a page's title, h1 and URL, and in its copy, with room for their sum.
type counts struct{ title, text, sum vector }

// eachCount visits the pages on all cores. A visit may change the counts, and must not keep them.
func (b *builder) eachCount(ctx context.Context, pages []*site.Page, visit func(*site.Page, *counts)) error {
	return b.snap.EachShare(ctx, pages, func(share snapshot.Run) {
		s, c := stemmers.Get().(*stemmer), new(counts)
		for page, document := range share {
			b.count(s, c, page, document)
			visit(page, c)
		}
		stemmers.Put(s)
	})
}

func (b *builder) count(s *stemmer, c *counts, page *site.Page, document *site.Document) {
	language := b.LanguageOf(page)
	for i := range b.copy.Blocks(page, document) {
		s.add(document.BlockText(i))
	}
	for i := range document.Links { // A crawl made from a list of links has only these words.
		if link := &document.Links[i]; link.Start == link.End && link.Label != "" && page.Link(i).Region == site.Content {
			s.add(link.Label)
		}
	}
	s.count(language, &c.text)
	s.add(textOf(page.Title()) + " " + textOf(page.H1()) + " " + Slug(page))
	s.count(language, &c.title)
}

// weigh turns counts into TF-IDF weights.
func (b *builder) weigh(v *vector, boost float32) {
	kept := 0
	b.rarity.Prefetch(v.Keys)
	for i, term := range v.Keys {
		idf, seen := b.rarity.Get(term)
		if !seen {
			idf = b.unseen
		}
		if idf > 0 {
			v.Keys[kept], v.Weights[kept] = term, boost*damped(v.Weights[i])*idf
			kept++
		}
	}
	v.truncate(kept)
}

var dampedCounts = lo.Times(16, func(count int) float32 { return float32(math.Log1p(float64(count))) })

// damped returns log(1 + count).
func damped(count float32) float32 {
	if int(count) < len(dampedCounts) {
		return dampedCounts[int(count)]
	}
	return float32(math.Log1p(float64(count)))
}
