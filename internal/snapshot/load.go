package snapshot

import (
	"context"
	"slices"
	"strings"

	"sitegraph/internal/base/column"
	"sitegraph/internal/base/progress"
	"sitegraph/internal/base/wait"
	"sitegraph/internal/site"
	"sitegraph/internal/site/sitedata"
)

// Load reads a crawl from its store and analyses it.
func Load(ctx context.Context, store site.Store, crawl site.Crawl) (*Snapshot, error) {
	table, err := readTable(ctx, store, crawl.ID)
	if err != nil {
		return nil, err
	}
	if hasUnmarkedCopy(table) {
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

func hasUnmarkedCopy(table *site.Table) bool {
	for page := range table.All() {
		if page.Live() && !page.CopyMarked() {
			return true
		}
	}
	return false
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
	column.Trim(s.columns(table)) // before the graph takes its memory
	var anchors int
	// Steps that run side by side set different columns, and none reads a column that another sets.
	wait.All(s.sortByURL, func() { anchors = s.markLinked() })
	s.chooseNodes()
	var repeated map[uint64]bool
	wait.All(func() { s.graph() }, func() {
		s.prioritise(sheet)
		s.decideTypes()
		repeated = s.repeatedPassages()
	})
	random := s.newWalk()
	wait.All(func() { s.settleEditorial(repeated) }, func() { s.rankBy(random) })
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
