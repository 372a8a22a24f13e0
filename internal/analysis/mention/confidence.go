package mention

import (
	"math"
	"slices"

	"sitegraph/internal/site"
)

// This file estimates the chance that an editor accepts a link. Each piece of evidence adds to its log odds, as in a
// logistic regression. The weights were set on model-labelled rows and with the benchmark in bench/.

// odds are natural log odds: 0 is an even chance, and 2.2 is nine in ten.
type odds = float64

// never outweighs all other evidence.
const never odds = -20

func when(holds bool, value odds) odds {
	if holds {
		return value
	}
	return 0
}

func clamp(value, low, high float64) float64 { return min(high, max(low, value)) }

// A verdict is the evidence for a mention, short of what only the whole site shows.
type verdict struct {
	odds      float32
	share     float32
	everyday  float32 // how much it counts against the name that other pages have it without a link
	allowance float32 // how many such pages are to be expected
	unproven  float32 // how much it counts against the name that its own page doesn't use it
}

// confidence completes a verdict with the link probability: how often the name is a link where it occurs. It also
// asks whether the target uses the name itself, as a page does that is about the thing and not merely headed so.
func (v verdict) confidence(mentioning, ownUses int32) float64 {
	const ceiling, enoughUses = 0.98, 3
	total := odds(v.odds) - float64(v.everyday)*math.Log1p(float64(mentioning-1)/float64(v.allowance))
	total -= float64(v.unproven) * float64(max(0, enoughUses-ownUses)) / enoughUses
	return ceiling * math.Pow(float64(v.share), 0.75) / (1 + math.Exp(-total))
}

func (v verdict) bestCase() float64 { return v.confidence(1, math.MaxInt32) }

// A trial holds what is needed to judge one match.
type trial struct {
	*match
	meaning
	target     *site.Page
	targetType site.PageType
	title      phrase // the target's
	siteWords  map[key]bool
	fragments  *fragmentTable
	sells      bool // the target is a product, or lists some

	// These are the same whichever page is meant.
	prefixed      bool
	ends, setting odds
}

// hopeless is the odds of the words alone below which a match is not judged any further.
const hopeless odds = -3

// wordOdds weighs the evidence that needs no comparison of the two pages.
func (t *trial) wordOdds() odds {
	return t.originOdds() + t.sizeOdds() + t.formOdds(t.prefixed) + t.caseOdds() + t.setting + t.ends
}

// judge weighs the evidence for a match, and reports whether that could reach the floor.
func (r *reader) judge(t *trial) (verdict, bool) {
	total := t.wordOdds()
	if total < hopeless {
		return verdict{}, false
	}
	r.targetTitle = r.splitInto(r.targetTitle, r.grammar, r.ownTitles[t.node])
	t.title = r.targetTitle
	total += t.titleOdds(&r.titles) + t.subtitleOdds(r.headingsOf(t.target)) + t.topicOdds(r) + t.scopeOdds(r) + t.localOdds(r)
	v := verdict{odds: float32(total), share: float32(t.share), unproven: float32(t.needOfProof(r.scopes.richness()))}
	v.everyday, v.allowance = t.commonness()
	return v, v.bestCase() >= Floor
}

// originOdds weighs why the words are taken for the page's name.
func (t *trial) originOdds() odds {
	byLinks := 0.6 * math.Log1p(float64(t.links))
	switch {
	case t.has(byKeyword):
		return 3.2
	case t.targetType == site.Home:
		return never // Its queries and anchors are the site's name.
	case t.isSiteName():
		return never // It means the site, even where a page or section has the same name.
	case t.has(byTitle):
		return 2.4 + byLinks/2
	case t.has(byShortTitle | byNearQuery):
		return 2.1 + byLinks/2
	case t.has(byQuery):
		return 1.6 + byLinks/2
	case t.has(bySlug):
		return 1.4 + byLinks
	case t.has(bySubtitle):
		return 0.8 + byLinks
	case t.has(byLink):
		return 0.8 + byLinks
	case t.has(byListing):
		return 0.3
	}
	return -1.2
}

// isSiteName reports whether the words are the whole name of the site.
func (t *trial) isSiteName() bool {
	return len(t.name()) == len(t.siteWords) && t.name().every(func(w *token) bool { return t.siteWords[w.stem] })
}

// isSold reports whether the words are the owner's keyword or the name of what a shop sells, which are meant to be common.
func (t *trial) isSold() bool { return t.has(byKeyword) || t.has(byTitle) && t.sells }

// sizeOdds weighs how specific the words are.
func (t *trial) sizeOdds() odds {
	name := t.name()
	isGeneric := name.every(func(w *token) bool { return w.is(generic|function) || w.shape == number })
	isGeneric = isGeneric || name.isSingle() && name[0].is(filler) && t.before(1).is(determiner) && !t.has(byLink) // "a simple sauce"
	total := when(isGeneric && !t.has(byKeyword), t.bySize(-4, -2.5/math.Sqrt(float64(1+t.links))))
	if t.standsForPage() {
		return total
	} else if !name.isSingle() {
		return total + 0.5*min(2, name.words()-2)
	}
	name = name[slices.IndexFunc(name, func(w token) bool { return !w.is(function|filler) || w.start == name[len(name)-1].start }):]
	switch {
	case name[0].shape == identifier || t.isWholeGermanProduct():
		return total
	case name[0].script != spacedScript:
		return total - 0.7
	case t.targetType == site.Category && !t.isSold():
		total -= 1.5 // A blog's categories are everyday words.
	}
	return total + when(t.isSold(), 0.5) + clamp(-1.2+0.15*(letters(name[0].folded)-5), -1.4, -0.3)
}

// standsForPage reports whether a word needs the next to name a page, as in "the pickle module". Both are then the anchor.
func (t *trial) standsForPage() bool {
	next := t.after(1)
	return t.name().isSingle() && !t.isPart() && t.pointsToPage() && !next.taken &&
		slices.Contains([]string{"docs", "documentation", "module"}, next.folded)
}

// commonness says how to weigh the pages that have the name without a link. Words that only links make a name must be
// links often. A title needs no links, since authors link few of the places that they could.
func (t *trial) commonness() (everyday, allowance float32) {
	switch links := float32(t.links); {
	case t.isSold():
		return float32(t.bySize(0.2, 0.1)), 4 + 4*links
	case t.has(byTitle | byShortTitle | byQuery):
		return float32(t.bySize(0.7, 0.4)), 4 + 4*links
	default:
		return float32(t.bySize(1.1, 0.8)), 1.5 + 2.5*links
	}
}

// unlinked is 1 where no author has linked the words to the target, and falls towards 0 as more have.
func (t *trial) unlinked() float64 { return 1 / (1 + float64(t.links)/3) }

// needOfProof is 0 for the title of an article or a product, which is its name even if the copy never repeats it.
// It grows with how much the site is like a manual.
func (t *trial) needOfProof(richness float64) odds {
	if t.targetType != site.PlainPage || t.has(byKeyword|byQuery) || t.isPart() || t.isCited() {
		return 0
	}
	return 1.5 * richness * t.unlinked()
}

// topicOdds weighs whether the source and the block are on the target's subject, leaving the name itself aside.
func (t *trial) topicOdds(r *reader) odds {
	support := r.comparer.Support(int(t.node), t.text, t.anchor())
	total := 5*(min(support.Page, 0.5)-0.25) + 2*min(support.Passage, 0.4)
	if total > 0 {
		return 0.7 * total
	}
	if t.name().isSingle() && t.at(t.first).is(homonym) {
		return 3 * total * support.OfTarget
	}
	// A manual's titles are everyday phrases more often than a shop's or a blog's, and its links show what they mean.
	need := t.bySize(1, 0.7) + when(t.targetType == site.PlainPage && !t.has(byKeyword), r.scopes.richness())
	if t.isPart() {
		need *= t.unlinked() // A glossary is on no page's subject.
	}
	return total * need * support.OfTarget * support.OfSource
}
