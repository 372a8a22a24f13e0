package model

import (
	"context"

	"sitegraph/internal/analysis/content"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

var (
	contentTable   = declare("ContentGroup", content.GroupFields)
	linkGroupTable = declare("LinkGroup", content.LinkGroupFields)
)

// ContentGroup is the live pages that have one text.
type ContentGroup struct {
	Row
	member member[*content.Group]
}

// Content groups the live pages by a part of their content.
func (c *Crawl) Content(ctx context.Context) (*ContentGroupConnection, error) {
	return askWarned(ctx, c, question.Content.New(), func(found question.ContentGroups, snap *snapshot.Snapshot) (*Connection[*ContentGroup], error) {
		return connect(ctx, newGroup[*content.Group](snap), nil, found.Groups, newContentGroup)
	})
}

func newContentGroup(all *group[*content.Group], g *content.Group) *ContentGroup {
	return &ContentGroup{contentTable.row(g), all.add(g)}
}

// Pages lists the group's pages.
func (g *ContentGroup) Pages(ctx context.Context) (*PageConnection, error) {
	return pagesOf(ctx, g.member, func(g *content.Group) (*site.Page, []*site.Page) { return g.Pages[0], g.Pages })
}

// LinkGroup is the links that have one anchor, or that lead to one domain.
type LinkGroup struct {
	Row
	member member[*content.LinkGroup]
}

func newLinkGroup(all *group[*content.LinkGroup], g *content.LinkGroup) *LinkGroup {
	return &LinkGroup{linkGroupTable.row(g), all.add(g)}
}

// Anchors groups the links by their anchor.
func (c *Crawl) Anchors(ctx context.Context) (*LinkGroupConnection, error) {
	return c.linkGroups(ctx, "TEXT")
}

// Domains groups the external links by their domain.
func (c *Crawl) Domains(ctx context.Context) (*LinkGroupConnection, error) {
	return c.linkGroups(ctx, "DOMAIN")
}

func (c *Crawl) linkGroups(ctx context.Context, by string) (*LinkGroupConnection, error) {
	call := question.Anchors.New()
	call.Params.By = by
	return askWarned(ctx, c, call, func(groups []*content.LinkGroup, snap *snapshot.Snapshot) (*Connection[*LinkGroup], error) {
		return connect(ctx, newGroup[*content.LinkGroup](snap), nil, groups, newLinkGroup)
	})
}

// Links lists the group's links.
func (g *LinkGroup) Links(ctx context.Context) (*Connection[*Link], error) {
	return linksOf(ctx, g.member, func(g *content.LinkGroup) (*site.Page, []snapshot.LinkRef) { return g.Pages[0], g.Links })
}

// Pages lists the targets of the group's links.
func (g *LinkGroup) Pages(ctx context.Context) (*PageConnection, error) {
	return pagesOf(ctx, g.member, func(g *content.LinkGroup) (*site.Page, []*site.Page) { return g.Pages[0], g.Pages })
}
