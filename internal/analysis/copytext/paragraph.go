package copytext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sitegraph/internal/site"
)

const (
	shortestOpening = 60  // in bytes; less is a label or a byline
	paragraphReach  = 700 // the most bytes that are given on each side of the text that was looked for
)

// RunKind says whether a link can be put in a run. Its values are the names in the GraphQL schema.
type RunKind string

// The kinds of run.
const (
	Plain  RunKind = "PLAIN"
	Link   RunKind = "LINK"
	Barred RunKind = "BARRED"
)

// Run is a stretch of a paragraph. A new link must lie within one that is Plain.
type Run struct {
	Text string
	Kind RunKind
}

// Paragraph is a block of a page's copy.
type Paragraph struct {
	Heading string // the last subheading before it, or ""
	Runs    []Run
}

// Paragraph returns the first block of a page's copy that holds a text, or for "" the first paragraph of some length. It returns
// nil if there is none.
func (r *Reader) Paragraph(page *site.Page, document *site.Document, holding string) *Paragraph {
	heading := ""
	for i := range r.Blocks(page, document) {
		block, text := document.Blocks[i], strings.TrimRight(document.BlockText(i), " ")
		at := strings.Index(text, holding)
		switch {
		case block.Heading > 1:
			heading = text
		case block.Heading == 1 || block.Code || at < 0:
		case holding == "" && (len(text) < shortestOpening || block.Kind == site.ListItem || block.Kind == site.Cell):
		default:
			start, end := wordEdge(text, at-paragraphReach), wordEdge(text, at+len(holding)+paragraphReach)
			runs := runsIn(document, block.Start+start, block.Start+end)
			if start > 0 {
				runs = slices.Insert(runs, 0, Run{"…", Barred})
			}
			if end < len(text) {
				runs = append(runs, Run{"…", Barred})
			}
			return &Paragraph{heading, runs}
		}
	}
	return nil
}

// wordEdge returns the nearest place to cut a text at or after an offset: at a space, or in a script without spaces
// between two characters.
func wordEdge(text string, at int) int {
	const longestWord = 40
	if at <= 0 || at >= len(text) {
		return min(max(at, 0), len(text))
	}
	if space := strings.IndexByte(text[at:min(len(text), at+longestWord)], ' '); space >= 0 {
		return at + space
	}
	for at < len(text) && !utf8.RuneStart(text[at]) {
		at++
	}
	return at
}

// runsIn splits a stretch of a document's text wherever a link or a barred span starts or ends.
func runsIn(document *site.Document, start, end int) (runs []Run) {
	var links []site.Span
	for _, link := range document.Links {
		if link.Start < link.End {
			links = append(links, site.Span{Start: link.Start, End: link.End})
		}
	}
	cuts := []int{start, end}
	for _, span := range slices.Concat(links, document.Barred) {
		cuts = append(cuts, min(max(span.Start, start), end), min(max(span.End, start), end))
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i, from := range cuts[:len(cuts)-1] {
		covers := func(span site.Span) bool { return span.Start <= from && from < span.End }
		run := Run{document.Text[from:cuts[i+1]], Plain}
		if slices.ContainsFunc(links, covers) {
			run.Kind = Link
		} else if slices.ContainsFunc(document.Barred, covers) {
			run.Kind = Barred
		}
		runs = append(runs, run)
	}
	return runs
}
