package question

import (
	"context"
	"slices"

	"sitegraph/internal/analysis/content"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// linksOnPages is what a rule chooses among links: it is put to the page that a link stands on, which is the one to edit.
const linksOnPages = "links on pages"

// LinksParams are the parameters of Links, which Anchors has too.
type LinksParams struct {
	All      bool             `flag:"all" help:"list every kind of link, not only anchors"`
	From     string           `flag:"from" help:"only links on this {URL}"`
	To       string           `flag:"to" help:"only links to this {URL}"`
	External *bool            `flag:"external" help:"only links to other sites (=false: the others)"`
	Filter   query.LinkFilter `flag:"*"`
}

func (p LinksParams) filter(r *Request) (filter query.LinkFilter, err error) {
	filter = p.Filter
	filter.Among = r.Chosen
	if p.All && len(filter.Kinds) == 0 {
		filter.Kinds = query.AllKinds
	}
	if p.External != nil {
		filter.Internal = new(!*p.External)
	}
	if filter.From, err = r.optionalPage(p.From); err != nil {
		return filter, err
	}
	filter.To, err = r.optionalPage(p.To)
	return filter, err
}

// Links lists the links that match a filter.
var Links = register(&Question[LinksParams, []snapshot.LinkRef]{
	Entry: Entry{
		Name:    "links",
		Summary: "List the links, with their text and place",
		Example: `  sitegraph links --to /teas/sencha
  sitegraph links --broken
  sitegraph links --mend --format csv > mend.csv
  sitegraph links --region content --anchor "read more"
  sitegraph links --all --format csv > links.csv`,
		Fields: FieldsOf(site.LinkFields), Chooses: linksOnPages,
		GraphQL: []string{"Crawl.links", "Page.inlinks", "Page.outlinks"}, Cost: PerCrawl(ScanCost),
	},
	ExtraCost: func(r *Request, p LinksParams) (cost float64) {
		if r.Sort.Field != "" {
			cost += SortCost
		}
		if query.IsLinkText(r.Sort.Field) {
			cost += TextCost
		}
		if p.Filter.ReadsText() {
			cost += TextCost
		}
		return cost
	},
	Run: func(ctx context.Context, r *Request, p LinksParams) ([]snapshot.LinkRef, error) {
		filter, err := p.filter(r)
		if err != nil {
			return nil, err
		}
		return query.Links(ctx, r.Crawl, filter, r.Sort)
	},
	Table: linkTable,
})

func linkTable(r *Request, p LinksParams, refs []snapshot.LinkRef) (Table, error) {
	t := Table{Columns: []string{"from", "to", "anchor"}, Empty: "No link matches."}
	t.Rows = linkRows(r.Crawl, refs, query.Order{})
	if p.Filter.Broken != nil && *p.Filter.Broken {
		t.Columns = []string{"from", "to", "toStatus"}
		t.Show(r.Wide, "anchor")
	}
	kindsGiven := p.All || len(p.Filter.Kinds) > 0
	isOther := func(ref snapshot.LinkRef) bool { return r.Crawl.Link(ref).Kind != site.Anchor }
	t.Show(kindsGiven || slices.ContainsFunc(refs, isOther), "kind")
	t.Show(r.Wide, "region")
	if !kindsGiven {
		t.Empty = "No anchor matches; --all adds redirects, canonicals, images and the other kinds of link."
	}
	return t, nil
}

// AnchorsParams are the parameters of Anchors.
type AnchorsParams struct {
	LinksParams
	By        string `flag:"by" choices:"TEXT,DOMAIN" help:"group by this {KEY}"`
	Ambiguous bool   `flag:"ambiguous" help:"only texts that lead to several pages"`
}

var anchorFields = slices.Concat(content.LinkGroupFields, content.ExampleFields)

// Anchors groups the links by their text or their domain.
var Anchors = register(&Question[AnchorsParams, []*content.LinkGroup]{
	Entry: Entry{
		Name:    "anchors",
		Summary: "Group the links by their text, or external links by domain",
		Description: `Group the links by their text, or external links by domain. Each row has its
first link as an example; sitegraph links --anchor-is TEXT lists them all.`,
		Example: `  sitegraph anchors --region content
  sitegraph anchors --to /teas/sencha
  sitegraph anchors --ambiguous
  sitegraph anchors --by domain`,
		Fields: FieldsOf(anchorFields), Chooses: linksOnPages, GraphQL: []string{"Crawl.anchors"}, Cost: PerCrawl(TextCost),
	},
	Defaults: AnchorsParams{By: "TEXT"},
	Run:      groupLinks,
	Table: func(r *Request, p AnchorsParams, groups []*content.LinkGroup) (Table, error) {
		rows := InOrder(anchorFields, groups)
		t := Table{Rows: rows, Columns: []string{"count", "text", "sourceCount"}, Empty: "No link matches.", Notes: gapNotes(r.Crawl)}
		t.Rows.produce = func(ctx context.Context, n int, write func(any) error) error {
			if err := content.Describe(ctx, r.Crawl, groups[:n]); err != nil { // only for the groups that are shown
				return err
			}
			return rows.produce(ctx, n, write)
		}
		oneTarget := p.To != ""
		t.Show(!oneTarget, "pageCount")
		t.Show(slices.ContainsFunc(groups, func(g *content.LinkGroup) bool { return g.Nofollow > 0 }), "nofollowCount")
		t.Show(oneTarget, "region")
		t.Show(oneTarget, "from")
		t.Show(!oneTarget, "to")
		return t, nil
	},
})

func groupLinks(ctx context.Context, r *Request, p AnchorsParams) ([]*content.LinkGroup, error) {
	filter, err := p.filter(r)
	if err != nil {
		return nil, err
	}
	group := content.Anchors
	if p.By == "DOMAIN" {
		group = content.Domains
	}
	groups, err := group(ctx, r.Crawl, filter)
	if err != nil {
		return nil, err
	}
	if p.Ambiguous {
		groups = content.Ambiguous(groups)
	}
	if _, err := content.ExampleFields.Find(r.Sort.Field); err == nil { // sorting needs the example of every group
		if err := content.Describe(ctx, r.Crawl, groups); err != nil {
			return nil, err
		}
	}
	return query.Sort(groups, anchorFields, r.Sort)
}
