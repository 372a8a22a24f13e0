package resolver

import (
	"context"

	"sitegraph/graphql/internal/model"
)

// rankedCrawl stands apart from its resolver, whose argument `model` hides the package.
func rankedCrawl(ctx context.Context, id, rankModel *string) (*model.Crawl, error) {
	crawl, err := model.CatalogOf(ctx).Crawl(id)
	return crawl.WithModel(rankModel), err
}
