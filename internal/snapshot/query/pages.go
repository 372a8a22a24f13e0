// Package query answers the basic questions about a snapshot: lists of pages and links, paths, routes and the summary.
package query

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/textmatch"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// DefaultMinDepth is the depth from which a page counts as deep.
const DefaultMinDepth = 4

// Order names the field that a list is sorted by. Nulls come last, and ties are in URL order.
// The zero Order is the list's own.
type Order struct {
	Field      string
	Descending bool
}

// ParseOrder reads FIELD or -FIELD.
func ParseOrder(text string) Order {
	field, descending := strings.CutPrefix(strings.TrimSpace(text), "-")
	return Order{field, descending}
}

// Or returns o, or the fallback if o is zero.
func (o Order) Or(fallback Order) Order {
	if o.Field == "" {
		return fallback
	}
	return o
}

// Sort returns a sorted copy of rows, whose ties keep their order. With a zero Order it returns rows.
func Sort[T any](rows []T, fields site.Fields[T], order Order) ([]T, error) {
	if order.Field == "" {
		return rows, nil
	}
	field, err := fields.Find(order.Field)
	if err != nil {
		return nil, err
	}
	return field.Sorted(rows, order.Descending), nil
}

var (
	byRank  = Order{"pageRank", true}
	byDepth = Order{"depth", true}
)

// PageFilter picks pages. Its zero value picks the link graph's nodes.
//
// A field with a help tag is a parameter of the questions that take the filter (see question.Param), and a field of
// the GraphQL input of this name, which its comment describes.
type PageFilter struct {
	// Also list external pages and assets.
	All bool `flag:"all" help:"add external pages, images, scripts and styles"`
	// Its URL has this text, as it is or decoded, in any letter case.
	URLContains string `flag:"contains" help:"only URLs that contain {TEXT}, in any case"`
	// Its URL or its title has this text, in the same way.
	URLOrTitle string `flag:"url-or-title" help:"only pages with {TEXT} in their URL or title"`
	// It is a live page of this type.
	Type *PageType `flag:"type" help:"only live pages of this {TYPE}"`
	// Whether it is worth linking to.
	Promotable *bool `flag:"promotable" help:"only pages that are worth linking to (=false: the others)"`
	// It is in this state.
	State *site.PageState `flag:"state" help:"only pages in this {STATE}"`
	// It answered with this HTTP status.
	Status *int `flag:"status" min:"0" help:"only pages that answered this {CODE}"`
	// Whether it is on the crawled site. External pages are listed only with `all`.
	Internal *bool `help:"only pages on the crawled site (=false: the others)"`
	// Whether it is live.
	Live *bool `flag:"live" help:"only HTML pages that answered 2xx (=false: the others)"`
	// Whether it is indexable.
	Indexable *bool `flag:"indexable" help:"only pages that search engines may list (=false: the others)"`
	// Whether it is an orphan.
	Orphan *bool `help:"only orphans (=false: the others)"`
	// Whether it answered 4xx or 5xx, other than 401, 403 and 429.
	Broken *bool `flag:"broken" help:"only pages that answered with an error (=false: the others)"`
	// Only important pages with little rank, most traffic first: indexable, with traffic or impressions that reach the
	// median of the indexable pages that have any, and a pageRank below the mean of the indexable pages.
	Underlinked bool `flag:"underlinked" help:"only pages with much imported traffic and little rank"`
	// It has a depth of at least this.
	MinDepth *int `flag:"min-depth" min:"0" help:"only pages {N} or more clicks down"`
	// It has a depth of at most this.
	MaxDepth *int `flag:"max-depth" min:"0" help:"only pages within {N} clicks"`
}

// PageType is a place in PageTypeNames.
type PageType uint8

// PageTypeNames lists the types that a filter can ask for. It lacks the nameless one of pages that are not live.
var PageTypeNames = site.PageTypeNames[1:]

// Named returns the Pattern of the pages whose URL or title has some typed text, or nil if that is empty.
func Named(typed string) Pattern {
	if typed == "" {
		return nil
	}
	needle := textmatch.New(typed)
	return func(p *site.Page) bool { return needle.InURL(p.URL()) || needle.In(lo.FromPtr(p.Title())) }
}

// matches tests all conditions but those on text and Underlinked, which need preparing. It reads only the columns that
// the filter asks about.
func (f *PageFilter) matches(p *site.Page) bool {
	depth, reached := p.Depth()
	return (f.All || p.InGraph()) &&
		(f.State == nil || *f.State == p.State()) && (f.Status == nil || *f.Status == p.Status()) &&
		(f.Broken == nil || *f.Broken == p.Broken()) && (f.Internal == nil || *f.Internal == p.Internal()) &&
		(f.Live == nil || *f.Live == p.Live()) && (f.Indexable == nil || *f.Indexable == p.Indexable()) &&
		(f.Orphan == nil || *f.Orphan == (p.Orphan() != site.NotOrphan)) &&
		(f.MinDepth == nil || reached && depth >= *f.MinDepth) &&
		(f.MaxDepth == nil || reached && depth <= *f.MaxDepth) &&
		(f.Type == nil || PageTypeNames[*f.Type] == p.Type().String()) && (f.Promotable == nil || *f.Promotable == p.Promotable())
}

// is reports whether a value meets a condition that may be absent.
func is[T comparable](wanted *T, value T) bool { return wanted == nil || *wanted == value }

// listKey identifies a list of pages. The filter is in JSON, since its pointers don't compare by value.
type listKey struct {
	filter string
	order  Order
}

func keyOf(filter PageFilter, order Order) listKey {
	text, _ := json.Marshal(filter) // it holds only numbers, flags and text
	return listKey{string(text), order}
}

// Pages lists the pages that match, by rank unless an order is given; underlinked ones by traffic.
func Pages(s *snapshot.Snapshot, filter PageFilter, order Order) ([]*site.Page, error) {
	if filter.Underlinked {
		order = order.Or(byTraffic)
	}
	order = order.Or(byRank)
	sorted, err := pageSorter(s, order)
	if err != nil {
		return nil, err
	}
	return snapshot.Memo(s, "list", keyOf(filter, order), 8, func() []*site.Page { return sorted(filtered(s, s.ByID(), filter)) }), nil
}

// pageSorter returns a function that sorts pages, with ties in URL order.
func pageSorter(s *snapshot.Snapshot, order Order) (func([]*site.Page) []*site.Page, error) {
	if order == byTraffic {
		return func(pages []*site.Page) []*site.Page { return sortByTraffic(site.Permuted(pages, s.URLOrderOf(pages))) }, nil
	}
	field, err := s.DetailFields().Find(order.Field)
	return func(pages []*site.Page) []*site.Page {
		return field.SortedWithTies(pages, s.URLOrderOf(pages), order.Descending)
	}, err
}

// Narrow returns those of some nodes that match, in their order.
func Narrow(s *snapshot.Snapshot, nodes []*site.Page, filter PageFilter) []*site.Page {
	if filter == (PageFilter{}) {
		return nodes
	}
	return filtered(s, nodes, filter)
}

func filtered(s *snapshot.Snapshot, all []*site.Page, filter PageFilter) (pages []*site.Page) {
	inURL, named := textmatch.New(filter.URLContains), Named(filter.URLOrTitle)
	pages = Pattern(func(page *site.Page) bool {
		return filter.matches(page) && (filter.URLContains == "" || inURL.InURL(page.URL())) && named.Has(page)
	}).Keep(all)
	if filter.Underlinked {
		underlinked := underlinked(s)
		pages = slices.DeleteFunc(pages, func(page *site.Page) bool { return !underlinked(page) })
	}
	return pages
}

// Shortlist is a list of orphans or deep pages.
type Shortlist struct {
	Pages  []*site.Page
	Others int // how many more would be listed if those that are not indexable counted
}

// Indexable moves the pages that are not indexable from the list to its Others.
func (l Shortlist) Indexable() Shortlist {
	indexable := Pattern((*site.Page).Indexable).Keep(l.Pages)
	return Shortlist{Pages: indexable, Others: l.Others + len(l.Pages) - len(indexable)}
}

// Shortlists lists the indexable orphans and deep pages that are among a pattern, which may be nil.
func Shortlists(s *snapshot.Snapshot, among Pattern) (orphans, deep Shortlist, err error) {
	orphans, orphansErr := Orphans(s, true, Order{})
	deep, deepErr := Deep(s, DefaultMinDepth, true, Order{})
	orphans.Pages, deep.Pages = among.Keep(orphans.Pages), among.Keep(deep.Pages)
	return orphans.Indexable(), deep.Indexable(), cmp.Or(orphansErr, deepErr)
}

// Orphans lists the indexable live pages that no click path reaches, or all of them, by traffic and then rank.
func Orphans(s *snapshot.Snapshot, all bool, order Order) (Shortlist, error) {
	return shortlist(s, PageFilter{Orphan: new(true)}, all, order.Or(byTraffic))
}

// Deep lists the indexable live pages at minDepth or below, or all of them, deepest first.
func Deep(s *snapshot.Snapshot, minDepth int, all bool, order Order) (Shortlist, error) {
	if minDepth < 0 {
		return Shortlist{}, site.Errorf(site.Invalid, "the least depth must be 0 or more, not %d", minDepth)
	}
	return shortlist(s, PageFilter{Live: new(true), MinDepth: &minDepth}, all, order.Or(byDepth))
}

// Promotable counts the listed pages that are worth promoting.
func (l Shortlist) Promotable() int { return lo.CountBy(l.Pages, (*site.Page).Promotable) }

func shortlist(s *snapshot.Snapshot, filter PageFilter, all bool, order Order) (Shortlist, error) {
	every, err := Pages(s, filter, order)
	if all || err != nil {
		return Shortlist{Pages: every}, err
	}
	filter.Indexable = new(true)
	indexable := snapshot.Memo(s, "list", keyOf(filter, order), 8, func() []*site.Page {
		return slices.DeleteFunc(slices.Clone(every), func(page *site.Page) bool { return !page.Indexable() })
	})
	return Shortlist{indexable, len(every) - len(indexable)}, nil
}
