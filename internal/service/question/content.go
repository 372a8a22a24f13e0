package question

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sitegraph/internal/analysis/content"
	"sitegraph/internal/analysis/duplicates"
	"sitegraph/internal/analysis/outline"
	"sitegraph/internal/base/english"
	"sitegraph/internal/base/textmatch"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// ContentParams are the parameters of Content.
type ContentParams struct {
	By           content.Part `flag:"by" help:"group by this {PART}"`
	TextContains string       `help:"only groups whose text contains {TEXT}, in any case"`
	TextIs       string       `help:"only the group whose text is exactly {TEXT}"`
}

// ContentGroups is the live pages, grouped by one part of their content.
type ContentGroups struct {
	Groups  []*content.Group
	Without int // how many pages lack that part
}

var contentFields = append(slices.Clone(content.GroupFields), site.Field[*content.Group]{
	Name: "example", Type: site.Text, Doc: "The first of the pages.", Get: func(g *content.Group) any { return g.Pages[0].URL() },
})

// Content groups the pages by title, description, h1 or image alt.
var Content = register(&Question[ContentParams, ContentGroups]{
	Entry: Entry{
		Name:    "content",
		Summary: "Group the pages by title, description, h1 or image alt",
		Example: `  sitegraph content --by title
  sitegraph content --by alt --format csv > alts.csv`,
		Fields: FieldsOf(contentFields), Chooses: "pages", GraphQL: []string{"Crawl.content"}, Cost: PerCrawl(TextCost),
	},
	Run: func(ctx context.Context, r *Request, p ContentParams) (ContentGroups, error) {
		groups, without, err := content.Groups(ctx, r.Crawl, p.By, r.Chosen)
		if err != nil {
			return ContentGroups{}, err
		}
		needle := textmatch.New(p.TextContains)
		lacksText := func(g *content.Group) bool { return !needle.In(g.Text) || p.TextIs != "" && g.Text != p.TextIs }
		groups, err = query.Sort(slices.DeleteFunc(slices.Clone(groups), lacksText), contentFields, r.Sort)
		return ContentGroups{groups, without}, err
	},
	Table: func(r *Request, p ContentParams, found ContentGroups) (Table, error) {
		part := strings.ToLower(content.PartNames[p.By])
		t := Table{
			Rows: InOrder(contentFields, found.Groups), Columns: []string{"count", "text", "example"},
			Empty: "No live page has any " + part + " text.",
		}
		if found.Without > 0 && len(found.Groups) > 0 {
			t.Notes = []string{fmt.Sprintf("Left out as without %s text: %s.", part, english.Count(found.Without, "live page"))}
		}
		t.Notes = append(t.Notes, textGapNotes(r.Crawl)...)
		return t, nil
	},
})

// OutlineParams are the parameters of Outline.
type OutlineParams struct {
	Levels  int  `flag:"levels" min:"0" help:"only the first {N} levels"`
	Folders bool `flag:"folders" help:"add the folders that have no page, as a table does"`
}

// Outline numbers the live pages as a table of contents.
var Outline = register(&Question[OutlineParams, []*outline.Entry]{
	Entry: Entry{
		Name:    "outline",
		Summary: "Number the live pages as a table of contents",
		Description: `Number the live pages as a table of contents, folder by folder, with the pages,
rank and active sum under each entry.`,
		Example: `  sitegraph outline --levels 2
  sitegraph outline --format csv > outline.csv`,
		Fields: FieldsOf(outline.Fields), Ranked: true, Chooses: "pages", GraphQL: []string{"Crawl.outline"}, Cost: PerCrawl(SortCost),
	},
	Run: func(_ context.Context, r *Request, p OutlineParams) ([]*outline.Entry, error) {
		entries := outline.Entries(r.Crawl, outline.Options{Levels: p.Levels, Folders: p.Folders || r.Aligned})
		if r.Chosen != nil {
			entries = slices.DeleteFunc(entries, func(e *outline.Entry) bool { return e.Page == nil || !r.Chosen(e.Page) })
		}
		return query.Sort(entries, outline.Fields, r.Sort)
	},
	Table: func(r *Request, _ OutlineParams, entries []*outline.Entry) (Table, error) {
		t := Table{
			Rows: InOrder(outline.Fields, entries), Columns: []string{"section", "url", "pageCount", "totalRank"},
			Empty: "The crawl has no live page.", Notes: gapNotes(r.Crawl),
		}
		t.Show(r.Wide, "totalActiveSum")
		t.Show(true, "title")
		return t, nil
	},
})

// DuplicatesParams are the parameters of Duplicates.
type DuplicatesParams struct {
	MinSimilarity int `flag:"min-similarity" help:"in {PERCENT}"`
}

// Duplicates groups the pages whose main content is the same, or nearly.
var Duplicates = register(&Question[DuplicatesParams, []*duplicates.Group]{
	Entry: Entry{
		Name:    "duplicates",
		Summary: "List the pages that have the same content, or nearly, in groups",
		Description: `List the indexable pages whose main content is the same, or nearly so, largest
group first. Each group starts with the page to keep: the one with most
imported traffic, then rank. The similarity is to that page, in percent.`,
		Example: `  sitegraph duplicates
  sitegraph duplicates --min-similarity 100
  sitegraph duplicates --format csv > duplicates.csv`,
		Help:   map[string]string{"minSimilarity": fmt.Sprintf("in {PERCENT}, from %d to 100", duplicates.MinThreshold)},
		Fields: FieldsOf(duplicates.MemberFields), Chooses: "pages", Cost: PerCrawl(TextCost),
		GraphQL: []string{"Crawl.duplicates", "Crawl.duplicatePages", "Page.duplicates"},
	},
	Defaults: DuplicatesParams{MinSimilarity: duplicates.DefaultThreshold},
	Check: func(r *Request, p DuplicatesParams) error {
		return duplicates.CheckThreshold(r.spell("minSimilarity", "min-similarity"), p.MinSimilarity)
	},
	Run: func(ctx context.Context, r *Request, p DuplicatesParams) ([]*duplicates.Group, error) {
		groups, err := duplicates.Find(ctx, r.Crawl, p.MinSimilarity)
		return slices.DeleteFunc(slices.Clone(groups), func(g *duplicates.Group) bool { return len(ChosenDuplicates(r, g.Members)) == 0 }), err
	},
	Table: func(r *Request, p DuplicatesParams, groups []*duplicates.Group) (Table, error) {
		members := ChosenDuplicates(r, duplicates.Members(groups))
		t := Table{
			Rows: Sorted(duplicates.MemberFields, members, r.Sort), Columns: []string{"group", "keep", "similarity", "url", "title"},
			Empty: fmt.Sprintf("No two indexable pages with text are %d%% alike.", p.MinSimilarity),
		}
		if len(groups) > 0 && r.Aligned {
			t.Notes = []string{fmt.Sprintf("%s in %s. Redirect each to the page to keep, or make that its canonical.",
				english.Count(len(members), "page"), english.Count(len(groups), "group"))}
		}
		t.Notes = append(t.Notes, textGapNotes(r.Crawl)...)
		return t, nil
	},
})

// ChosenDuplicates keeps the members that are chosen pages.
func ChosenDuplicates(r *Request, members []*duplicates.Member) []*duplicates.Member {
	return query.KeepRows(r.Chosen, members, func(m *duplicates.Member) *site.Page { return m.Page })
}
