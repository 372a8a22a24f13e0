// Package picture draws a crawl's link graph: as a map, a radial tree, a sunburst or a matrix. The same snapshot and
// options always give the same bytes.
package picture

import (
	"cmp"
	"context"
	"slices"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Kind is a way to draw a site.
type Kind uint8

// The kinds.
const (
	Map Kind = iota
	Tree
	Sunburst
	Matrix
)

// KindNames holds the name of each Kind.
var KindNames = []string{"MAP", "TREE", "SUNBURST", "MATRIX"}

func (k Kind) String() string { return KindNames[k] }

// ColorBy selects the property that a page's colour shows.
type ColorBy uint8

// The colourings.
const (
	ByDepth ColorBy = iota
	BySection
	ByStatus
	ByType
	BySegment
)

// ColorByNames holds the name of each ColorBy.
var ColorByNames = []string{"DEPTH", "SECTION", "STATUS", "TYPE", "SEGMENT"}

func (c ColorBy) String() string { return ColorByNames[c] }

// SizeBy selects the property that a page's size shows.
type SizeBy uint8

// The sizings.
const (
	ByRank SizeBy = iota
	ByActiveSum
	ByPageCount
)

// SizeByNames holds the name of each SizeBy.
var SizeByNames = []string{"RANK", "ACTIVE_SUM", "PAGE_COUNT"}

func (s SizeBy) String() string { return SizeByNames[s] }

func (s SizeBy) words() string { return []string{"rank", "active sum", "page count"}[s] }

func (s SizeBy) of(page *site.Page) float64 {
	return [...]float64{page.PageRank(), page.ActiveSum(), 1}[s]
}

const (
	// MaxSteps is the largest value of Options.Steps.
	MaxSteps = 10
	// ExpandAll in Options.Expand opens every section.
	ExpandAll = "*"
)

// Options says what is drawn, and how. The zero value is a map of the whole site.
// The tags declare its flags and the parameters of a download; see question.Param. A Power or Steps of 0 means 1.
type Options struct {
	Kind         Kind     `flag:"kind" help:"the {KIND} of picture"`
	ColorBy      ColorBy  `flag:"color-by" help:"{WHAT} colour tells"`
	SizeBy       SizeBy   `flag:"size-by" help:"{WHAT} size tells"`
	Power        int      `flag:"power" min:"1" help:"show a matrix's routes of {N} steps (1)"`
	HideTemplate bool     `flag:"hide-template" help:"leave out the links of menus, headers and footers"`
	Around       string   `flag:"around" help:"only the neighbourhood of this {PAGE}"`
	Steps        int      `flag:"steps" min:"1" help:"up to {N} links from that page, either way (1)"`
	Expand       []string `flag:"expand" help:"open this {SECTION} of a large site, or '*' for all"`
	ShowTasks    bool     `flag:"show-tasks" help:"draw the links of the site's open tasks"`
	ShowPlan     int      `flag:"show-plan" min:"1" help:"draw the links of the plan for {N} clicks"`
	Dark         bool     `flag:"dark" help:"draw on a dark background"`

	MostOpen int // if not 0, ExpandAll opens nothing on a site with more pages

	Rules  query.Rules   // only the pages that meet these are shown
	Chosen query.Pattern // those pages; nil for all
}

// Choose narrows the options to the pages of a crawl that a selection chooses.
func (o *Options) Choose(ctx context.Context, s *snapshot.Snapshot, selection query.Selection) (err error) {
	if o.Rules, err = selection.Rules(ctx, s); err == nil {
		o.Chosen, err = o.Rules.Choose(ctx, s)
	}
	return err
}

func (o Options) power() int { return cmp.Or(o.Power, 1) }
func (o Options) steps() int { return cmp.Or(o.Steps, 1) }

func (o Options) refusesAll(sel *Selection) bool {
	return o.MostOpen > 0 && len(sel.Nodes) > o.MostOpen && slices.Contains(o.Expand, ExpandAll)
}

// Check validates the options against a crawl, without drawing anything.
func (o Options) Check(s *snapshot.Snapshot) error {
	_, noCenter := o.center(s)
	_, noSection := findSections(s, o.Expand)
	return cmp.Or(o.check(), noCenter, noSection)
}

// center returns the page that Around names, or nil.
func (o Options) center(s *snapshot.Snapshot) (*site.Page, error) {
	if o.Around == "" {
		return nil, nil
	}
	page, err := s.Page(o.Around)
	if err == nil && !page.InGraph() {
		return nil, site.Errorf(site.Invalid, "%s is not in the link graph; name a page of the site", page.URL())
	}
	return page, err
}

func (o Options) check() error {
	if o.Steps < 0 || o.Steps > MaxSteps {
		return site.Errorf(site.Invalid, "steps must be from 1 to %d, not %d", MaxSteps, o.Steps)
	}
	if o.ShowsPlanned() && o.Kind != Map && o.Kind != Tree {
		return site.Errorf(site.Invalid, "only a MAP or a TREE can show planned links")
	}
	if o.ShowPlan != 0 {
		if err := o.planOptions().Check(); err != nil {
			return err
		}
	}
	return snapshot.CheckPower("power", o.power())
}
