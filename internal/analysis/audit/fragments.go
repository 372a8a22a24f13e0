package audit

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// fragmentChecks are about links to a place on a page.
var fragmentChecks = []*Check{
	{
		Name: "broken-fragment", Severity: Warning, Categories: Technical | Accessibility, find: brokenFragments,
		Why:    "The link opens the top of the page, or does nothing, where it promised a section.",
		Advice: "Correct the part after the #, or give the section that id again.",
	},
}

// A fragmentIndex collects the ids that pages define and the fragments that links point to. Everything is indexed by
// page ID, so documents can be read concurrently without locking.
type fragmentIndex struct {
	*pass
	seed    maphash.Seed
	landing []*site.Page     // where a fragment of that URL is looked for; nil if that is not known
	pages   []*pageFragments // nil for a page that has neither ids nor links to any
}

type pageFragments struct {
	ids    []uint64       // sorted hashes
	wanted []fragmentLink // links to other pages, whose ids may not be read yet
}

type fragmentLink struct {
	to       site.PageID
	fragment string
}

func brokenFragments(p *pass) {
	if !p.hasMarkup() {
		return
	}
	landing := fragmentLandings(p)
	x := &fragmentIndex{p, maphash.MakeSeed(), landing, make([]*pageFragments, len(landing))}
	p.eachDocument(x.read)
	p.afterDocuments(func() {
		for _, page := range p.live {
			for _, link := range lo.FromPtr(x.pages[page.ID]).wanted {
				x.judge(page, link)
			}
		}
	})
}

// fragmentLandings finds the page on which each URL's fragment is looked up. It follows redirects as a browser does:
// the fragment is kept, unless the redirect has its own or is a refresh. It leaves out pages without text, because
// scripts must create their content and ids.
func fragmentLandings(p *pass) []*site.Page {
	carries := make([]bool, p.Len())
	redirects := slices.DeleteFunc(slices.Clone(p.Nodes()), func(page *site.Page) bool {
		return page.RedirectTo() == "" || page.OK()
	})
	p.err = p.EachDocument(p.ctx, redirects, func(page *site.Page, d *site.Document) {
		carries[page.ID] = !slices.ContainsFunc(d.Links, func(link site.LinkDetail) bool { return link.Fragment != "" })
	})
	landing := make([]*site.Page, p.Len())
	for id := range site.PageID(p.Len()) {
		page := p.At(id)
		for hops := 0; page != nil && carries[page.ID] && hops < query.LongestRedirect; hops++ {
			page = p.RedirectTarget(page)
		}
		if page != nil && page.Live() && page.RedirectTo() == "" && page.WordCount() > 0 {
			landing[id] = page
		}
	}
	return landing
}

func (x *fragmentIndex) read(page *site.Page, d *site.Document) {
	own := &pageFragments{ids: lo.Map(d.IDs, func(id string, _ int) uint64 { return maphash.String(x.seed, id) })}
	terms.Sort(own.ids)
	x.pages[page.ID] = own
	x.eachWrittenLink(page, d, site.Anchor, func(link writtenLink) {
		if link.Fragment == "" {
			return
		}
		fragment, _, _ := strings.Cut(link.Fragment, ":~:") // what follows is a text to scroll to
		switch landing := x.landing[link.to.ID]; {
		case landing == nil || !namesAnElement(fragment):
		case landing == page:
			x.judge(page, fragmentLink{link.to.ID, fragment})
		default:
			own.wanted = append(own.wanted, fragmentLink{link.to.ID, strings.Clone(fragment)})
		}
	})
	if len(own.ids)+len(own.wanted) == 0 {
		x.pages[page.ID] = nil
	}
}

// namesAnElement reports whether a fragment should match an id. It is false for the top of a page, for routes and
// settings that scripts keep in the fragment, and for placeholders that are not meant to lead anywhere.
func namesAnElement(fragment string) bool {
	return fragment != "" && fragment != "0" && fragment != "_" && !strings.EqualFold(fragment, "top") &&
		!strings.ContainsAny(fragment[:1], "/!?") && !strings.Contains(fragment, "=")
}

func (x *fragmentIndex) judge(from *site.Page, link fragmentLink) {
	landing := x.landing[link.to]
	if x.has(landing, link.fragment) || x.has(landing, weburl.Unescape(link.fragment)) {
		return
	}
	target := x.At(link.to).URL() + "#" + link.fragment
	if landing == from {
		x.reportTarget(from, target, "links to #%s, and has no such id", link.fragment)
	} else {
		x.reportTarget(from, target, "links to %s, and that page has no such id", target)
	}
}

func (x *fragmentIndex) has(page *site.Page, id string) bool {
	_, found := slices.BinarySearch(lo.FromPtr(x.pages[page.ID]).ids, maphash.String(x.seed, id))
	return found
}
