package suggest

import (
	"github.com/samber/lo"

	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/site"
)

// A quota bounds the new links in a passage, on a page and to a target.
type quota struct {
	targetsChosen bool // the user wants links to these pages, so they may have any number
	used          map[any]int
}

// These are the keys of what a quota counts.
type (
	linksFrom struct{ page site.PageID }
	linksTo   struct{ page site.PageID }
	linksIn   struct{ node, block int32 }
)

// newQuota starts with the links that open tasks will put on each page and in each passage. Those to a target don't
// count, since that bound only keeps one list varied.
func (f *finder) newQuota() *quota {
	q := &quota{targetsChosen: f.Target != nil || f.to != nil || f.Chosen != nil, used: map[any]int{}}
	if len(f.decided.Open) == 0 {
		return q
	}
	for _, pair := range f.decided.Open {
		q.used[linksFrom{pair.From}] = f.decided.OpenLinksOn(pair.From)
	}
	// A task doesn't record its passage, so it counts for the first one on its page that mentions its target.
	unplaced, nodes := lo.Keyify(f.decided.Open), f.snap.Nodes()
	for i := range f.index.Mentions {
		m := &f.index.Mentions[i]
		if pair := (tasks.Pair{From: nodes[m.From].ID, To: nodes[m.To].ID}); lo.HasKey(unplaced, pair) {
			q.used[linksIn{m.From, m.Block}]++
			delete(unplaced, pair)
		}
	}
	return q
}

// limits returns the bounds that a link counts towards.
func (q *quota) limits(row *Suggestion) map[any]int {
	const fewestOnPage, mostOnPage, wordsPerLink, toTarget = 3, 10, 200, 5
	limits := map[any]int{linksFrom{row.From.ID}: min(mostOnPage, max(fewestOnPage, row.From.WordCount()/wordsPerLink))}
	if !q.targetsChosen {
		limits[linksTo{row.To.ID}] = toTarget + priorityOf(row.To)/2
	}
	if m := row.mention; m != nil {
		limits[linksIn{m.From, m.Block}] = int(m.Room)
	}
	return limits
}

func (q *quota) refuses(row *Suggestion) bool {
	for what, limit := range q.limits(row) {
		if q.used[what] >= limit {
			return true
		}
	}
	return false
}

func (q *quota) take(row *Suggestion) bool {
	if q.refuses(row) {
		return false
	}
	for what := range q.limits(row) {
		q.used[what]++
	}
	return true
}
