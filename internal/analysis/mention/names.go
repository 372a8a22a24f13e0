package mention

import (
	"slices"
	"sort"
	"strings"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/site"
)

// This file takes names from keywords, sections and links.

// These are the most words that a name has, and the most tokens, which are characters in a script without spaces.
const (
	longestName   = 10
	longestTokens = 40
)

// InStrikingDistance reports whether a page ranks for a query so that a few links could lift it onto, or up, the first
// page of results.
func InStrikingDistance(k *site.Keyword) bool {
	return k.Position != nil && *k.Position >= 4 && *k.Position <= 20
}

func (n *namer) addKeyword(k *site.Keyword) {
	const farDown = 30 // Search engines show a page this far down for queries that it is not about.
	switch name := n.split(n.grammar, k.Keyword); {
	case k.Priority != nil:
		n.add(name, byKeyword)
	case InStrikingDistance(k):
		n.add(name, byQuery|byNearQuery)
	case k.Position == nil || *k.Position <= farDown:
		n.add(name, byQuery)
	}
}

// noteUsage records how the page itself writes its names of one word: as code, or in lower case. It also notes
// whether a product keeps the capitals of a longer name.
func (n *namer) noteUsage(document *site.Document, title string) {
	word, _, _ := strings.Cut(title, " ")
	isCode := slices.ContainsFunc(document.Headings, func(h site.Heading) bool {
		at := strings.Index(document.Text[h.Start:h.End], title)
		return h.Level == 1 && at >= 0 && word == title && isBarred(document, h.Start+at, h.Start+at+len(title))
	})
	isBrand := n.page.Type() == site.Product && capitalisesName(document, title)
	for i := range n.senses {
		if s := &n.senses[i]; isCode && s.origins&(byTitle|bySlug) != 0 {
			s.origins |= asCode
		} else if s.length == 1 && word == title && s.shape == capitalised && s.origins&byTitle != 0 {
			s.origins |= usageOf(document.Text, title)
		} else if isBrand && s.has(byTitle) {
			s.origins |= asBrand
		}
	}
}

// usageOf tells a common noun from a proper one, by how a text writes it inside sentences.
func usageOf(text, word string) origin {
	if strings.Contains(text, " "+strings.ToLower(word)) {
		return asCommonNoun
	}
	for _, lead := range []string{" of ", " in ", " to ", " on ", " from ", " with "} {
		if strings.Contains(text, lead+word) {
			return asProperNoun
		}
	}
	return 0
}

// barredIn returns the barred spans that overlap a stretch of a document's text, and the seams inside it.
func barredIn(document *site.Document, start, end int) []site.Span {
	spans := document.Barred
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > start }):]
	return spans[:sort.Search(len(spans), func(i int) bool { return spans[i].Start >= end })]
}

// isBarred reports whether some of a stretch is text that can't take a link, such as code.
func isBarred(document *site.Document, start, end int) bool {
	return slices.ContainsFunc(barredIn(document, start, end), func(span site.Span) bool { return span.Start < span.End })
}

// addSections records the headings of a page's sections, up to a limit.
func (n *namer) addSections(document *site.Document, most int) {
	for _, heading := range document.Headings {
		if block := document.BlockFrom(heading.Start + 1); heading.Level == 1 || block == 0 || !document.Blocks[block-1].IsCopy() {
			continue
		}
		name := n.split(n.grammar, relevance.BareHeading(document.Text[heading.Start:heading.End]))
		if s := n.add(name, bySection); s != nil {
			s.fragment = n.fragments.number(n.permalink(document, heading))
		}
		if most--; most <= 0 {
			return
		}
	}
}

// permalink returns the fragment of a heading's link to itself, if it has one.
func (n *namer) permalink(document *site.Document, heading site.Heading) string {
	for i := range document.Links {
		if link := &document.Links[i]; link.Fragment != "" && heading.Start <= link.Start && link.End <= heading.End && n.page.Link(i).To == n.page.ID {
			return link.Fragment
		}
	}
	return ""
}

// addLinks records the names that a page's editorial links give to other pages.
func (n *namer) addLinks(destinations []int32, document *site.Document) {
	for i, link := range n.page.Links() {
		if !link.Editorial || i >= len(document.Links) {
			continue
		}
		detail, to := &document.Links[i], destinations[link.To]
		if to == site.NoNode || to == n.node || detail.Start == detail.End || isBarred(document, detail.Start, detail.End) {
			continue
		}
		origin := byLink
		switch running := InRunningText(document, i); {
		case !running && detail.Fragment != "":
			origin = bySection
		case !running:
			origin = byListing
		}
		n.buffer = n.splitInto(n.buffer, n.grammar, relevance.BareHeading(document.Anchor(i)))
		if s := n.addFor(to, n.buffer, origin); s != nil {
			s.fragment = n.fragments.number(detail.Fragment)
			s.links = int32(when(origin == byLink, 1))
			s.partLinks = int32(when(origin == byLink && detail.Fragment != "", 1))
		}
	}
}

// InRunningText reports whether a link stands in a sentence, rather than by itself in a list or a heading.
func InRunningText(document *site.Document, link int) bool {
	const fewestBytes = 20
	at := &document.Links[link]
	i := document.BlockFrom(at.Start+1) - 1
	if i < 0 || at.Start == at.End || document.Blocks[i].Heading > 0 || document.Blocks[i].Code {
		return false
	}
	start, end := document.Blocks[i].Start, document.BlockEnd(i)
	unlinked := end - start - (at.End - at.Start)
	for _, step := range []int{-1, 1} {
		for j := link + step; j >= 0 && j < len(document.Links); j += step {
			other := &document.Links[j]
			if other.Start < start || other.Start >= end {
				break
			}
			unlinked -= other.End - other.Start + len(", ")
		}
	}
	return unlinked >= fewestBytes
}
