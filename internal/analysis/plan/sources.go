package plan

import (
	"cmp"
	"slices"
	"strings"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/site"
)

const (
	// Comparing a target's text takes a pass over all pages. A plan that would need more than this many page
	// comparisons chooses its further sources among those with the nearest URLs.
	maxComparisons = 10_000_000
	minCompared    = 200
	nearestURLs    = 16

	// leastRelated is the relevance from which two pages are about much the same thing.
	leastRelated = 0.25

	// These adjust a source's fit, which starts as its relevance, from 0 to 1.
	folderWeight   = 0.1
	relatedBonus   = 0.3
	parentBonus    = 0.3  // the page of the target's folder is where a visitor would look for it
	wordsBonus     = 0.3  // it names the target already
	listPenalty    = 0.15 // a list has little text of its own to put a link in
	crowdPenalty   = 0.01 // for each link that the plan has given it
	homeFit        = 0.2  // the home page suits any target better than an unrelated page does
	foreignPenalty = 2    // its text is in another language, whatever it declares

	// The shortlisted sources of a target are searched for its name, in the first links of a plan.
	shortlisted  = 8
	mostSearched = 200
)

// A matcher chooses a source for each pick.
type matcher struct {
	*draft
	index    *relevance.Index
	decided  *tasks.Decided
	tree     *tree
	compared int
	err      error // the first failure to read a page
}

// A choice is a possible source of a link.
type choice struct {
	node           int32
	relevance, fit float64
}

// connect turns picks into jobs, shallowest first. A pick may take any source that is shallower than itself. Later
// picks are deeper and have at least as many choices, so every pick gets a source, unless those are barred.
func (m *matcher) connect(p *problem, picks []pick) (jobs []*Job) {
	given := make([]int, len(m.nodes))
	var open []int32 // in URL order
	var openFor int32
	for _, next := range byDepth(picks) {
		if m.depth[next.target] <= next.depth || m.ctx.Err() != nil {
			continue // An earlier link had a shallower source than it needed, and already covers this pick.
		}
		if openFor != next.depth || len(open) == 0 {
			open, openFor = p.openSources(m.depth, given, next.depth), next.depth
		}
		choices := m.choices(open, given, next.target)
		if len(choices) == 0 {
			continue
		}
		best := m.best(choices, m.nodes[next.target])
		link := &Link{From: m.nodes[best.node], To: m.nodes[next.target], Relevance: best.relevance}
		job := &Job{Links: []*Link{link}}
		m.apply(job, link, m.depth[best.node])
		if jobs, given[best.node] = append(jobs, job), given[best.node]+1; given[best.node] == p.perPage {
			place, _ := slices.BinarySearch(open, best.node)
			open = slices.Delete(open, place, place+1)
		}
	}
	return jobs
}

func (p *problem) openSources(depth []int32, given []int, above int32) (open []int32) {
	for v, isSource := range p.source {
		if isSource && depth[v] < above && given[v] < p.perPage {
			open = append(open, int32(v))
		}
	}
	return open
}

// mostCompared is how many targets can be compared with every page.
func (m *matcher) mostCompared() int { return max(minCompared, maxComparisons/len(m.nodes)) }

// choices rates the open sources for a target.
func (m *matcher) choices(open []int32, given []int, target int32) (choices []choice) {
	var scores []float32
	if m.compared++; m.compared <= m.mostCompared() {
		scores = m.index.ScoresOf(m.nodes[target], open)
	} else {
		middle, _ := slices.BinarySearch(open, target)
		open = open[max(middle-nearestURLs, 0):min(middle+nearestURLs, len(open))]
	}
	to := m.nodes[target]
	parent, grandparent := m.tree.parent(to), m.tree.grandparent(to)
	for i, v := range open {
		if m.barred[edge{v, target}] {
			continue
		}
		c := choice{node: v}
		if scores != nil {
			c.relevance = float64(scores[i])
		}
		c.fit = m.fit(m.nodes[v], to, c.relevance) - crowdPenalty*float64(given[v])
		switch m.nodes[v] {
		case parent:
			c.fit += parentBonus + relatedBonus
		case grandparent:
			c.fit += relatedBonus
		}
		choices = append(choices, c)
	}
	return choices
}

// fit rates a source. Rank only breaks ties.
func (m *matcher) fit(from, to *site.Page, relevance float64) float64 {
	fit := relevance + folderWeight*sharedFolders(from.URL(), to.URL()) + from.Score()/1e6
	switch {
	case from.Type() == site.Home && to.Promotable():
		fit = homeFit
	case from.Type() == site.Home || !from.Promotable():
		fit = -1
	case from.Type().IsList():
		fit -= listPenalty
	case relevance >= leastRelated:
		fit += relatedBonus
	}
	if !m.index.SameLanguage(from, to) {
		fit -= foreignPenalty
	}
	return fit
}

// best returns the fittest choice, with a bonus for those that have words for the link.
func (m *matcher) best(choices []choice, to *site.Page) choice {
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(b.fit, a.fit) })
	if m.compared > mostSearched {
		return choices[0]
	}
	choices = choices[:min(len(choices), shortlisted)]
	pairs := make([][2]*site.Page, len(choices))
	for i, c := range choices {
		pairs[i] = [2]*site.Page{m.nodes[c.node], to}
	}
	passages, err := suggest.Passages(m.ctx, m.snap, m.decided, pairs)
	m.err = cmp.Or(m.err, err)
	for i, passage := range passages {
		if passage.Anchor != "" {
			choices[i].fit += wordsBonus
		}
	}
	return slices.MaxFunc(choices, func(a, b choice) int { return cmp.Compare(a.fit, b.fit) })
}

// sharedFolders returns the fraction of the deeper URL's folders that both URLs have in common.
func sharedFolders(a, b string) float64 {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	const scheme = 2
	return float64(strings.Count(a[:same], "/")-scheme) / float64(max(strings.Count(a, "/"), strings.Count(b, "/"))-scheme)
}
