// Package snapshot holds one revision of a crawl as columns, with the link graph and the measures that it gives.
// Package query answers questions about a snapshot, and package library gives out the snapshots of a store.
package snapshot

import (
	"iter"
	"sync"

	"github.com/samber/lo"

	"sitegraph/internal/base/column"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/ranking"
)

// Snapshot is one revision of a crawl, analysed. It is safe for concurrent use. The slices that it hands out are
// shared, and must not be changed.
type Snapshot struct {
	Crawl        site.Crawl // with its Totals
	Completeness Completeness

	store site.Store
	table *site.Table
	*layout

	model    Model
	standard *Snapshot // the same crawl under the default model

	artifacts *artifact.Set

	// These are made on first use, since most questions about a cached snapshot need none of them.
	byURL, nodes func() []*site.Page
	graph        func() *ranking.Graph
	walk         func() *walk
	inlinks      *inlinks
}

// layout is what the analysis finds besides the measures of each page. Every rank model shares it.
type layout struct {
	urlOrder  column.Ints[site.PageID] // every page, in URL order
	urlPlaces column.Ints[int]         // by page: its place in urlOrder
	nodeIDs   column.Ints[site.PageID] // by node
	parents   column.Ints[int]         // by node: the one before it on a shortest click path, or NoNode
	census    column.Encoded[census]   // one row

	mapping *column.Mapping // nil if the columns are on the heap
}

// columns lists all that a snapshot's file holds.
func (l *layout) columns(table *site.Table) []column.Column {
	return append(table.Columns(), &l.urlOrder, &l.urlPlaces, &l.nodeIDs, &l.parents, &l.census)
}

func newSnapshot(store site.Store, crawl site.Crawl, table *site.Table, l *layout) *Snapshot {
	s := &Snapshot{Crawl: crawl, store: store, table: table, layout: l, artifacts: artifact.Detached()}
	s.standard, s.inlinks = s, newInlinks(s)
	s.byURL = sync.OnceValue(func() []*site.Page { return pagesOf(table, &s.urlOrder) })
	s.nodes = sync.OnceValue(func() []*site.Page { return pagesOf(table, &s.nodeIDs) })
	s.graph, s.walk = sync.OnceValue(s.buildGraph), sync.OnceValue(s.retrace)
	return s
}

func pagesOf(table *site.Table, ids *column.Ints[site.PageID]) []*site.Page {
	return lo.Times(ids.Len(), func(i int) *site.Page { return table.At(ids.At(i)) })
}

// conclude sets the crawl's totals and completeness, from its census.
func (s *Snapshot) conclude() {
	counted := s.census.At(0)
	upgradeCrawl(&s.Crawl)
	s.Completeness, s.Crawl.TotalsVersion = s.findGaps(counted), site.TotalsVersion
	s.Crawl.Totals = &site.Totals{PageCount: s.nodeIDs.Len(), LinkCount: counted.Anchors, Complete: s.Completeness.Complete()}
}

// About what a snapshot in use takes besides its columns: handles, lists, the graph and the index of inlinks.
const (
	bytesPerPage = 100
	bytesPerLink = 20
)

// size estimates the bytes that the snapshot takes in use.
func (s *Snapshot) size() int64 {
	return column.Size(s.columns(s.table)) + s.Bytes(bytesPerPage) + bytesPerLink*int64(s.Crawl.Totals.LinkCount)
}

// Len returns the number of pages, in the link graph or not.
func (s *Snapshot) Len() int { return s.table.Len() }

// At returns the page with that ID.
func (s *Snapshot) At(id site.PageID) *site.Page { return s.table.At(id) }

// All yields every page, in the order of their IDs.
func (s *Snapshot) All() iter.Seq[*site.Page] { return s.table.All() }

// ByURL returns every page, in URL order.
func (s *Snapshot) ByURL() []*site.Page { return s.byURL() }

// ByID returns every page, in the order that is fastest to read.
func (s *Snapshot) ByID() []*site.Page {
	return lo.Times(s.Len(), func(id int) *site.Page { return s.At(site.PageID(id)) })
}

// URLOrderOf returns the positions of distinct pages, in the order of their URLs.
func (s *Snapshot) URLOrderOf(pages []*site.Page) []int {
	byPlace := make([]int32, s.Len()) // a position plus one, or 0
	for i, page := range pages {
		byPlace[s.URLPlace(page.ID)] = int32(i) + 1
	}
	positions := make([]int, 0, len(pages))
	for _, position := range byPlace {
		if position > 0 {
			positions = append(positions, int(position)-1)
		}
	}
	return positions
}

// LivePages lists the live pages, in URL order.
func (s *Snapshot) LivePages() []*site.Page {
	return lo.Filter(s.byURL(), func(page *site.Page, _ int) bool { return page.Live() })
}

// Nodes returns the link graph's pages, indexed by their node numbers.
func (s *Snapshot) Nodes() []*site.Page { return s.nodes() }

// Graph returns the link graph.
func (s *Snapshot) Graph() *ranking.Graph { return s.graph() }

// Parent returns the node before a node on a shortest click path, or nil if it is a start page or has no path.
func (s *Snapshot) Parent(node *site.Page) *site.Page {
	parent := s.parents.At(node.Node())
	if parent == site.NoNode {
		return nil
	}
	return s.At(s.nodeIDs.At(parent))
}
