package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/base/english"
	"sitegraph/internal/base/wait"
	"sitegraph/internal/site"
)

// edit adds to a plan an editor's links to the pages that the draft leaves out of reach. Each language is planned on
// its own, so that no link joins two.
func (d *draft) edit(plan *Plan, decided *tasks.Decided) error {
	left := d.left()
	if len(left) == 0 {
		return nil
	}
	index, err := relevance.Open(d.ctx, d.snap)
	if err != nil {
		return err
	}
	back, m := newWalker(d.reverse()), &matcher{draft: d, index: index, decided: decided, tree: d.newTree()}
	whole := d.newProblem(back, func(int32) bool { return true }).apart()
	wait.All(func() { plan.LowerBound = whole.lowerBound() }, func() { err = m.addEdits(plan, back, left) })
	return err
}

// addEdits adds the links that bring those nodes within reach, or says why there are none.
func (m *matcher) addEdits(plan *Plan, back *walker, left []int32) error {
	d := m.draft
	for _, name := range d.languagesOf(left) {
		p := d.newProblem(back, func(v int32) bool { return d.languages.of[v] == name })
		picks, remaining := p.searchSparingViews()
		if len(remaining) > 0 {
			plan.Remaining, plan.Advice = append(plan.Remaining, d.pages(remaining)...), cmp.Or(plan.Advice, p.advise())
			continue
		}
		jobs := m.connect(p, m.preferRelated(p, p.simplify(picks)))
		plan.Edits = append(plan.Edits, jobs...)
		d.keep(jobs...)
	}
	if left := d.left(); len(left) > 0 && len(plan.Remaining) == 0 {
		plan.Remaining, plan.Advice = d.pages(left), "Every link that would do has a task that is rejected, lost or nofollow."
	}
	if len(plan.Remaining) > 0 {
		return nil
	}
	slices.SortFunc(plan.Edits, func(a, b *Job) int {
		return cmp.Or(b.Traffic-a.Traffic, len(b.Pages)-len(a.Pages), a.Links[0].To.Node()-b.Links[0].To.Node())
	})
	return cmp.Or(m.err, m.describe(plan.Edits))
}

// searchSparingViews searches without links to the further pages and filtered views of lists, since a reader expects
// a list's first page. Only if that fails may such a page be linked, for its own sake and as deep as the limit allows.
func (p *problem) searchSparingViews() (picks []pick, remaining []int32) {
	var views []int32
	for v, isTarget := range p.target {
		if isTarget && isView(p.nodes[v]) {
			views, p.target[v] = append(views, int32(v)), false
		}
	}
	if picks, remaining = p.search(); len(remaining) == 0 || len(views) == 0 {
		return picks, remaining
	}
	for _, v := range views {
		p.target[v], p.earliest[v] = true, int32(max(p.limit, 2))
	}
	return p.search()
}

// isView reports whether a page is a further page or a filtered view of a list, and no page in its own right.
func isView(page *site.Page) bool {
	return (page.Type() == site.Pagination || page.Type() == site.Facet) && !page.Promotable()
}

// languagesOf lists the languages of some nodes, those with the nearest home page first, since a link in one of those
// may lift pages of the others.
func (d *draft) languagesOf(nodes []int32) []string {
	nearest := map[string]int32{}
	for _, v := range nodes {
		name := d.languages.of[v]
		nearest[name] = unreachable
		if home, ok := d.languages.homes[name]; ok {
			nearest[name] = d.depth[home]
		}
	}
	return slices.SortedFunc(maps.Keys(nearest), func(a, b string) int {
		return cmp.Or(cmp.Compare(nearest[a], nearest[b]), cmp.Compare(a, b))
	})
}

// describe gives each of an editor's jobs its texts, and its link an anchor: words that the source has already, or else
// the target's name.
func (m *matcher) describe(jobs []*Job) error {
	pairs := make([][2]*site.Page, len(jobs))
	for i, job := range jobs {
		pairs[i] = [2]*site.Page{job.Links[0].From, job.Links[0].To}
	}
	passages, err := suggest.Passages(m.ctx, m.snap, m.decided, pairs)
	if err != nil {
		return err
	}
	for i, job := range jobs {
		link := job.Links[0]
		link.Anchor = m.nameOf(link.To)
		if passages[i].Anchor != "" && !isView(link.To) {
			link.Anchor, link.Context = passages[i].Anchor, passages[i].Context
		}
		job.Title = fmt.Sprintf("On %s, link %s", m.path(link.From), m.path(link.To))
		job.Cause, job.Advice = m.whyOutOfReach(link.To), m.howToLink(link)
		m.describeEffect(job)
	}
	return nil
}

func (g *goal) whyOutOfReach(page *site.Page) string {
	switch depth, reached := page.Depth(); {
	case !reached:
		return "The page is an orphan. If it is no longer wanted, redirect it or mark it noindex instead."
	case depth <= g.limit:
		return fmt.Sprintf("The page is %s deep, which puts pages behind it out of reach.", english.Count(depth, "click"))
	default:
		return fmt.Sprintf("The page is %s deep.", english.Count(depth, "click"))
	}
}

func (m *matcher) howToLink(link *Link) string {
	switch {
	case hasNofollowLink(link.From, link.To):
		return "The link is there already, with nofollow. Take that off."
	case link.Context != "":
		return fmt.Sprintf("Link the words “%s” in: “%s”", link.Anchor, link.Context)
	case m.tree.isAbove(link.From, link.To):
		return fmt.Sprintf("List it with the other pages of this section, as “%s”.", link.Anchor)
	case link.From.Type() == site.Home:
		return fmt.Sprintf("Add a link with the words “%s”. The menu or the footer will do too.", link.Anchor)
	case link.From.Type() == site.Category:
		return fmt.Sprintf("Add a sentence to the category's description, and link the words “%s”.", link.Anchor)
	}
	return fmt.Sprintf("Add a sentence or a “see also” line, and link the words “%s”.", link.Anchor)
}

func hasNofollowLink(from, to *site.Page) bool {
	for _, link := range from.Links() {
		if link.To == to.ID && link.Kind == site.Anchor && link.Nofollow && link.Region != site.Comments {
			return true
		}
	}
	return false
}
