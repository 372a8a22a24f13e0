package question

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"sitegraph/internal/analysis/structure"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// SectionsParams are the parameters of Sections.
type SectionsParams struct {
	Name     *string          `arg:"a section's name" help:"list the pages of this section"`
	By       string           `flag:"by" choices:"FOLDER,TYPE,SEGMENT" help:"group by this {KEY}"`
	Sections []structure.Rule `flag:"section" help:"a section, as {NAME=PATTERN}, where * is any text; may be repeated"`
	Matrix   string           `flag:"matrix" choices:"links,rank" help:"show the matrix of this {MEASURE}"`
	Power    *int             `flag:"power" help:"raise the matrix to the power {N}"`
	From     string           `flag:"from" help:"list the links that leave this {SECTION}"`
	To       string           `flag:"to" help:"list the links that lead into this {SECTION}"`
}

func (p SectionsParams) listsLinks() bool { return p.From != "" || p.To != "" }

// Links lists the links from the section From to the section To. If one is empty, it stands for the rest of the site.
func (p SectionsParams) Links(sections *structure.Grouping) ([]snapshot.LinkRef, error) {
	var ends [2]*structure.Group
	for i, name := range []string{p.From, p.To} {
		if name == "" {
			continue
		}
		section, err := sections.Find(name)
		if err != nil {
			return nil, err
		}
		ends[i] = section
	}
	return sections.Links(ends[0], ends[1]), nil
}

// MatrixPower returns the power to raise the matrix to.
func (p SectionsParams) MatrixPower() int { return *cmp.Or(p.Power, new(1)) }

func (p SectionsParams) byFolder() bool { return p.By == "" || p.By == "FOLDER" }

// Sections groups the pages by folder, type, segment or pattern.
var Sections = register(&Question[SectionsParams, *structure.Grouping]{
	Entry: Entry{
		Name: "sections", Usage: "[NAME]",
		Summary: "Group the pages by folder, type or segment, and show how they link",
		Description: `Group the pages by their first folder, by the first --section that matches,
or --by their type or segment. With a NAME, list that section's pages. With
--matrix, show the links or the rank that go from each section to each other.
With --from or --to, list those links.
Pages that --where or --segment leaves out are in the section "other".`,
		Example: `  sitegraph sections
  sitegraph sections /teas/
  sitegraph sections --by type
  sitegraph sections --section 'Shop=/tea*' --section 'Blog=/journal/*'
  sitegraph sections --from /journal/ --to /teas/
  sitegraph sections --matrix rank --power 2`,
		Help:   map[string]string{"power": fmt.Sprintf("raise the matrix to the power {N}, from 1 to %d (default 1)", snapshot.MaxPower)},
		Ranked: true, Chooses: "pages", Cost: PerCrawl(2 * ScanCost),
		GraphQL: []string{"Crawl.sections", "Crawl.sectionMatrix", "Crawl.sectionPages", "Crawl.sectionLinks", "Page.sectionName"},
	},
	Check: func(r *Request, p SectionsParams) error {
		power, matrix := r.spell("power", "power"), r.spell("matrix", "matrix")
		switch {
		case p.Matrix == "" && p.Power != nil:
			return site.Errorf(site.Invalid, "%s needs %s links or %[2]s rank", power, matrix)
		case len(p.Sections) > 0 && !p.byFolder():
			return site.Errorf(site.Invalid, "%s and %s each say how to group the pages; give one",
				r.spell("by", "by"), r.spell("sections", "section"))
		case p.Matrix != "" && p.Name != nil:
			return site.Errorf(site.Invalid, "%s shows all sections; leave out the name", matrix)
		case p.listsLinks() && (p.Matrix != "" || p.Name != nil):
			return site.Errorf(site.Invalid, "%s and %s list links; leave out the name and %s",
				r.spell("from", "from"), r.spell("to", "to"), matrix)
		}
		return snapshot.CheckPower(power, p.MatrixPower())
	},
	ExtraCost: func(_ *Request, p SectionsParams) float64 {
		if p.By == "SEGMENT" {
			return Segments.Cost.Units
		}
		return StepCost * float64(len(p.Sections))
	},
	Run: func(ctx context.Context, r *Request, p SectionsParams) (*structure.Grouping, error) {
		sections, err := groupSections(ctx, r, p)
		if err != nil || p.Name != nil { // The pages of one section are chosen as they are listed.
			return sections, err
		}
		return sections.Among(r.Chosen), nil
	},
	Table: sectionTable,
})

func groupSections(ctx context.Context, r *Request, p SectionsParams) (*structure.Grouping, error) {
	switch p.By {
	case "TYPE":
		return structure.SectionsByType(r.Crawl), nil
	case "SEGMENT":
		segments, err := query.Segments(ctx, r.Crawl)
		if err != nil {
			return nil, err
		}
		if len(segments) == 0 {
			return nil, site.Errorf(site.Conflict, "the site has no segments; save one with: %s", r.Command("segments add NAME RULE"))
		}
		for _, note := range segmentFaults(segments) {
			r.Warn("%s", note)
		}
		return structure.SectionsBySegment(r.Crawl, segments), nil
	}
	return structure.Sections(r.Crawl, p.Sections)
}

func sectionTable(r *Request, p SectionsParams, sections *structure.Grouping) (Table, error) {
	const empty = "The crawl has no pages yet."
	switch {
	case p.Matrix != "":
		cells, err := sections.Matrix(p.MatrixPower())
		return Table{Rows: Sorted(structure.CellFields, cells, r.Sort), Empty: empty}, err
	case p.listsLinks():
		refs, err := p.Links(sections)
		return countedLinks(r, refs, "There is no such link."), err
	case p.Name != nil:
		section, err := sections.Find(*p.Name)
		if err != nil {
			return Table{}, err
		}
		return memberTable(r, section.Pages, "The section has no pages."), nil
	}
	t := Table{
		Rows:    Sorted(structure.GroupFields, sections.Groups, r.Sort),
		Columns: []string{"name", "liveCount", "pageRank", "meanDepth", "orphanCount", "deepCount"},
		Empty:   empty, Notes: append(sectionHints(r, p, sections), OrphanWarnings(r.Crawl)...),
	}
	t.Show(r.Wide, "linksIn")
	t.Show(r.Wide, "linksOut")
	return t, nil
}

func sectionHints(r *Request, p SectionsParams, sections *structure.Grouping) (hints []string) {
	overlap := "a page goes to the first pattern that matches"
	if p.By == "SEGMENT" {
		overlap = "a page that is in several segments goes to the smallest"
	}
	withPages := 0
	for _, section := range sections.Groups {
		if len(section.Pages) == 0 {
			hints = append(hints, fmt.Sprintf("No page is in %s; %s.", section.Name, overlap))
		}
		withPages += min(section.LiveCount, 1)
	}
	switch {
	case !p.byFolder() || len(p.Sections) > 0 || r.Chosen != nil:
		return hints
	case withPages == 1:
		hints = append(hints, "The site has no folders. Name its sections with --section NAME=PATTERN, "+
			"or let its links group the pages: "+r.Command("clusters"))
	case sections.IsFlat():
		hints = append(hints, "Most of the site's content is in no folder.")
	default:
		return hints
	}
	return append(hints, "To group the pages by what they are: "+r.Command("sections --by type"))
}

// ClustersParams are the parameters of Clusters.
type ClustersParams struct {
	Number *string `arg:"a cluster's number" help:"list the pages of this cluster"`
}

// Clusters lists the groups of pages that the links form.
var Clusters = register(&Question[ClustersParams, *structure.Clustering]{
	Entry: Entry{
		Name: "clusters", Usage: "[NUMBER]",
		Summary: "List the groups of pages that the links themselves form",
		Description: `List the groups of pages that link to each other more than to the rest,
whatever their URLs. Menus count for little. With a NUMBER, list that
cluster's pages.`,
		Example: `  sitegraph clusters
  sitegraph clusters 2 --format csv`,
		Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.clusters", "Crawl.clusterPages", "Page.cluster"}, Cost: PerCrawl(TextCost),
	},
	Run: func(ctx context.Context, r *Request, _ ClustersParams) (*structure.Clustering, error) {
		return structure.Clusters(ctx, r.Crawl)
	},
	Table: func(r *Request, p ClustersParams, clustering *structure.Clustering) (Table, error) {
		if p.Number != nil {
			return clusterPages(r, clustering, *p.Number)
		}
		t := Table{
			Rows:    Sorted(structure.ClusterFields, ChosenClusters(r, clustering), r.Sort),
			Columns: []string{"cluster", "liveCount", "pageRank", "folder", "name"}, Empty: "No two live pages are linked.",
		}
		if clustering.Loose > 0 {
			t.Notes = []string{fmt.Sprintf("In no cluster: %s.", english.Count(clustering.Loose, "live page"))}
		}
		t.Notes = append(t.Notes, OrphanWarnings(r.Crawl)...)
		return t, nil
	},
})

// ChosenClusters lists the clusters that have a chosen page.
func ChosenClusters(r *Request, clustering *structure.Clustering) []*structure.Cluster {
	return slices.DeleteFunc(slices.Clone(clustering.Clusters), func(c *structure.Cluster) bool {
		return !slices.ContainsFunc(c.Pages, r.Chosen.Has)
	})
}

func clusterPages(r *Request, clustering *structure.Clustering, typed string) (Table, error) {
	number, err := strconv.Atoi(typed)
	if err != nil {
		return Table{}, site.Errorf(site.Invalid, "a cluster goes by its number; list them with: %s", r.Command("clusters"))
	}
	cluster, err := clustering.Find(number)
	if err != nil {
		return Table{}, err
	}
	return memberTable(r, cluster.Pages, ""), nil
}

// GatewaysParams are the parameters of Gateways.
type GatewaysParams struct {
	URL *string `arg:"a URL or path" help:"list the pages behind this one"`
}

// Gateways lists the pages that are the only way in to others.
var Gateways = register(&Question[GatewaysParams, *structure.Gateways]{
	Entry: Entry{
		Name: "gateways", Usage: "[URL]",
		Summary: "List the pages that are the only way in to others",
		Description: `List the pages that every click path to some others passes through. Without
such a page, those behind it would be orphans. With a URL, list the pages
behind it.`,
		Example: `  sitegraph gateways
  sitegraph gateways /journal/page-2.html`,
		Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.gateways", "Page.gateway"}, Cost: PerCrawl(SortCost),
	},
	Run: func(_ context.Context, r *Request, _ GatewaysParams) (*structure.Gateways, error) {
		return structure.FindGateways(r.Crawl)
	},
	Table: func(r *Request, p GatewaysParams, gateways *structure.Gateways) (Table, error) {
		if !r.Crawl.Completeness.Complete() {
			r.Warn("The crawl is incomplete, so there may be other ways in.")
		}
		if p.URL == nil {
			return Table{
				Rows:    Sorted(structure.GatewayFields, ChosenGateways(r, gateways), r.Sort),
				Columns: []string{"url", "depth", "behindCount", "behindRank", "onlyThrough"},
				Empty:   "No page but the start page is the only way in to another.",
			}, nil
		}
		page, err := r.Crawl.Page(*p.URL)
		if err != nil {
			return Table{}, err
		}
		return memberTable(r, gateways.Of(page).Behind, "It is not the only way in to any live page."), nil
	},
})

// ChosenGateways lists the gateways that are chosen pages.
func ChosenGateways(r *Request, gateways *structure.Gateways) []*structure.Gateway {
	return query.KeepRows(r.Chosen, gateways.List, func(g *structure.Gateway) *site.Page { return g.Page })
}
