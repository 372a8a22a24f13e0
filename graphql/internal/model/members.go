package model

import (
	"context"

	"sitegraph/internal/analysis/flow"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// These fields list the pages or links behind one figure, so that a client can page through them without the list
// that has the figure.

// SectionPages lists the nodes of one section.
func (c *Crawl) SectionPages(ctx context.Context) (*PageConnection, error) {
	call := question.Sections.New()
	grouping, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	section, err := grouping.Find(*call.Params.Name)
	if err != nil {
		return nil, err
	}
	return connectPages(ctx, newGroup[*site.Page](snap), nil, call.Request().Chosen.Keep(section.Pages))
}

// SectionLinks lists the links from one section to another.
func (c *Crawl) SectionLinks(ctx context.Context) (*Connection[*Link], error) {
	call := question.Sections.New()
	grouping, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	refs, err := call.Params.Links(grouping)
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[snapshot.LinkRef](snap), nil, refs, newLink)
}

// ClusterPages lists the nodes of one cluster.
func (c *Crawl) ClusterPages(ctx context.Context, number int) (*PageConnection, error) {
	call := question.Clusters.New()
	clustering, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	cluster, err := clustering.Find(number)
	if err != nil {
		return nil, err
	}
	return connectPages(ctx, newGroup[*site.Page](snap), nil, call.Request().Chosen.Keep(cluster.Pages))
}

// LeakLinks lists the links of the leaks that lead to one page.
func (c *Crawl) LeakLinks(ctx context.Context) (*Connection[*Link], error) {
	leaks, snap, err := ask(ctx, c, question.Leaks.New())
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[snapshot.LinkRef](snap), nil, question.LeakLinks(leaks), newLink)
}

// SinkPages lists the pages on which rank is wasted.
func (c *Crawl) SinkPages(ctx context.Context) (*PageConnection, error) {
	call := question.Leaks.New()
	call.Params.By = "page"
	_, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	return connectPages(ctx, newGroup[*site.Page](snap), nil, flow.SinkPages(snap, call.Params.Sink))
}
