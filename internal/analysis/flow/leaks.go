package flow

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/base/ties"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// templateTargets is the number of similar targets at which their links are assumed to come from one template.
const templateTargets = 3

// A Leak is one thing to fix: all the links in one region that lead to one sink, or to a set of similar sinks.
type Leak struct {
	From, To                 *site.Page // of the link that carries most
	Anchor                   string     // likewise
	Sink                     Sink
	Via                      Via
	Links                    []snapshot.LinkRef
	SourceCount, TargetCount int
	RankFlow                 float64 // what the links carry
	RankLost                 float64 // the part that reaches no useful page
	Advice                   string

	example     snapshot.LinkRef
	exampleRank float64
	outcome     outcome
}

// LeakFields are the fields of a Leak.
var LeakFields = site.Fields[*Leak]{
	{Name: "from", Type: site.Text, Doc: "The page whose link carries most.", Get: func(l *Leak) any { return l.From.URL() }},
	{Name: "to", Type: site.Text, Doc: "Where that link leads.", Get: func(l *Leak) any { return l.To.URL() }},
	{Name: "anchor", Type: site.Text, Doc: "That link's text.", Get: func(l *Leak) any { return l.Anchor }},
	{Name: "sink", Type: site.Text, Doc: "What kind of page it leads to.", Get: func(l *Leak) any { return string(l.Sink) }},
	{Name: "toStatus", Type: site.Int, Doc: "That page's HTTP status.", Get: func(l *Leak) any { return site.OrNull(l.To.Status()) }},
	{Name: "via", Type: site.Text, Doc: "Where the links stand.", Get: func(l *Leak) any { return string(l.Via) }},
	{Name: "linkCount", Type: site.Int, Doc: "How many links there are.", Get: func(l *Leak) any { return len(l.Links) }},
	{Name: "sourceCount", Type: site.Int, Doc: "On how many pages.", Get: func(l *Leak) any { return l.SourceCount }},
	{Name: "targetCount", Type: site.Int, Doc: "To how many URLs.", Get: func(l *Leak) any { return l.TargetCount }},
	{Name: "rankFlow", Type: site.Float, Doc: "The rank that they carry.", Get: func(l *Leak) any { return l.RankFlow }},
	{Name: "rankLost", Type: site.Float, Doc: "How much of it is wasted.", Get: func(l *Leak) any { return l.RankLost }},
	{Name: "advice", Type: site.Text, Doc: "What to do.", Get: func(l *Leak) any { return l.Advice }},
}

// Leaks lists the links that waste rank, those that waste most first. Only the links on the chosen pages count.
func Leaks(ctx context.Context, s *snapshot.Snapshot, chosen query.Pattern) ([]*Leak, error) {
	leaks := findLeaks(s, chosen)
	if err := describe(ctx, s, leaks); err != nil {
		return nil, err
	}
	leaks = mergeTemplateLeaks(worstFirst(leaks))
	for _, leak := range leaks {
		leak.SourceCount = len(lo.CountValuesBy(leak.Links, func(link snapshot.LinkRef) site.PageID { return link.From }))
		leak.Advice = advise(leak)
	}
	return worstFirst(leaks), nil
}

func worstFirst(leaks []*Leak) []*Leak {
	ties.LevelBy(leaks, func(l *Leak) *float64 { return &l.RankLost })
	slices.SortFunc(leaks, func(a, b *Leak) int {
		return cmp.Or(cmp.Compare(b.RankLost, a.RankLost), cmp.Compare(a.To.URL(), b.To.URL()), cmp.Compare(a.Via, b.Via))
	})
	return leaks
}

// finder gathers links by their target and region.
type finder struct {
	snap   *snapshot.Snapshot
	isSink []bool // by ID
	byKey  map[leakKey]*Leak
	leaks  []*Leak
}

type leakKey struct {
	to  site.PageID
	via Via
}

func findLeaks(s *snapshot.Snapshot, chosen query.Pattern) []*Leak {
	f := finder{snap: s, isSink: make([]bool, s.Len()), byKey: map[leakKey]*Leak{}}
	for _, page := range s.Nodes() {
		f.isSink[page.ID] = sinkOf(page) != ""
	}
	for _, page := range chosen.Keep(s.Nodes()) {
		if page.RedirectTo() == "" { // The next hop of a redirect belongs to the leak that leads to the redirect.
			f.credit(page, f.collect(page))
		}
	}
	return f.leaks
}

// collect adds a page's links to their leaks. For each sink, it returns the link that the rank is attributed to.
func (f *finder) collect(page *site.Page) map[site.PageID]snapshot.LinkRef {
	credited := map[site.PageID]snapshot.LinkRef{}
	for i, link := range page.Links() {
		if !f.isSink[link.To] || !link.IsEdge() || link.To == page.ID {
			continue
		}
		ref := snapshot.LinkRef{From: page.ID, Index: int32(i)}
		leak := f.leakOf(ref)
		leak.Links = append(leak.Links, ref)
		if earlier, found := credited[link.To]; !found || outranks(link, f.snap.Link(earlier)) {
			credited[link.To] = ref
		}
	}
	return credited
}

func (f *finder) credit(page *site.Page, credited map[site.PageID]snapshot.LinkRef) {
	if len(credited) == 0 {
		return
	}
	for node, rank := range f.snap.Shares(page.Node()) {
		if ref, found := credited[f.snap.Nodes()[node].ID]; found {
			leak := f.leakOf(ref)
			if leak.RankFlow += rank; rank > leak.exampleRank {
				leak.example, leak.exampleRank = ref, rank
			}
		}
	}
}

func (f *finder) leakOf(ref snapshot.LinkRef) *Leak {
	link := f.snap.Link(ref)
	key := leakKey{link.To, viaOf(link)}
	leak := f.byKey[key]
	if leak == nil {
		to := f.snap.At(link.To)
		leak = &Leak{To: to, Sink: sinkOf(to), Via: key.via, TargetCount: 1, example: ref}
		f.byKey[key], f.leaks = leak, append(f.leaks, leak)
	}
	return leak
}

// describe fills in each leak's example, and what becomes of its rank.
func describe(ctx context.Context, s *snapshot.Snapshot, leaks []*Leak) error {
	examples := make([]snapshot.LinkRef, len(leaks))
	for i, leak := range leaks {
		examples[i] = leak.example
		leak.outcome = outcomeOf(s, leak.To)
		leak.From, leak.RankLost = s.At(leak.example.From), leak.RankFlow*(1-leak.outcome.kept)
	}
	rows, err := query.Rows(ctx, s, examples)
	for i, row := range rows {
		leaks[i].Anchor = row.Anchor
	}
	return err
}

// A signature is what the links from one template have in common even though each leads to a different URL. Examples
// are /login?next=… and a relative link that was meant to be absolute.
type signature struct {
	via              Via
	sink, endSink    Sink
	anchor, lastName string
}

func (l *Leak) signature() signature {
	return signature{l.Via, l.Sink, sinkOf(l.outcome.end), l.Anchor, path.Base(weburl.Split(l.To.URL()).Path)}
}

// mergeTemplateLeaks merges the leaks that have the same signature, if there are at least templateTargets of them.
func mergeTemplateLeaks(leaks []*Leak) (merged []*Leak) {
	alike := lo.GroupBy(leaks, (*Leak).signature)
	for _, leak := range leaks {
		group := alike[leak.signature()]
		if first := group[0]; len(group) >= templateTargets && first != leak {
			first.Links = append(first.Links, leak.Links...)
			first.TargetCount++
			first.RankFlow += leak.RankFlow
			first.RankLost += leak.RankLost
		} else {
			merged = append(merged, leak)
		}
	}
	return merged
}
