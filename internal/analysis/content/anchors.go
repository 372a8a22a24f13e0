package content

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// LinkGroup is the anchors that have one text, or that lead to one domain.
type LinkGroup struct {
	Text    string
	Links   []snapshot.LinkRef // by their page's URL, and their place in it
	Pages   []*site.Page       // their targets, in URL order
	Example *site.LinkRow      // the first; Describe sets it

	Sources, Nofollow, External int
}

// LinkGroupFields are the fields of a LinkGroup that are available without calling Describe.
var LinkGroupFields = site.Fields[*LinkGroup]{
	{Name: "text", Type: site.Text, Doc: "The links' anchor, or their domain.", Get: func(g *LinkGroup) any { return g.Text }},
	{Name: "count", Type: site.Int, Doc: "How many links there are.", Get: func(g *LinkGroup) any { return len(g.Links) }},
	{Name: "pages", Type: site.List, Doc: "The pages that they lead to.", Get: func(g *LinkGroup) any { return urls(g.Pages) }},
	{Name: "pageCount", Type: site.Int, Doc: "How many those are.", Get: func(g *LinkGroup) any { return len(g.Pages) }},
	{Name: "sourceCount", Type: site.Int, Doc: "How many pages they stand on.", Get: func(g *LinkGroup) any { return g.Sources }},
	{Name: "nofollowCount", Type: site.Int, Doc: "How many are nofollow.", Get: func(g *LinkGroup) any { return g.Nofollow }},
	{Name: "externalCount", Type: site.Int, Doc: "How many leave the site.", Get: func(g *LinkGroup) any { return g.External }},
}

// ExampleFields are the fields of a LinkGroup's first link. They need Describe to have been called.
var ExampleFields = site.Through(
	site.LinkFields.Pick("from", "to", "before", "after", "order", "region", "nofollow", "internal"),
	func(g *LinkGroup) *site.LinkRow { return g.Example })

// Describe reads the first link of each group.
func Describe(ctx context.Context, s *snapshot.Snapshot, groups []*LinkGroup) error {
	rows, err := query.Rows(ctx, s, lo.Map(groups, func(g *LinkGroup, _ int) snapshot.LinkRef { return g.Links[0] }))
	for i, row := range rows {
		groups[i].Example = row
	}
	return err
}

// Anchors groups the links that match by their anchor, commonest first.
func Anchors(ctx context.Context, s *snapshot.Snapshot, filter query.LinkFilter) ([]*LinkGroup, error) {
	refs, err := query.Links(ctx, s, filter, query.Order{})
	if err != nil {
		return nil, err
	}
	anchors, err := anchorsOf(ctx, s, refs)
	if err != nil {
		return nil, err
	}
	return groupLinks(s, refs, func(i int) string { return anchors[i] }), nil
}

// anchorsOf returns the text of links that are in the order of their pages. Equal texts share their memory.
func anchorsOf(ctx context.Context, s *snapshot.Snapshot, refs []snapshot.LinkRef) ([]string, error) {
	var pages []*site.Page
	firsts := map[site.PageID]int{}
	for i, ref := range refs {
		if i == 0 || ref.From != refs[i-1].From {
			pages, firsts[ref.From] = append(pages, s.At(ref.From)), i
		}
	}
	var mu sync.Mutex
	anchors, known := make([]string, len(refs)), map[string]string{}
	return anchors, s.EachDocument(ctx, pages, func(page *site.Page, document *site.Document) {
		mu.Lock()
		defer mu.Unlock()
		for i := firsts[page.ID]; i < len(refs) && refs[i].From == page.ID && int(refs[i].Index) < len(document.Links); i++ {
			text, seen := known[document.Anchor(int(refs[i].Index))]
			if !seen {
				text = strings.Clone(document.Anchor(int(refs[i].Index)))
				known[text] = text
			}
			anchors[i] = text
		}
	})
}

// Domains groups the external links that match by the domain that they lead to, commonest first.
func Domains(ctx context.Context, s *snapshot.Snapshot, filter query.LinkFilter) ([]*LinkGroup, error) {
	filter.Internal = new(false)
	refs, err := query.Links(ctx, s, filter, query.Order{})
	if err != nil {
		return nil, err
	}
	return groupLinks(s, refs, func(i int) string { return query.DomainOf(s.At(s.Link(refs[i]).To)) }), nil
}

func groupLinks(s *snapshot.Snapshot, refs []snapshot.LinkRef, textOf func(i int) string) []*LinkGroup {
	byText := map[string]*LinkGroup{}
	for i, ref := range refs {
		text := textOf(i)
		group := byText[text]
		if group == nil {
			group = &LinkGroup{Text: text}
			byText[text] = group
		}
		group.add(s, ref)
	}
	for _, group := range byText {
		slices.SortFunc(group.Pages, func(a, b *site.Page) int { return strings.Compare(a.URL(), b.URL()) })
		group.Pages = slices.Compact(group.Pages)
	}
	return slices.SortedFunc(maps.Values(byText), func(a, b *LinkGroup) int {
		return cmp.Or(len(b.Links)-len(a.Links), strings.Compare(a.Text, b.Text))
	})
}

func (g *LinkGroup) add(s *snapshot.Snapshot, ref snapshot.LinkRef) {
	link := s.Link(ref)
	to := s.At(link.To)
	if len(g.Links) == 0 || g.Links[len(g.Links)-1].From != ref.From {
		g.Sources++
	}
	if len(g.Pages) == 0 || g.Pages[len(g.Pages)-1] != to {
		g.Pages = append(g.Pages, to)
	}
	if link.Nofollow {
		g.Nofollow++
	}
	if !to.Internal() {
		g.External++
	}
	g.Links = append(g.Links, ref)
}

// Ambiguous returns the groups whose links lead to several pages.
func Ambiguous(groups []*LinkGroup) []*LinkGroup {
	return slices.DeleteFunc(slices.Clone(groups), func(g *LinkGroup) bool { return len(g.Pages) < 2 || g.Text == "" })
}
