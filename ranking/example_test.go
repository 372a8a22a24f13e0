package ranking_test

import (
	"fmt"

	"sitegraph/ranking"
)

func Example() {
	pages := []string{"/", "/old-shop", "/shop", "/forgotten"}
	b := ranking.NewBuilder(len(pages))
	b.Add(0, ranking.Edge{To: 1, Weight: 2})             // two links to the old address
	b.Add(1, ranking.Edge{To: 2, Weight: 1, Free: true}) // a redirect
	b.Add(2, ranking.Edge{To: 0, Weight: 1})
	b.Add(3, ranking.Edge{To: 0, Weight: 1})
	g := b.Graph()

	rank, paths := g.PageRank(ranking.Surfer{}), g.Paths(0)
	for v, page := range pages {
		if depth, ok := paths.Depth(v); ok {
			fmt.Printf("%-10s rank %.4f, depth %d by %v\n", page, rank[v], depth, paths.To(v))
		} else {
			fmt.Printf("%-10s rank %.4f, orphan\n", page, rank[v])
		}
	}
	// Output:
	// /          rank 0.3326, depth 0 by [0]
	// /old-shop  rank 0.3202, depth 1 by [0 1]
	// /shop      rank 0.3097, depth 1 by [0 1 2]
	// /forgotten rank 0.0375, orphan
}
