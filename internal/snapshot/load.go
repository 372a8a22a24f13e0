package snapshot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sitegraph/internal/base/column"
	"sitegraph/internal/base/progress"
	"sitegraph/internal/site"
	"sitegraph/internal/site/sitedata"
)

// Load reads a crawl from its store and analyses it.
func Load(ctx context.Context, store site.Store, crawl site.Crawl) (*Snapshot, error) {
	table, linked := &site.Table{}, 0 // linked is how many pages the links need
	damaged := func(id int) error { return fmt.Errorf("crawl %d is damaged: page %d is missing", crawl.ID, id) }
	step, old := progress.Begin(ctx, "loading pages", 0), false
	err := store.Scan(ctx, crawl.ID, func(page site.Record, links []site.Link) error {
		if int(page.ID) != table.Len() {
			return damaged(table.Len())
		}
		for _, link := range links {
			linked = max(linked, int(link.To)+1)
		}
		UpgradePage(&page)
		old = old || page.Live() && !page.CopyMarked
		table.Append(&page, links)
		step.Add(1)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if linked > table.Len() {
		return nil, damaged(linked - 1)
	}
	if old {
		if table, err = upgradeTable(ctx, store, crawl.ID, table); err != nil {
			return nil, err
		}
	}
	var sheet []site.Keyword
	err = sitedata.Of(store, crawl.Site).Keywords(ctx, site.ImportKeywords, func(row site.Keyword) { sheet = append(sheet, row) })
	if err != nil {
		return nil, err
	}
	progress.Begin(ctx, "ranking", 0)
	return Analyse(store, crawl, table, sheet...), nil
}

// Altered takes over a table, and analyses it under the default model as if the crawl had found it. Nothing is
// stored, and documents stay those of the crawl.
func (s *Snapshot) Altered(table *site.Table) *Snapshot {
	analysed := Analyse(s.store, s.Crawl, table, s.sheet()...)
	// A new snapshot of the same columns drops the graph, which is large and seldom needed again.
	altered := newSnapshot(s.store, s.Crawl, table, analysed.layout)
	altered.conclude()
	return altered
}

// Analyse takes over the table, and fills in all that is derived from it and from the rows of the keyword sheet.
func Analyse(store site.Store, crawl site.Crawl, table *site.Table, sheet ...site.Keyword) *Snapshot {
	s := newSnapshot(store, crawl, table, &layout{})
	s.sortByURL()
	anchors := s.markLinked()
	s.chooseNodes()
	s.prioritise(sheet)
	s.decideTypes()
	s.settleEditorial()
	column.Trim(s.columns(table)) // The graph and the solver come last, when least else takes memory.
	s.rank()
	s.measure()
	s.census.Set(0, s.takeCensus(anchors))
	s.conclude()
	return s
}

func (s *Snapshot) sortByURL() {
	type entry struct {
		url string
		id  site.PageID
	}
	entries := make([]entry, s.Len())
	for page := range s.All() {
		entries[page.ID] = entry{page.URL(), page.ID}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.url, b.url) })
	for place, e := range entries {
		s.urlOrder.Append(e.id)
		s.urlPlaces.Set(int(e.id), place)
	}
}

// markLinked adds FromLink to the pages that another links to, and returns the number of anchors.
func (s *Snapshot) markLinked() (anchors int) {
	linked := make([]bool, s.Len())
	for from := range s.All() {
		for _, link := range from.Links() {
			linked[link.To] = linked[link.To] || link.To != from.ID
			if link.Kind == site.Anchor {
				anchors++
			}
		}
	}
	for page := range s.All() {
		sources := page.Sources() &^ site.FromLink
		if linked[page.ID] {
			sources |= site.FromLink
		}
		s.table.Sources.Set(int(page.ID), sources)
	}
	return anchors
}
