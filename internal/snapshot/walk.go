package snapshot

import (
	"iter"
	"slices"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/base/column"
	"sitegraph/internal/base/ties"
	"sitegraph/internal/site"
	"sitegraph/ranking"
)

// damping is the part of its rank that a page passes on.
const damping = 0.85

// walk is the random walk behind a snapshot's ranks.
type walk struct {
	graph  *ranking.Graph // the link graph's nodes come first; rank that reaches any other jumps
	surfer ranking.Surfer
	rank   []float64 // of the link graph's nodes
	jumped func() []float64
}

// rankBy sets every node's pageRank and score. It reads no link.
func (s *Snapshot) rankBy(w *walk) {
	ranks := w.graph.PageRank(w.surfer)[:s.nodeIDs.Len()]
	if w.graph.Len() > s.nodeIDs.Len() {
		normalise(ranks, 1)
	}
	ties.Level(ranks)
	scale := w.surfer.Jump[:s.nodeIDs.Len()]
	if s.model == ClicksModel { // or all pages below the weakest one with clicks would score 0
		scale = s.newSurfer().Jump
	}
	s.table.PageRank, s.table.Score = byPage(s.table, ranks), byPage(s.table, ranking.Scores(ranks, scale))
}

// byPage turns a value for each node into a column of the table.
func byPage(table *site.Table, byNode []float64) (values column.Floats) {
	for id := range table.Len() {
		if node := table.Node.At(id); node != site.NoNode {
			values.Set(id, byNode[node])
		}
	}
	return values
}

// retrace returns the walk that gave the nodes their ranks.
func (s *Snapshot) retrace() *walk {
	w := s.newWalk()
	w.rank = lo.Map(s.nodes(), func(page *site.Page, _ int) float64 { return page.PageRank() })
	w.jumped = sync.OnceValue(w.jumps)
	return w
}

// normalise scales weights to that total.
func normalise(weights []float64, total float64) {
	sum := lo.Sum(weights)
	for i := range weights {
		weights[i] *= total / sum
	}
}

// Shares yields the rank that a node passes to each other node along links, damping included, in node order.
// A node's rank is the sum of the shares to it, plus Jumped.
func (s *Snapshot) Shares(node int) iter.Seq2[int, float64] { return s.walk().shares(node) }

// Jumped returns the rank that a node gets by jumps: its part of all that is not passed along links.
func (s *Snapshot) Jumped(node int) float64 { return s.walk().jumped()[node] }

func (w *walk) shares(node int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		passed := damping * w.rank[node]
		if canonical, ok := w.surfer.Only[node]; ok {
			yield(canonical, passed)
			return
		}
		total := 0.0
		for edge := range w.graph.Out(node) {
			total += w.weight(edge)
		}
		for edge := range w.graph.Out(node) {
			if edge.To < len(w.rank) && !yield(edge.To, passed*w.weight(edge)/total) {
				return
			}
		}
	}
}

func (w *walk) weight(edge ranking.Edge) float64 {
	if w.surfer.Weighted {
		return float64(edge.Weight)
	}
	return 1
}

func (w *walk) jumps() []float64 {
	jumping := 1.0
	for node := range w.rank {
		for _, share := range w.shares(node) {
			jumping -= share
		}
	}
	jumped := slices.Clone(w.surfer.Jump[:len(w.rank)])
	normalise(jumped, jumping)
	return jumped
}
