package suggest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/mention"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// This file puts links in order, and spreads them over targets, anchors, pages and passages.

// weigh gives each link its worth, and keeps the best for each pair of pages.
func (f *finder) weigh(ctx context.Context, rows []*Suggestion) ([]*Suggestion, error) {
	keywords, err := f.snap.Keywords(ctx)
	if err != nil {
		return nil, err
	}
	var kept []*Suggestion
	for target, links := range lo.GroupBy(rows, func(row *Suggestion) *site.Page { return row.To }) {
		for _, link := range links {
			link.worth = f.blend(link)
		}
		links, need := vary(links), needOf(target, keywords.Of(target.ID))
		for place, link := range links {
			// Each further link to a page helps it less, so the list goes round the targets.
			link.worth = f.worthOf(link, link.worth*need/math.Sqrt(float64(1+place)))
		}
		kept = append(kept, links...)
	}
	return kept, nil
}

// worthOf returns a link's worth by the criterion.
func (f *finder) worthOf(link *Suggestion, blended float64) float64 {
	switch f.By {
	case Gain:
		return carried(link)
	case Relevance:
		return link.Relevance
	case Confidence:
		return link.Confidence
	default:
		return blended
	}
}

// carried estimates a link's gain as the rank that it would carry, since the exact gain takes a solve.
func carried(link *Suggestion) float64 {
	for _, present := range link.From.Links() {
		if present.To == link.To.ID && present.IsEdge() {
			return 0
		}
	}
	return link.From.PageRank() / float64(link.From.OutDegree()+1)
}

// blend combines confidence and gain so that confidence dominates. Gains vary a thousandfold within a site, and a
// link that an editor refuses gains nothing.
func (f *finder) blend(link *Suggestion) float64 {
	const typicalLinks, least, most, inRecord = 20, 0.8, 1.25, 1e-6
	strength := math.Pow(carried(link)*float64(len(f.snap.Nodes()))*typicalLinks, 0.1)
	worth := math.Pow(cmp.Or(link.Confidence, link.Relevance), 8) * min(most, max(least, strength))
	if link.mention != nil && link.mention.InRecord {
		worth *= inRecord // Nobody edits old release notes, so these come last.
	}
	if link.mention != nil && link.mention.Part {
		return worth * 0.75 // Its words say little about the page as a whole.
	}
	return worth
}

// vary orders the links to one target, and keeps one from each source. An anchor counts for less the more sources
// have it, so a source that has other good words gives those.
func vary(links []*Suggestion) []*Suggestion {
	const repeated, least = 0.85, 0.6
	wording := func(link *Suggestion) string { return strings.TrimSuffix(strings.ToLower(link.Anchor), "s") } // a plural is no variety
	uses := lo.CountValuesBy(links, wording)
	for _, link := range links {
		link.worth *= max(least, math.Pow(repeated, float64(uses[wording(link)]-1)))
	}
	sortBy(links, byWorth)
	return lo.UniqBy(links, func(link *Suggestion) *site.Page { return link.From })
}

// needOf says what a link to a page is worth. It grows with the demand for the page and with its depth, and falls with
// the editorial links that it has.
func needOf(page *site.Page, keywords []snapshot.Keyword) float64 {
	const orphanDepth, sold = 10, 1.2
	depth, reached := page.Depth()
	if !reached {
		depth = orphanDepth
	}
	need := (1 + math.Log10(1+demandFor(page, keywords))) * (1 + 0.03*float64(min(depth, orphanDepth))) *
		(1 + 0.4/math.Sqrt(float64(1+page.EditorialInDegree())))
	if page.Type() == site.Product || page.Type() == site.Category {
		return sold * need
	}
	return need
}

// demandFor returns a page's impressions. Those of queries in striking distance count many times over, since that is
// where a few links win most clicks.
func demandFor(page *site.Page, keywords []snapshot.Keyword) float64 {
	const impressionsPerVisit, strikingWeight = 20, 30
	demand := page.Traffic() * impressionsPerVisit
	if f := page.Figures(); f != nil && f.Impressions != nil {
		demand = *f.Impressions
	}
	for _, keyword := range keywords {
		if mention.InStrikingDistance(&keyword.Keyword) && keyword.Impressions != nil {
			demand += strikingWeight * *keyword.Impressions
		}
	}
	return float64(max(0, demand))
}

// spread returns the best links, up to the limit, of those that the quota allows.
func (f *finder) spread(rows []*Suggestion, q *quota) (kept []*Suggestion) {
	sortBy(rows, byWorth)
	if f.By == Blend {
		slices.SortStableFunc(rows, func(a, b *Suggestion) int { return cmp.Compare(priorityOf(b.To), priorityOf(a.To)) })
	}
	for _, row := range rows {
		if len(kept) < f.Limit && q.take(row) {
			kept = append(kept, row)
		}
	}
	return kept
}

func priorityOf(page *site.Page) int { return *cmp.Or(page.Priority(), new(0)) }
