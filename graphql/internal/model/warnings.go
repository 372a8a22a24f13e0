package model

import (
	"context"

	"sitegraph/internal/service/question"
	"sitegraph/internal/snapshot"
)

// WarnedConnection is a part of a list, with the notes that its command prints below the table.
type WarnedConnection[N any] struct {
	*Connection[N]
	Warnings []string
}

// ClusterConnection is a part of a list of clusters.
type ClusterConnection = WarnedConnection[*Cluster]

// ContentGroupConnection is a part of a list of pages grouped by a text.
type ContentGroupConnection = WarnedConnection[*ContentGroup]

// DuplicateConnection is a part of a list of duplicates.
type DuplicateConnection = WarnedConnection[*Duplicate]

// KeywordConnection is a part of a list of keywords.
type KeywordConnection = WarnedConnection[*Keyword]

// LinkGroupConnection is a part of a list of anchors or domains.
type LinkGroupConnection = WarnedConnection[*LinkGroup]

// SearchHitConnection is a part of a list of search results.
type SearchHitConnection = WarnedConnection[*SearchHit]

// askWarned is ask for a list that has warnings. Its rows come from list.
func askWarned[P, A, N any](ctx context.Context, c *Crawl, call *question.TypedCall[P, A],
	list func(A, *snapshot.Snapshot) (*Connection[N], error),
) (*WarnedConnection[N], error) {
	answer, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	table, err := call.Tabulate(answer)
	if err != nil {
		return nil, err
	}
	connection, err := list(answer, snap)
	return &WarnedConnection[N]{connection, table.Notes}, err
}
