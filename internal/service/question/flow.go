package question

import (
	"context"
	"fmt"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/flow"
	"sitegraph/internal/base/english"
	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// anchorWidth is how many columns of an anchor a note quotes.
const anchorWidth = 40

// FlowParams are the parameters of Flow.
type FlowParams struct {
	URL string `arg:"a URL or path" help:"the page whose rank to split"`
	By  string `flag:"by" choices:"source,region" help:"a row for each {WHAT}"`
}

// Inflows is a page's rank, split by where it comes from.
type Inflows struct {
	Page    *site.Page
	Inflows []flow.Inflow
}

// Flow says who gives a page its rank.
var Flow = register(&Question[FlowParams, Inflows]{
	Entry: Entry{
		Name: "flow", Usage: "URL",
		Summary: "Show who gives a page its rank",
		Description: `Split a page's rank by the pages that give it, or by the region that their
links stand in. With the random jump, the rows add up to its pageRank.`,
		Example: `  sitegraph flow /teas/sencha.html
  sitegraph flow /teas/ --by region`,
		Fields: FieldsOf(flow.InflowFields), Ranked: true, GraphQL: []string{"Page.flow", "Page.flowByRegion"},
		Cost: PerRow(StepCost),
	},
	Defaults: FlowParams{By: "source"},
	Run: func(_ context.Context, r *Request, p FlowParams) (Inflows, error) {
		page, err := r.Crawl.Page(p.URL)
		if err != nil {
			return Inflows{}, err
		}
		inflows, err := flow.Inflows(r.Crawl, page)
		if p.By == "region" {
			inflows = flow.ByRegion(inflows)
		}
		return Inflows{page, inflows}, err
	},
	Table: func(r *Request, p FlowParams, found Inflows) (Table, error) {
		t := Table{
			Rows: Sorted(flow.InflowFields, found.Inflows, r.Sort), Columns: []string{"from", "via", "rankFlow", "share"},
			Empty: "It has no rank: no link passes it any, and the random jump doesn't land on it.",
		}
		if p.By == "region" {
			t.Columns = []string{"via", "sourceCount", "rankFlow", "share"}
		}
		if r.Aligned && len(found.Inflows) > 0 {
			t.Notes = []string{inflowSummary(found.Page, flow.ByRegion(found.Inflows))}
		}
		return t, nil
	},
})

func inflowSummary(page *site.Page, regions []flow.Inflow) string {
	parts := lo.Map(regions, func(r flow.Inflow, _ int) string { return rankPercent(r.Share) + " " + strings.ToLower(string(r.Via)) })
	return fmt.Sprintf("Its pageRank is %s: %s.", tablewrite.Display("pageRank", page.PageRank()), strings.Join(parts, ", "))
}

// rankPercent never rounds something down to nothing.
func rankPercent(part float64) string {
	if part > 0 && part < 0.0005 {
		return "under 0.1%"
	}
	return fmt.Sprintf("%.1f%%", 100*part)
}

// LeaksParams are the parameters of Leaks.
type LeaksParams struct {
	URL  *string   `arg:"a URL or path" help:"list the links of the leaks whose row leads to this page"`
	By   string    `flag:"by" choices:"link,sink,page" help:"a row for each {WHAT}"`
	Sink flow.Sink `flag:"sink" choices:"ERROR,REDIRECT,NOINDEX,BLOCKED" help:"only this {KIND} of sink"`
	Via  flow.Via  `flag:"via" choices:"CONTENT,NAV,HEADER,FOOTER,ASIDE,COMMENTS,REDIRECT,CANONICAL,JUMP" help:"only links in this {PLACE}"`
}

// Leaks lists the links that waste rank.
var Leaks = register(&Question[LeaksParams, []*flow.Leak]{
	Entry: Entry{
		Name: "leaks", Usage: "[URL]",
		Summary: "List the links that waste rank, worst first",
		Description: `List the links that send rank to errors, redirects, noindex and blocked pages,
those that waste most first. A link that repeats on many pages is one row. With
the URL that a row leads to, list that row's links. --by sink gives the totals,
and --by page the pages that they count.`,
		Example: `  sitegraph leaks
  sitegraph leaks --format csv > fixes.csv
  sitegraph leaks /old-offer --via footer
  sitegraph leaks --by sink`,
		Ranked: true, Chooses: "linking pages", GraphQL: []string{"Crawl.leaks", "Crawl.leakLinks", "Crawl.sinkPages"},
		Cost: PerCrawl(TextCost),
	},
	Defaults: LeaksParams{By: "link"},
	Check: func(r *Request, p LeaksParams) error {
		if p.By != "link" && (p.URL != nil || p.Via != "" || !r.Selection.IsZero()) {
			return site.Errorf(site.Invalid, "%s %s covers the whole site; leave out the URL, %s and the choice of pages",
				r.spell("by", "by"), p.By, r.spell("via", "via"))
		}
		return nil
	},
	Run:   findLeaks,
	Table: leakTable,
})

func findLeaks(ctx context.Context, r *Request, p LeaksParams) ([]*flow.Leak, error) {
	if p.By != "link" { // The totals and their pages need no link's text.
		return nil, nil
	}
	target, err := r.optionalPage(lo.FromPtr(p.URL))
	if err != nil {
		return nil, err
	}
	leaks, err := flow.Leaks(ctx, r.Crawl, r.Chosen)
	return lo.Filter(leaks, func(leak *flow.Leak, _ int) bool {
		return (target == nil || leak.To.ID == target.ID) && (p.Sink == "" || leak.Sink == p.Sink) && (p.Via == "" || leak.Via == p.Via)
	}), err
}

// LeakLinks lists the links of some leaks.
func LeakLinks(leaks []*flow.Leak) []snapshot.LinkRef {
	return lo.FlatMap(leaks, func(leak *flow.Leak, _ int) []snapshot.LinkRef { return leak.Links })
}

func leakTable(r *Request, p LeaksParams, leaks []*flow.Leak) (Table, error) {
	if !r.Crawl.Completeness.Complete() {
		r.Warn("The crawl is incomplete, so there may be more leaks.")
	}
	switch {
	case p.By == "sink":
		totals := lo.Filter(flow.Totals(r.Crawl), func(total flow.Total, _ int) bool { return p.Sink == "" || total.Sink == p.Sink })
		return Table{Rows: Sorted(flow.TotalFields, totals, r.Sort)}, nil
	case p.By == "page":
		t := memberTable(r, flow.SinkPages(r.Crawl, p.Sink), "There is no such page.")
		t.Columns = []string{"url", "status", "inDegree", "pageRank"}
		return t, nil
	case p.URL != nil:
		return countedLinks(r, LeakLinks(leaks), "No row of leaks leads to that page."), nil
	}
	t := Table{
		Rows: Sorted(flow.LeakFields, leaks, r.Sort), Columns: []string{"to", "sink", "via", "sourceCount", "rankLost", "from"},
		Empty: "No link passes rank to an error, a redirect, or a noindex or blocked page.",
	}
	if p.Sink != "" || p.Via != "" || r.Chosen != nil {
		t.Empty = "None of those links wastes rank."
	}
	if r.Aligned && len(leaks) > 0 {
		t.Notes = []string{sinkSummary(flow.Totals(r.Crawl)), firstFix(leaks[0], r.Crawl.Home())}
	}
	return t, nil
}

var sinkNouns = map[flow.Sink]string{
	flow.Error: "error page", flow.Redirect: "redirect", flow.Noindex: "noindex page", flow.Blocked: "blocked page",
}

func sinkSummary(totals []flow.Total) string {
	var parts []string
	for _, total := range totals {
		if total.PageCount > 0 {
			parts = append(parts, rankPercent(total.PageRank)+" in "+english.Count(total.PageCount, sinkNouns[total.Sink]))
		}
	}
	return "Of the site's rank: " + strings.Join(parts, ", ") + "."
}

func firstFix(leak *flow.Leak, home string) string {
	link := "link"
	if leak.Anchor != "" {
		link += ` "` + tablewrite.Shorten(leak.Anchor, anchorWidth) + `"`
	}
	return fmt.Sprintf("Fix first the %s from %s to %s. %s",
		link, tablewrite.Relative(leak.From.URL(), home), tablewrite.Relative(leak.To.URL(), home), leak.Advice)
}
