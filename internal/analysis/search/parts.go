package search

import (
	"iter"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// factor is something that earns a page points. The first ones are the page's own fields.
type factor int

const (
	title factor = iota
	h1
	headings
	description
	keywords
	address
	alt
	navigation
	body

	opening
	anchors
	together
	exactName
	pageRank

	fieldCount  = opening
	factorCount = pageRank + 1
)

var factorNames = [factorCount]string{
	"title", "h1", "headings", "description", "keywords", "url", "alt", "navigation", "body",
	"opening", "anchors", "together", "name", "pageRank",
}

// texts returns the pieces of each of a page's fields. No phrase runs from one piece into the next.
// It reuses the memory of an earlier result.
func texts(pieces [fieldCount][]string, page *site.Page, document *site.Document, links []site.Link) [fieldCount][]string {
	for field := range pieces {
		pieces[field] = pieces[field][:0]
	}
	pieces[title] = append(pieces[title], lo.FromPtr(page.Title()))
	pieces[description] = append(pieces[description], lo.FromPtr(page.Description()))
	pieces[keywords], pieces[address] = strings.Split(document.Markup.Keywords, ","), addressPieces(page.URL())
	for i := range document.Links {
		if link := &document.Links[i]; links[i].Kind == site.Image && link.Label != "" && link.Flags.Has(site.ImgElement) {
			pieces[alt] = append(pieces[alt], link.Label)
		}
	}
	joints := linkJoints(document)
	for i := range readingOrder(document) {
		field, start, end := fieldOf(document.Blocks[i]), document.Blocks[i].Start, document.BlockEnd(i)
		for j, _ := slices.BinarySearch(joints, start+1); j < len(joints) && joints[j] < end; j++ {
			pieces[field], start = append(pieces[field], document.Text[start:joints[j]]), joints[j]
		}
		pieces[field] = append(pieces[field], document.Text[start:end])
	}
	if len(pieces[h1]) == 0 && len(document.Blocks) == 0 {
		pieces[h1] = []string{lo.FromPtr(page.H1())}
	}
	return pieces
}

// linkJoints returns the offsets at which one link's text directly follows another's, as in a menu that is spaced only
// by CSS.
func linkJoints(document *site.Document) (joints []int) {
	end := -1
	for _, link := range document.Links {
		if link.Start == link.End {
			continue
		}
		if link.Start == end {
			joints = append(joints, end)
		}
		end = link.End
	}
	slices.Sort(joints)
	return joints
}

func fieldOf(block site.Block) factor {
	switch {
	case block.Heading == 1 && (block.Region == site.Content || block.Region == site.Header):
		return h1
	case block.Region != site.Content:
		return navigation
	case block.Heading > 0:
		return headings
	}
	return body
}

// readingOrder yields the indexes of the blocks. A small amount of text above the first heading, such as an unmarked
// menu, comes last, so that it is not scored as the page's opening words.
func readingOrder(document *site.Document) iter.Seq[int] {
	const mostAbove = 400 // bytes
	first, above := 0, 0
	for i := 0; i < len(document.Blocks) && above <= mostAbove; i++ {
		if field := fieldOf(document.Blocks[i]); field == body {
			above += len(document.BlockText(i))
		} else if field != navigation {
			first = i
			break
		}
	}
	return func(yield func(int) bool) {
		for i := range document.Blocks {
			if !yield((first + i) % len(document.Blocks)) {
				return
			}
		}
	}
}

var fileEnding = regexp.MustCompile(`(/index)?\.([sx]?html?|php|aspx?|jsp)$`)

// addressPieces returns a URL's folders, then its query, then its file name. A name with underscores is indexed both
// whole and as separate words.
func addressPieces(pageURL string) []string {
	parts := weburl.Split(pageURL)
	path := parts.Path
	if strings.Contains(path, ".") {
		path = fileEnding.ReplaceAllString(path, "")
	}
	path = strings.TrimRight(path, "/")
	cut := strings.LastIndexByte(path, '/') + 1
	var pieces []string
	for _, piece := range []string{path[:cut], parts.Query, path[cut:]} {
		if plain, err := url.PathUnescape(piece); err == nil {
			piece = plain
		}
		if pieces = append(pieces, piece); strings.Contains(piece, "_") {
			pieces = append(pieces, strings.ReplaceAll(piece, "_", " "))
		}
	}
	return pieces
}

var (
	numbering  = regexp.MustCompile(`^\s*((\pL+ )?(\d+|[A-Z]|[IVX]+)\.(\d+\.?)*)[\s\x{a0}]`)
	separators = regexp.MustCompile(` [-–—|·•»/] |: | \(|<|｜`)
)

// names returns what a title or heading calls its subject. For "8.2. json — Reading JSON | Manual",
// those are "json" and "Reading JSON".
func names(text string) []string {
	const longest = 200
	if len(text) > longest {
		return nil
	}
	// A regular expression is slow, so each is tried only on a text that has one of its signs.
	if strings.Contains(text, ".") {
		text = text[len(numbering.FindString(text)):]
	}
	if !strings.ContainsAny(text, "-–—|·•»/:(<｜") {
		return []string{text}
	}
	parts := separators.Split(text, 3)
	return parts[:max(1, len(parts)-1)]
}
