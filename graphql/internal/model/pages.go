package model

import (
	"context"
	"slices"
	"sync"

	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// documentBatch is how many pages' documents are in memory at once.
const documentBatch = 256

var pageTable = declare("Page", site.DetailFields)

// Page is a page at one place in a query.
type Page struct {
	Row
	member[*site.Page]
}

// PageConnection is a part of a list of pages.
type PageConnection struct {
	*Connection[*Page]
	Others   int
	Warnings []string
}

// newPage adds a page to a group. A nil page gives nil.
func newPage(g *group[*site.Page], page *site.Page) *Page {
	if page == nil {
		return nil
	}
	return &Page{pageTable.row(page), g.add(page)}
}

// newPages adds pages to a group. A nil list gives nil.
func newPages(g *group[*site.Page], pages []*site.Page) ([]*Page, error) {
	var list []*Page
	for _, page := range pages {
		list = append(list, newPage(g, page))
	}
	return list, g.checkSize()
}

func connectPages(ctx context.Context, g *group[*site.Page], owner *site.Page, pages []*site.Page) (*PageConnection, error) {
	connection, err := connect(ctx, g, owner, pages, newPage)
	return &PageConnection{Connection: connection, Warnings: g.snap.Completeness.WarningsFor(pages)}, err
}

func (p *Page) page() *site.Page { return p.members[p.index] }

// PageTypeReason says what decided the page's type, or is nil if the page is not live.
func (p *Page) PageTypeReason() *string {
	if !p.page().Live() {
		return nil
	}
	return new(p.snap.TypeReason(p.page()))
}

// DetectedLang returns the language of the page's text, or nil.
func (p *Page) DetectedLang(ctx context.Context) (*string, error) {
	lang, err := shared(p.member, "detectedLang", func() ([]string, error) {
		batches, err := mapAll(ctx, slices.Collect(slices.Chunk(p.members, documentBatch)),
			func(pages []*site.Page) ([]string, error) { return query.DetectedLangs(ctx, p.snap, pages) })
		return slices.Concat(batches...), err
	})
	return unlessZero(lang), err
}

// Page returns the page that a user means by a URL, or nil.
func (c *Crawl) Page(url string) (*Page, error) {
	snap, err := c.load()
	if err != nil {
		return nil, err
	}
	page, err := snap.Page(url)
	return newPage(newGroup[*site.Page](snap), page), unlessNotFound(err)
}

func unlessNotFound(err error) error {
	if site.CodeOf(err) == site.NotFound {
		return nil
	}
	return err
}

// Pages lists the pages that match.
func (c *Crawl) Pages(ctx context.Context) (*PageConnection, error) {
	pages, snap, err := ask(ctx, c, question.Pages.New())
	if err != nil {
		return nil, err
	}
	return connectPages(ctx, newGroup[*site.Page](snap), nil, pages)
}

// Orphans lists the pages that no click path reaches.
func (c *Crawl) Orphans(ctx context.Context) (*PageConnection, error) {
	return shortlist(ctx, c, question.Orphans.New(), snapshot.Completeness.OrphanListWarnings)
}

// DeepPages lists the pages that take many clicks to reach.
func (c *Crawl) DeepPages(ctx context.Context) (*PageConnection, error) {
	return shortlist(ctx, c, question.Deep.New(), snapshot.Completeness.Warnings)
}

func shortlist[P any](ctx context.Context, c *Crawl, call *question.TypedCall[P, query.Shortlist],
	warnings func(snapshot.Completeness) []string,
) (*PageConnection, error) {
	list, snap, err := ask(ctx, c, call)
	if err != nil {
		return nil, err
	}
	connection, err := connect(ctx, newGroup[*site.Page](snap), nil, list.Pages, newPage)
	return &PageConnection{connection, list.Others, append(warnings(snap.Completeness), question.IndexWarnings(snap)...)}, err
}

// pagesOf lists the pages that belong to a row. The owner is a page that tells this list from those of other rows.
func pagesOf[K comparable](ctx context.Context, m member[K], find func(K) (owner *site.Page, pages []*site.Page)) (*PageConnection, error) {
	g := newGroup[*site.Page](m.snap)
	choose := sync.OnceValues(func() (query.Pattern, error) {
		var selection query.Selection
		if err := decode(ctx, &selection); err != nil {
			return nil, err
		}
		return selection.Choose(ctx, m.snap)
	})
	return each(ctx, m, func(row K) (*PageConnection, error) {
		chosen, err := choose()
		if err != nil {
			return nil, err
		}
		owner, pages := find(row)
		return connectPages(ctx, g, owner, chosen.Keep(pages))
	})
}
