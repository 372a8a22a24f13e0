package query

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/samber/lo"
	"golang.org/x/net/publicsuffix"

	"sitegraph/internal/base/textmatch"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// LinkFilter picks links. Its zero value picks every ANCHOR link. Its tags and comments are read as PageFilter's are.
type LinkFilter struct {
	From, To *site.Page
	Among    Pattern // the pages that the links stand on; nil for all

	// It is of one of these kinds; ANCHOR unless given.
	Kinds []site.LinkKind `flag:"kind" help:"only these {KINDS}"`
	// It stands in one of these regions.
	Regions []site.Region `flag:"region" help:"only these {REGIONS}"`
	// Whether it is nofollow.
	Nofollow *bool `flag:"nofollow" help:"only nofollow links (=false: the others)"`
	// Whether it is an anchor in its page's copy.
	Editorial *bool `flag:"editorial" help:"only links in a page's copy (=false: the others)"`
	// Whether its target is on the crawled site.
	Internal *bool `help:"only links within the crawled site (=false: the others)"`
	// Whether its target answered 4xx or 5xx, other than 401, 403 and 429. If true, redirects count as well as anchors.
	Broken *bool `flag:"broken" help:"only anchors and redirects to URLs that answered with an error"`
	// Whether it exists only after scripts ran.
	RenderedOnly *bool `flag:"rendered-only" help:"only links that scripts wrote (=false: the others)"`
	// Its anchor has this text, in any letter case.
	AnchorContains string `flag:"anchor" help:"only links whose text contains {TEXT}, in any case"`
	// Its anchor is exactly this, as in a row of `anchors`. An empty text picks the links that have none.
	AnchorIs *string `flag:"anchor-is" help:"only links whose text is exactly {TEXT}"`
	// The URL of its page has this text, as it is or decoded, in any letter case.
	FromContains string `flag:"from-contains" help:"only links on URLs that contain {TEXT}"`
	// The URL of its target has this text, in the same way.
	ToContains string `flag:"to-contains" help:"only links to URLs that contain {TEXT}"`
	// It leaves the site for this registered domain, as in a row of `domains`.
	Domain string `flag:"domain" help:"only external links to this {DOMAIN}"`
	// Whether it leads to the page that it stands on.
	Self *bool `help:"only links from a page to itself (=false: the others)"`
}

// ReadsText reports whether the filter needs the links' text, which is in the store.
func (f *LinkFilter) ReadsText() bool { return f.AnchorContains != "" || f.AnchorIs != nil }

// ends returns the patterns that a link's page and its target must match. Either may be nil.
func (f *LinkFilter) ends() (from, to Pattern) {
	from, to = f.Among.And(urlHas(f.FromContains)), urlHas(f.ToContains)
	if f.Domain != "" {
		to = to.And(func(page *site.Page) bool { return !page.Internal() && strings.EqualFold(DomainOf(page), f.Domain) })
	}
	return from.remembering(), to.remembering()
}

// urlHas returns the Pattern of the URLs that have some typed text, or nil if that is empty.
func urlHas(typed string) Pattern {
	if typed == "" {
		return nil
	}
	needle := textmatch.New(typed)
	return func(page *site.Page) bool { return needle.InURL(page.URL()) }
}

// remembering returns a Pattern that tests each page once, however many links it has. It is for one goroutine.
func (p Pattern) remembering() Pattern {
	if p == nil {
		return nil
	}
	answers := map[site.PageID]bool{}
	return func(page *site.Page) bool {
		answer, known := answers[page.ID]
		if !known {
			answer = p(page)
			answers[page.ID] = answer
		}
		return answer
	}
}

// DomainOf returns the registered domain of a page, so www.bbc.co.uk gives bbc.co.uk. An IP address is returned
// unchanged.
func DomainOf(page *site.Page) string {
	host := weburl.Split(page.URL()).Hostname()
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}

// AllKinds lists every kind of link.
var AllKinds = []site.LinkKind{
	site.Anchor, site.Frame, site.Redirect, site.Canonical, site.Alternate, site.Image, site.Script, site.Style,
}

func (f *LinkFilter) matches(link site.Link, from, to *site.Page) bool {
	return f.matchesKind(link.Kind, from) &&
		(len(f.Regions) == 0 || slices.Contains(f.Regions, link.Region)) &&
		(f.To == nil || f.To.ID == link.To) && is(f.Nofollow, link.Nofollow) && is(f.RenderedOnly, link.RenderedOnly) &&
		is(f.Editorial, link.Editorial) && is(f.Self, from.ID == link.To) &&
		(f.Internal == nil || *f.Internal == to.Internal()) && (f.Broken == nil || *f.Broken == to.Broken())
}

// matchesKind takes anchors unless kinds are given, but for broken links those that the Summary counts.
func (f *LinkFilter) matchesKind(kind site.LinkKind, from *site.Page) bool {
	switch {
	case len(f.Kinds) > 0:
		return slices.Contains(f.Kinds, kind)
	case f.Broken != nil && *f.Broken:
		return (kind == site.Anchor || kind == site.Redirect) && from.InGraph()
	}
	return kind == site.Anchor
}

// textFields are the fields of a link that come from its page's document.
var textFields = []string{"anchor", "before", "after", "fragment", "rel", "hreflang"}

// Links lists the links that match: by their page's URL and their place in it, unless an order is given.
// It reads from the store only to filter or sort by a link's text.
func Links(ctx context.Context, s *snapshot.Snapshot, filter LinkFilter, order Order) ([]snapshot.LinkRef, error) {
	return pickLinks(ctx, s, candidates(s, filter), filter, order)
}

func pickLinks(ctx context.Context, s *snapshot.Snapshot, among iter.Seq[snapshot.LinkRef], filter LinkFilter, order Order) (
	refs []snapshot.LinkRef, err error,
) {
	sources, targets := filter.ends()
	for ref := range among {
		link := s.Link(ref)
		if from, to := s.At(ref.From), s.At(link.To); filter.matches(link, from, to) && sources.Has(from) && targets.Has(to) {
			refs = append(refs, ref)
		}
	}
	if filter.ReadsText() {
		if refs, err = withAnchor(ctx, s, refs, filter); err != nil {
			return nil, err
		}
	}
	if order.Field == "" {
		return refs, nil
	}
	return SortLinks(ctx, s, refs, order)
}

// candidates yields no more links than it must to include all that match.
func candidates(s *snapshot.Snapshot, filter LinkFilter) iter.Seq[snapshot.LinkRef] {
	switch {
	case filter.From != nil:
		return linksFrom([]*site.Page{filter.From})
	case filter.To != nil:
		return slices.Values(s.Inlinks(filter.To))
	}
	return linksFrom(s.ByURL())
}

func linksFrom(pages []*site.Page) iter.Seq[snapshot.LinkRef] {
	return func(yield func(snapshot.LinkRef) bool) {
		for _, page := range pages {
			for i := range page.LinkCount() {
				if !yield(snapshot.LinkRef{From: page.ID, Index: int32(i)}) {
					return
				}
			}
		}
	}
}

func withAnchor(ctx context.Context, s *snapshot.Snapshot, refs []snapshot.LinkRef, filter LinkFilter) ([]snapshot.LinkRef, error) {
	var kept []snapshot.LinkRef
	needle := textmatch.New(filter.AnchorContains)
	err := EachRow(ctx, s, refs, func(i int, row *site.LinkRow) error {
		if is(filter.AnchorIs, row.Anchor) && needle.In(row.Anchor) {
			kept = append(kept, refs[i])
		}
		return nil
	})
	return kept, err
}

// SortLinks returns the links in that order.
func SortLinks(ctx context.Context, s *snapshot.Snapshot, refs []snapshot.LinkRef, order Order) ([]snapshot.LinkRef, error) {
	field, err := site.LinkFields.Find(order.Field)
	if err != nil {
		return nil, err
	}
	keys := make([]any, len(refs))
	keep := func(i int, row *site.LinkRow) error {
		if keys[i] = field.Get(row); slices.Contains(textFields, field.Name) && keys[i] != nil {
			keys[i] = strings.Clone(keys[i].(string)) // else it holds on to its whole document
		}
		return nil
	}
	if err := eachRow(ctx, s, refs, slices.Contains(textFields, field.Name), keep); err != nil {
		return nil, err
	}
	return lo.Map(site.OrderOf(keys, order.Descending), func(from, _ int) snapshot.LinkRef { return refs[from] }), nil
}

// Referrers lists the other pages that have a link of that kind to a page, in URL order.
func Referrers(s *snapshot.Snapshot, page *site.Page, kind site.LinkKind) []*site.Page {
	var pages []*site.Page
	for _, ref := range s.Inlinks(page) {
		if ref.From != page.ID && s.Link(ref).Kind == kind {
			pages = append(pages, s.At(ref.From))
		}
	}
	return slices.Compact(pages)
}

// StrongestInlinks returns one anchor from each other page that links to a page, by the rank of those pages.
// Of a page's anchors it takes the first in its content, else the first.
func StrongestInlinks(s *snapshot.Snapshot, page *site.Page) []snapshot.LinkRef {
	var refs []snapshot.LinkRef
	for _, ref := range s.Inlinks(page) {
		link, last := s.Link(ref), len(refs)-1
		switch {
		case link.Kind != site.Anchor || ref.From == page.ID:
		case last < 0 || refs[last].From != ref.From:
			refs = append(refs, ref)
		case link.Region == site.Content && s.Link(refs[last]).Region != site.Content:
			refs[last] = ref
		}
	}
	slices.SortStableFunc(refs, func(a, b snapshot.LinkRef) int { return cmp.Compare(s.At(b.From).PageRank(), s.At(a.From).PageRank()) })
	return refs
}
