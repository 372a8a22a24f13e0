package question

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

var pageFields = FieldsOf(site.PageFields)

// PagesParams are the parameters of Pages.
type PagesParams struct {
	Filter query.PageFilter `flag:"*"`
}

// Pages lists the pages that match a filter.
var Pages = register(&Question[PagesParams, []*site.Page]{
	Entry: Entry{
		Name:    "pages",
		Summary: "List the pages, by rank",
		Example: `  sitegraph pages
  sitegraph pages --contains /blog/ --sort -depth
  sitegraph pages --live --indexable=false
  sitegraph pages --where 'pageType == "PRODUCT" && depth > 3'
  sitegraph pages --all --format csv > pages.csv`,
		Fields: pageFields, Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.pages"}, Cost: PerCrawl(ScanCost),
	},
	Run: func(_ context.Context, r *Request, p PagesParams) ([]*site.Page, error) {
		pages, err := query.Pages(r.Crawl, p.Filter, r.Sort)
		return r.Chosen.Keep(pages), err
	},
	Table: func(r *Request, p PagesParams, pages []*site.Page) (Table, error) {
		t := pageTable(r, pages, "url", "status", "depth", "inDegree", "score", "title")
		state := p.Filter.State
		t.Show(p.Filter.All, "state")
		t.Show(state != nil && (*state == site.Failed || *state == site.Skipped), "reason")
		showCustom(r, &t)
		t.Empty = fmt.Sprintf("None of the crawl's %s matches.", english.Count(r.Crawl.Crawl.Totals.PageCount, "page"))
		if p.Filter.Underlinked {
			t.Columns = slices.Concat([]string{"url"}, ImportedFigures(pages), []string{"depth", "inDegree", "score"})
			t.Empty = "No page has much traffic and little rank. The traffic comes from: " + r.Command("import FILE")
		}
		return t, nil
	},
})

// shownCustom is how many extracted values a table of pages has room for.
const shownCustom = 3

// showCustom puts the crawl's first extracted values into a table, in place of the title if the screen is narrow.
func showCustom(r *Request, t *Table) {
	names := r.Crawl.Crawl.Plan.CustomNames()
	if len(names) > 0 && !r.Wide {
		t.Columns = slices.DeleteFunc(t.Columns, func(column string) bool { return column == "title" })
	}
	for _, name := range names[:min(len(names), shownCustom)] {
		t.Show(true, site.CustomPrefix+name)
	}
}

// pageTable lists pages that are in order, and warns if the list holds orphans that may be none.
func pageTable(r *Request, pages []*site.Page, columns ...string) Table {
	return Table{Rows: InOrder(r.Crawl.PageFields(), pages), Columns: columns, Notes: r.Crawl.Completeness.WarningsFor(pages)}
}

// memberTable lists the pages of a section, a cluster or another group.
func memberTable(r *Request, pages []*site.Page, empty string) Table {
	pages = r.Chosen.Keep(pages)
	t := pageTable(r, pages, "url", "depth", "inDegree", "score", "title")
	t.Rows, t.Empty = Sorted(r.Crawl.PageFields(), pages, r.Sort), empty
	return t
}

// ImportedFigures names the imported figures that any of the pages has.
func ImportedFigures(pages []*site.Page) (names []string) {
	for _, field := range site.FigureFields {
		if slices.ContainsFunc(pages, func(p *site.Page) bool { return field.Get(p) != nil }) {
			names = append(names, field.Name)
		}
	}
	return names
}

// ShortlistParams are the parameters of Orphans, which Deep has too.
type ShortlistParams struct {
	All    bool `flag:"all" help:"add those that are not indexable"`
	Filter query.PageFilter
}

// narrow takes a list with all its pages, indexable or not, and keeps those that were asked for.
func (p ShortlistParams) narrow(r *Request, all query.Shortlist) query.Shortlist {
	if all.Pages = r.Chosen.Keep(query.Narrow(r.Crawl, all.Pages, p.Filter)); p.All {
		return all
	}
	return all.Indexable()
}

// Orphans lists the live pages that no click path reaches.
var Orphans = register(&Question[ShortlistParams, query.Shortlist]{
	Entry: Entry{
		Name:    "orphans",
		Summary: "List the live pages that no click path reaches",
		Description: `List the live pages that no click path reaches from the start page, those
with most imported traffic first, then backlinks. Each has a reason:

  NO_LINKS           no page links to it
  NOFOLLOW_ONLY      only nofollow links lead to it
  ONLY_FROM_ORPHANS  only other orphans link to it
  HREFLANG_ONLY      only hreflang names it`,
		Example: `  sitegraph orphans
  sitegraph orphans --all --format csv > orphans.csv`,
		Fields: pageFields, Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.orphans"}, Cost: PerCrawl(ScanCost),
	},
	Run: func(_ context.Context, r *Request, p ShortlistParams) (query.Shortlist, error) {
		orphans, err := query.Orphans(r.Crawl, true, r.Sort)
		return p.narrow(r, orphans), err
	},
	Table: func(r *Request, p ShortlistParams, orphans query.Shortlist) (Table, error) {
		t := Table{
			Rows:    InOrder(r.Crawl.PageFields(), orphans.Pages),
			Columns: slices.Concat([]string{"url"}, ImportedFigures(orphans.Pages), []string{"orphan", "sources", "title"}),
			Empty:   "No orphans were found among the pages that the crawl knows.",
			Notes:   slices.Concat(OthersNote(orphans.Others, "orphan"), OrphanWarnings(r.Crawl), r.Crawl.Completeness.LeftOutNotes()),
		}
		t.Show(p.All, "indexable")
		return t, nil
	},
})

// DeepParams are the parameters of Deep.
type DeepParams struct {
	ShortlistParams
	MinDepth int `flag:"min-depth" min:"0" help:"a page is deep from {N} clicks"`
}

// Deep lists the live pages that lie many clicks down.
var Deep = register(&Question[DeepParams, query.Shortlist]{
	Entry: Entry{
		Name:    "deep",
		Summary: "List the live pages that lie many clicks down",
		Example: `  sitegraph deep
  sitegraph deep --min-depth 6 --format csv > deep.csv`,
		Fields: pageFields, Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.deepPages"}, Cost: PerCrawl(ScanCost),
	},
	Defaults: DeepParams{MinDepth: query.DefaultMinDepth},
	Run: func(_ context.Context, r *Request, p DeepParams) (query.Shortlist, error) {
		deep, err := query.Deep(r.Crawl, p.MinDepth, true, r.Sort)
		return p.narrow(r, deep), err
	},
	Table: func(r *Request, p DeepParams, deep query.Shortlist) (Table, error) {
		t := Table{
			Rows: InOrder(r.Crawl.PageFields(), deep.Pages), Columns: []string{"url", "depth", "inDegree", "score", "title"},
			Empty: fmt.Sprintf("No page lies %d or more clicks down; --min-depth sets that number.", p.MinDepth),
			Notes: append(OthersNote(deep.Others, "deep page"), IndexWarnings(r.Crawl)...),
		}
		t.Show(p.All, "indexable")
		if completeness := r.Crawl.Completeness; !completeness.Complete() {
			t.Notes = append(t.Notes,
				fmt.Sprintf("The crawl is incomplete (%s), so there may be more pages, and shorter paths.", completeness.Why()))
		}
		return t, nil
	},
})

// PageParams are the parameters of Page.
type PageParams struct {
	URL string `arg:"a URL or path" help:"the page"`
}

// Detail is one page, with all the fields that are known of it.
type Detail struct {
	Page   *site.Page
	Fields site.Fields[*site.Page]
}

// Page gives one page in detail.
var Page = register(&Question[PageParams, Detail]{
	Entry: Entry{
		Name: "page", Usage: "URL",
		Summary: "Show all that is known of one page",
		Example: `  sitegraph page /teas/sencha
  sitegraph page https://shop.example/teas/sencha --format json`,
		Ranked: true, Single: true,
	},
	Run: func(ctx context.Context, r *Request, p PageParams) (Detail, error) {
		page, err := r.Crawl.Page(p.URL)
		if err != nil {
			return Detail{}, err
		}
		langs, err := query.DetectedLangs(ctx, r.Crawl, []*site.Page{page})
		return Detail{page, append(r.Crawl.DetailFields(), site.Field[*site.Page]{
			Name: "detectedLang", Type: site.Text, Doc: "The language that its text is in.",
			Get: func(*site.Page) any { return site.OrNull(langs[0]) },
		})}, err
	},
	Table: func(r *Request, _ PageParams, d Detail) (Table, error) {
		pages := []*site.Page{d.Page}
		return Table{Rows: InOrder(d.Fields, pages), Notes: r.Crawl.Completeness.WarningsFor(pages)}, nil
	},
})

// PathParams are the parameters of Path.
type PathParams struct {
	To   string `arg:"a URL or path" help:"the page to reach"`
	From string `flag:"from" help:"begin on this {URL} rather than the start page"`
}

// ClickPath is a shortest click path, or the reason why there is none.
type ClickPath struct {
	Pages []*site.Page
	None  error
}

// Path finds a shortest click path.
var Path = register(&Question[PathParams, ClickPath]{
	Entry: Entry{
		Name: "path", Usage: "URL",
		Summary: "Show a shortest click path to a page",
		Example: `  sitegraph path /teas/sencha
  sitegraph path /teas/sencha --from /journal/`,
		Fields: pageFields, Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.path"}, Cost: PerCrawl(ScanCost),
	},
	Run: func(_ context.Context, r *Request, p PathParams) (path ClickPath, err error) {
		to, toErr := r.Crawl.Page(p.To)
		from, err := r.optionalPage(p.From)
		if err = cmp.Or(toErr, err); err == nil {
			path.Pages, path.None = query.Path(r.Crawl, from, to)
			path.Pages = r.Chosen.Keep(path.Pages)
		}
		return path, err
	},
	Table: func(r *Request, _ PathParams, path ClickPath) (Table, error) {
		t := memberTable(r, path.Pages, "")
		t.Columns, t.Uncut = []string{"url", "depth", "status", "title"}, true
		return t, path.None
	},
})

// SumsParams are the parameters of Sums.
type SumsParams struct {
	Power int `flag:"power" help:"the {N} steps of a route"`
}

// Sums lists the pages with their active and passive sums at a power.
var Sums = register(&Question[SumsParams, []*site.Page]{
	Entry: Entry{
		Name:    "sums",
		Summary: "Count the routes of n steps that start and end on each page",
		Description: `Count the routes of n steps that start on each page (activeSum) and end on it
(passiveSum). A page's role says which of them are above the site's mean:
HUB (active), DESTINATION (passive), CROSSROADS (both) or FRINGE (neither).`,
		Example: `  sitegraph sums
  sitegraph sums --power 5 --sort -passiveSum`,
		Help:   map[string]string{"power": fmt.Sprintf("the {N} steps of a route, from 1 to %d", snapshot.MaxPower)},
		Fields: pageFields, Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.sums"}, Cost: PerCrawl(ScanCost),
	},
	Defaults:  SumsParams{Power: snapshot.DefaultPower},
	Check:     func(r *Request, p SumsParams) error { return snapshot.CheckPower(r.spell("power", "power"), p.Power) },
	ExtraCost: func(_ *Request, p SumsParams) float64 { return 2 * StepCost * float64(p.Power) },
	Run: func(_ context.Context, r *Request, p SumsParams) ([]*site.Page, error) {
		pages, err := query.PagesAtPower(r.Crawl, p.Power, r.Sort)
		// The rules run on these pages, and not on the crawl's, so that they see the sums at this power.
		return query.Pattern(r.Rules.Matches).Keep(pages), err
	},
	Table: func(r *Request, _ SumsParams, pages []*site.Page) (Table, error) {
		t := pageTable(r, pages, "url", "activeSum", "passiveSum", "role")
		t.Empty = "The crawl has no pages yet."
		return t, nil
	},
})
