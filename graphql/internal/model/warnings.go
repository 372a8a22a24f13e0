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

// The lists that have warnings.
type (
	ClusterConnection      = WarnedConnection[*Cluster]
	DuplicateConnection    = WarnedConnection[*Duplicate]
	ContentGroupConnection = WarnedConnection[*ContentGroup]
	KeywordConnection      = WarnedConnection[*Keyword]
	LinkGroupConnection    = WarnedConnection[*LinkGroup]
	SearchHitConnection    = WarnedConnection[*SearchHit]
)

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
