// Package relevance says how close two pages of a crawl are in subject, by the cosine of the TF-IDF vectors of their
// titles and copy. It gives the square root of that, which spreads the small values that most pairs have.
package relevance

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/copytext"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// Index holds what the pages of a snapshot are about. It is safe for concurrent use. It goes by node number.
type Index struct {
	Languages
	topics topics // a page's weightiest terms, scaled to length 1

	usualTerms int // how many the median live page has

	scans      atomic.Int32
	invertOnce sync.Once
	postings   inverted // of topics
}

// Open returns a snapshot's index.
func Open(ctx context.Context, s *snapshot.Snapshot) (*Index, error) {
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[*Index]{
		Name: "relevance index", Version: 11, Size: (*Index).size, Write: writeIndex, Read: readIndex,
		Build: func(ctx context.Context) (*Index, error) {
			reader, err := copytext.Open(ctx, s)
			if err != nil {
				return nil, err
			}
			languages, err := OpenLanguages(ctx, s)
			if err != nil {
				return nil, err
			}
			limits := limitsFor(len(s.Nodes()))
			release, err := s.Artifacts().Admit(ctx, bytesPerTerm*int64(limits.terms*len(s.Nodes())))
			if err != nil {
				return nil, err
			}
			defer release()
			return build(ctx, s, reader, languages, limits)
		},
	})
}

// Between returns how close two nodes are in subject, from 0 (unrelated) to 1.
func (x *Index) Between(a, b *site.Page) float64 {
	return score(x.topics.of(a.Node()).dot(x.topics.of(b.Node())))
}

func score(cosine float32) float64 { return math.Sqrt(min(1, max(0, float64(cosine)))) }

// mostScans is how many targets are compared with every node in turn. Postings cost as much as that many such scans, so
// they are made only for a caller that goes on asking.
const mostScans = 12

// Scores returns how close each other node is to a target, as Between would.
func (x *Index) Scores(target *site.Page) []float32 {
	scores := make([]float32, x.topics.len())
	if !target.InGraph() {
		return scores
	}
	if topic := x.topics.of(target.Node()); x.scans.Load() < mostScans {
		x.scan(scores, topic)
	} else {
		x.addPostings(scores, topic)
	}
	for node, cosine := range scores {
		scores[node] = float32(score(cosine))
	}
	scores[target.Node()] = 0
	return scores
}

// ScoresOf returns what Scores has for some of the nodes, in their order.
func (x *Index) ScoresOf(target *site.Page, nodes []int32) []float32 {
	if len(nodes)*mostScans >= x.topics.len() {
		all := x.Scores(target)
		return lo.Map(nodes, func(node int32, _ int) float32 { return all[node] })
	}
	var p probe
	p.set(x.topics.of(target.Node()))
	return lo.Map(nodes, func(node int32, _ int) float32 {
		if int(node) == target.Node() {
			return 0
		}
		return float32(score(p.dot(x.topics.of(int(node)))))
	})
}

func (x *Index) scan(cosines []float32, topic vector) {
	x.scans.Add(1)
	var p probe
	p.set(topic)
	for node := range cosines {
		cosines[node] = p.dot(x.topics.of(node))
	}
}

func (x *Index) addPostings(cosines []float32, topic vector) {
	x.invertOnce.Do(func() { x.postings = invertAll(&x.topics) })
	for i, term := range topic.Keys {
		for node, weight := range x.postings.of(term) {
			cosines[node] += topic.Weights[i] * weight
		}
	}
}

// Substance returns how many terms a node has, where 1 is as many as the median page.
func (x *Index) Substance(page *site.Page) float64 {
	return float64(x.topics.sizes[page.Node()]) / float64(max(1, x.usualTerms))
}

// Fit returns how close a passage is to a node's subject, from 0 to 1.
func (x *Index) Fit(passage string, target *site.Page) float64 {
	const shortest = 20 // A passage with fewer terms counts as padded to this many, or a label would fit best.
	s, topic, counts := stemmers.Get().(*stemmer), x.topics.of(target.Node()), vector{}
	defer stemmers.Put(s)
	s.add(passage)
	s.count(x.LanguageOf(target), &counts)
	var shared float32
	for _, term := range counts.Keys {
		shared += topic.weight(term)
	}
	return score(shared / float32(math.Sqrt(float64(max(shortest, len(counts.Keys))))))
}
