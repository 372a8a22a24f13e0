package extract

import (
	"hash/crc32"
	"regexp"
	"strings"
	"unicode/utf8"
	"unsafe"

	"sitegraph/internal/site"
)

// This file finds a page's copy by its text, where the markup has not told it from the rest. One page can't show
// what repeats across the site, so each editorial link is given a hash of its passage for the snapshot to count.

// templateLabel matches the words with which a theme leads into its links.
var templateLabel = regexp.MustCompile(`(?i)^((tags?|tagged|categor(y|ies)|topics?|prev(ious)?|next|up|share|you are here|schlagwörter|` +
	`kategorien?|catégories?|étiquettes?|etiquetas?|categorías?)( (post|article|page))?:|(posted|published|filed|tagged|written) (in|on|under|by|with)|by|[←«‹]) ?$`)

// isTemplateLabel spares most texts the pattern, which ends in a colon, a preposition or an arrow.
func isTemplateLabel(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(text, " "))
	return strings.ContainsRune(":nNrRyYhH←«‹", last) && templateLabel.MatchString(text)
}

// crumbSeparators stand between the links of a breadcrumb trail.
var crumbSeparators = []string{">", "»", "›", "/", "→"}

// A blockView is a block with its links.
type blockView struct {
	*site.Block
	text             string
	end              int
	firstLink, links int // its anchors are among the page's links from firstLink on
	linked           int // bytes of their text
}

// onlyLinks reports whether a block has hardly any words but those of its links.
func (v *blockView) onlyLinks() bool {
	const label = 12 // bytes, beside a separator for each link
	return v.links > 0 && len(v.text)-v.linked <= label+3*v.links
}

// FindCopy marks the blocks that are not copy by their text and links alone, and takes the editorial mark from the
// links in all such blocks. It works on the documents of any release.
func FindCopy(page *Page) { findCopy(page, make([]blockView, len(page.Document.Blocks))) }

// findCopy takes room for a view of each block.
func findCopy(page *Page, views []blockView) {
	viewBlocks(page, views)
	var section *blockView // the heading of the teasers or comments that are being read
	for i := range views {
		v := &views[i]
		switch {
		case v.Heading != 0 && (section == nil || v.Heading <= section.Heading):
			section = markSection(v)
		case section != nil && v.Region == site.Content && section.Region == site.Comments:
			v.Region = site.Comments
		case section != nil && v.Part == site.Copy && (v.onlyLinks() || v.Heading != 0):
			v.Part = site.Teaser
		}
		if v.IsCopy() {
			v.Part = partByText(page, v)
		}
	}
	markLinks(page, views)
}

func viewBlocks(page *Page, views []blockView) {
	doc := &page.Document
	for i := range views {
		views[i] = blockView{Block: &doc.Blocks[i], text: strings.TrimSuffix(doc.BlockText(i), " ")}
		views[i].end = views[i].Start + len(views[i].text)
	}
	eachAnchor(page, views, func(i int, v *blockView) {
		if v.links++; v.links == 1 {
			v.firstLink = i
		}
		v.linked += min(doc.Links[i].End, v.end) - doc.Links[i].Start
	})
}

// eachAnchor visits the anchors that have text, each with the block in which that starts.
func eachAnchor(page *Page, views []blockView, visit func(link int, v *blockView)) {
	at := 0
	for i := range page.Links {
		if detail := &page.Document.Links[i]; page.Links[i].Kind == site.Anchor && detail.Start < detail.End && len(views) > 0 {
			for at+1 < len(views) && views[at+1].Start <= detail.Start {
				at++
			}
			visit(i, &views[at])
		}
	}
}

// markSection marks a heading that opens teasers or comments, and returns it if it does.
func markSection(heading *blockView) *blockView {
	if heading.Heading == 1 || !heading.IsCopy() {
		return nil
	}
	switch kindOfSection(heading.text) {
	case comments:
		heading.Region = site.Comments
	case teasers:
		heading.Part = site.Teaser
	default:
		return nil
	}
	return heading
}

func partByText(page *Page, v *blockView) site.Part {
	if strings.HasSuffix(v.text, "[…]") || strings.HasSuffix(v.text, "[...]") {
		return site.Teaser
	} else if v.links == 0 || v.Code {
		return site.Copy
	}
	first := &page.Document.Links[v.firstLink]
	before, after := page.Document.Text[v.Start:max(first.Start, v.Start)], strings.TrimSpace(page.Document.Text[min(first.End, v.end):v.end])
	switch {
	case v.Kind == site.Division && v.Heading == 0 && v.onlyLinks():
		return site.Template // An author's links stand in paragraphs, lists and tables.
	case before != "" && len(before) < 20 && len(v.text)-v.linked < 60 && isTemplateLabel(before):
		return site.Template
	case before == "" && len(v.text) < 300:
		for _, separator := range crumbSeparators {
			if strings.HasPrefix(after, separator+" ") {
				return site.Template
			}
		}
	}
	return site.Copy
}

// markLinks settles which links are editorial as far as this page shows, and gives those their passage.
func markLinks(page *Page, views []blockView) {
	var last *blockView
	var passage site.Passage
	list := listHasher{page: page, views: views}
	eachAnchor(page, views, func(i int, v *blockView) {
		link := &page.Links[i]
		if v.Region == site.Comments {
			link.Region = site.Comments
		}
		if link.Editorial = link.Editorial && v.IsCopy(); !link.Editorial {
			return
		}
		if v != last && v.onlyLinks() {
			passage = site.NewPassage(list.hash(v), false)
		} else if v != last {
			passage = site.NewPassage(hashText(v.text), v.Heading == 0)
		}
		link.Passage, last = passage, v
	})
	for i := range page.Links {
		link, detail := &page.Links[i], &page.Document.Links[i]
		if link.Editorial = link.Editorial && link.Region == site.Content && !isThemeRelation(detail.Rel); !link.Editorial {
			link.Passage = 0
		} else if link.Passage == 0 {
			link.Passage = site.NewPassage(hashText(detail.Label), false)
		}
	}
}

// isThemeRelation recognises the links that a CMS writes, to a post's tags, author, neighbours or permalink.
func isThemeRelation(rel string) bool {
	for word := range strings.FieldsSeq(rel) {
		switch word {
		case "tag", "category", "author", "bookmark", "next", "prev", "home", "up":
			return true
		}
	}
	return false
}

// listHasher hashes the whole list that an item belongs to. A menu repeats as a whole, while two authors' lists may
// well share an item.
type listHasher struct {
	page  *Page
	views []blockView
	end   int // of the last list that was hashed
	sum   uint32
}

func (h *listHasher) hash(v *blockView) uint32 {
	if v.Kind != site.ListItem {
		return hashText(v.text)
	}
	if v.Start >= h.end {
		first := h.page.Document.BlockFrom(v.Start)
		last := first
		for first > 0 && h.views[first-1].Kind == site.ListItem && h.views[first-1].IsCopy() {
			first--
		}
		for last+1 < len(h.views) && h.views[last+1].Kind == site.ListItem && h.views[last+1].IsCopy() {
			last++
		}
		h.end = h.views[last].end
		h.sum = hashText(h.page.Document.Text[h.views[first].Start:h.end])
	}
	return h.sum
}

func hashText(text string) uint32 {
	return crc32.ChecksumIEEE(unsafe.Slice(unsafe.StringData(text), len(text))) // spares a copy of the text
}
