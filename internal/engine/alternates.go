package engine

import (
	"context"
	"slices"
	"unique"

	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

// alternates holds the hreflang links that sitemaps declare, by page. They become that page's links once it is read.
type alternates map[string][]alternate

// alternate is interned, since each translation of a page names all the others.
type alternate struct{ url, hreflang unique.Handle[string] }

func (a alternates) add(page, url, hreflang string) {
	if link := (alternate{unique.Make(url), unique.Make(hreflang)}); !slices.Contains(a[page], link) {
		a[page] = append(a[page], link)
	}
}

// wrap returns a Fetcher that adds these links to its pages. The map must not change while that is in use.
func (a alternates) wrap(pages fetch.Fetcher) fetch.Fetcher {
	return fetch.Func(func(ctx context.Context, req fetch.Request) *fetch.Result {
		result := pages.Fetch(ctx, req)
		a.addTo(req.URL, result)
		return result
	})
}

// addTo gives a page the links that it has in sitemaps, and reports whether it has any.
func (a alternates) addTo(url string, result *fetch.Result) bool {
	declared := a[url]
	if len(declared) == 0 || result.Packed == nil || !result.Page.Response.OK() {
		return false
	}
	result.Page.Links, result.Packed = withSitemapLinks(result.Page.Links, result.Packed, declared)
	return true
}

// withSitemapLinks replaces the links that a page has from sitemaps. They come last, so no other link moves.
func withSitemapLinks(links []extract.Link, packed []byte, declared []alternate) ([]extract.Link, []byte) {
	document, err := record.UnpackDocument(packed)
	if err != nil || len(document.Links) != len(links) {
		return links, packed
	}
	own := len(links)
	for own > 0 && document.Links[own-1].Flags.Has(site.InSitemap) {
		own--
	}
	links, document.Links = links[:own:own], document.Links[:own]
	for _, link := range declared {
		links = append(links, extract.Link{URL: link.url.Value(), Trait: site.Trait{Kind: site.Alternate}})
		document.Links = append(document.Links,
			site.LinkDetail{Rel: "alternate", Hreflang: link.hreflang.Value(), Flags: site.InSitemap})
	}
	return links, record.PackDocument(document)
}

// amendEarlierPages adds the sitemaps' links to the pages that were read before the sitemaps. In a new crawl those are
// the hops to the home, and in a resumed one they are in the store.
func (c *crawl) amendEarlierPages(ctx context.Context) error {
	for _, hop := range c.hops {
		if c.alternates.addTo(hop.url, hop.result) {
			c.frontier.amend(c.frontier.lookup(hop.url), hop.result)
		}
	}
	if len(c.hops) > 0 || len(c.alternates) == 0 {
		return nil
	}
	var read []site.Result
	store, id := c.runner.Library.Store(), c.claimed.ID
	err := store.Scan(ctx, id, func(page site.Record, links []site.Link) error {
		if page.Live() && len(c.alternates[page.URL]) > 0 && c.frontier.at(page.ID).live {
			read = append(read, site.Result{ID: page.ID, Response: page.Response, Links: links})
		}
		return nil
	})
	for i := 0; i < len(read) && err == nil; i++ {
		var documents [][]byte
		if documents, err = store.Documents(ctx, id, []site.PageID{read[i].ID}); err == nil {
			c.amendStored(read[i], documents[0])
		}
	}
	return err
}

func (c *crawl) amendStored(stored site.Result, document []byte) {
	f := c.frontier
	n, result := f.at(stored.ID), &fetch.Result{Page: extract.Page{Response: stored.Response}, Packed: document}
	for _, link := range stored.Links {
		result.Page.Links = append(result.Page.Links, extract.Link{URL: f.url(f.at(link.To)), Trait: link.Trait})
	}
	if c.alternates.addTo(f.url(n), result) {
		f.amend(n, result)
		c.flushIfFull()
	}
}

// amend stores a page again, with the Alternate links that it has gained.
func (f *frontier) amend(n *node, result *fetch.Result) {
	edges := f.edgesOf(n)
	for _, link := range f.keep(n, result) {
		if edge := newEdge(link.To, unrankedLink); link.Kind == site.Alternate && link.To != n.ID && !slices.Contains(edges, edge) {
			edges = append(edges, edge)
		}
	}
	n.edges = f.edges.add(edges)
	f.propagate(n)
}
