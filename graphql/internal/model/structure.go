package model

import (
	"context"

	"sitegraph/internal/analysis/structure"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

var (
	sectionTable = declare("Section", structure.GroupFields)
	cellTable    = declare("SectionCell", structure.CellFields)
	clusterTable = declare("Cluster", structure.ClusterFields)
	gatewayTable = declare("Gateway", structure.GatewayFields)
)

// Section is a group of pages at one place in a query.
type Section struct {
	Row
	member member[*structure.Group]
}

// Pages lists the section's nodes.
func (s *Section) Pages(ctx context.Context) (*PageConnection, error) {
	return pagesOf(ctx, s.member, func(section *structure.Group) (*site.Page, []*site.Page) {
		if len(section.Pages) == 0 {
			return nil, nil
		}
		return section.Pages[0], section.Pages
	})
}

// Sections lists the site's sections.
func (c *Crawl) Sections(ctx context.Context) (*Connection[*Section], error) {
	grouping, snap, err := ask(ctx, c, question.Sections.New())
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[*structure.Group](snap), nil, grouping.Groups, func(g *group[*structure.Group], section *structure.Group) *Section {
		return &Section{sectionTable.row(section), g.add(section)}
	})
}

// SectionCell is an entry of the section-to-section matrix.
type SectionCell struct{ Row }

// SectionMatrix lists the entries of a power of that matrix.
func (c *Crawl) SectionMatrix(ctx context.Context) (*Connection[*SectionCell], error) {
	call := question.Sections.New()
	grouping, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	cells, err := grouping.Matrix(call.Params.MatrixPower())
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[int](snap), nil, cells,
		func(_ *group[int], cell structure.Cell) *SectionCell { return &SectionCell{cellTable.row(cell)} })
}

// SectionName returns the name of the page's section, or nil.
func (p *Page) SectionName(ctx context.Context) (*string, error) {
	return askForPage(ctx, p, question.Sections.New, func(grouping *structure.Grouping, page *site.Page) (name *string, _ error) {
		if page.InGraph() {
			name = &grouping.Groups[grouping.Of[page.Node()]].Name
		}
		return name, nil
	})
}

// Cluster is a group of pages that the links form.
type Cluster struct {
	Section
	Center *Page
}

// Clusters lists the groups that the links form.
func (c *Crawl) Clusters(ctx context.Context) (*ClusterConnection, error) {
	call := question.Clusters.New()
	return askWarned(ctx, c, call, func(clustering *structure.Clustering, snap *snapshot.Snapshot) (*Connection[*Cluster], error) {
		centers := newGroup[*site.Page](snap)
		clusters := question.ChosenClusters(call.Request(), clustering)
		return connect(ctx, newGroup[*structure.Group](snap), nil, clusters, func(g *group[*structure.Group], it *structure.Cluster) *Cluster {
			return &Cluster{Section{clusterTable.row(it), g.add(it.Group)}, newPage(centers, it.Center)}
		})
	})
}

// Cluster returns the number of the page's cluster, or nil.
func (p *Page) Cluster(ctx context.Context) (*int, error) {
	return askForPage(ctx, p, question.Clusters.New, func(clustering *structure.Clustering, page *site.Page) (number *int, _ error) {
		if page.InGraph() && clustering.Of[page.Node()] != structure.NoGroup {
			number = &clustering.Clusters[clustering.Of[page.Node()]].Number
		}
		return number, nil
	})
}

// Gateway is a page, and what lies behind it.
type Gateway struct {
	Row
	Page, OnlyThrough *Page
	member            member[*structure.Gateway]
}

// gatewayMaker returns a function that makes Gateways whose pages join one group.
func gatewayMaker(s *snapshot.Snapshot) func(*group[*structure.Gateway], *structure.Gateway) *Gateway {
	pages := newGroup[*site.Page](s)
	return func(g *group[*structure.Gateway], it *structure.Gateway) *Gateway {
		return &Gateway{gatewayTable.row(it), newPage(pages, it.Page), newPage(pages, it.Outer), g.add(it)}
	}
}

// Behind lists the live pages that only the gateway leads to.
func (g *Gateway) Behind(ctx context.Context) (*PageConnection, error) {
	return pagesOf(ctx, g.member, func(it *structure.Gateway) (*site.Page, []*site.Page) { return it.Page, it.Behind })
}

// Gateways lists the pages that are the only way in to others.
func (c *Crawl) Gateways(ctx context.Context) (*Connection[*Gateway], error) {
	call := question.Gateways.New()
	gateways, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	return connect(ctx, newGroup[*structure.Gateway](snap), nil, question.ChosenGateways(call.Request(), gateways), gatewayMaker(snap))
}

// Gateway returns the page as a gateway, or nil if it has no depth.
func (p *Page) Gateway(ctx context.Context) (*Gateway, error) {
	g, newGateway := newGroup[*structure.Gateway](p.snap), gatewayMaker(p.snap)
	return askForPage(ctx, p, question.Gateways.New, func(gateways *structure.Gateways, page *site.Page) (gateway *Gateway, _ error) {
		if _, reached := page.Depth(); reached {
			gateway = newGateway(g, gateways.Of(page))
		}
		return gateway, nil
	})
}
