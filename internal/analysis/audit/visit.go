package audit

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// These adapters turn a function that looks at one page, document or link into a check's function.

func onIndexablePages(look func(*pass, *site.Page)) func(*pass) {
	return func(p *pass) {
		for _, page := range p.indexableWithMarkup() {
			look(p, page)
		}
	}
}

func onDocuments(look func(*pass, *site.Page, *site.Document)) func(*pass) {
	return func(p *pass) {
		if p.hasMarkup() {
			p.eachDocument(func(page *site.Page, d *site.Document) { look(p, page, d) })
		}
	}
}

// onNonRedirectingDocuments skips the pages that redirect. Use it for things that such a page does not need.
func onNonRedirectingDocuments(look func(*pass, *site.Page, *site.Document)) func(*pass) {
	return onDocuments(func(p *pass, page *site.Page, d *site.Document) {
		if page.RedirectTo() == "" {
			look(p, page, d)
		}
	})
}

func onIndexableDocuments(look func(*pass, *site.Page, *site.Document)) func(*pass) {
	return func(p *pass) {
		p.needsIndexable()
		onDocuments(func(p *pass, page *site.Page, d *site.Document) {
			if standsAlone(page) {
				look(p, page, d)
			}
		})(p)
	}
}

func onLinks(kind site.LinkKind, look func(*pass, writtenLink)) func(*pass) {
	return onDocuments(func(p *pass, page *site.Page, d *site.Document) {
		p.eachWrittenLink(page, d, kind, func(link writtenLink) { look(p, link) })
	})
}

// writtenLink is a link with what its page's markup says of it.
type writtenLink struct {
	*site.LinkDetail
	from, to *site.Page
	region   site.Region
	document *site.Document
	index    int
}

func (l writtenLink) anchor() string { return l.document.Anchor(l.index) }

func (r *run) eachWrittenLink(page *site.Page, d *site.Document, kind site.LinkKind, look func(writtenLink)) {
	if r.kinds.From[page.ID]&snapshot.KindsOf(kind) == 0 {
		return
	}
	for i, link := range page.Links() {
		if link.Kind == kind && i < len(d.Links) {
			look(writtenLink{&d.Links[i], page, r.At(link.To), link.Region, d, i})
		}
	}
}

// indexableWithMarkup lists the indexable pages but filtered views, in URL order, for a check that needs their HTML.
// The list is shared.
func (p *pass) indexableWithMarkup() []*site.Page {
	if !p.hasMarkup() {
		return nil
	}
	p.needsIndexable()
	return share(p, "indexable pages", func(r *run) []*site.Page { return query.Pattern(standsAlone).Keep(r.live) })
}

// excerpt quotes a page's text as evidence, cut to a length that fits a line.
func excerpt(text string) string {
	const longest = 80
	if utf8.RuneCountInString(text) > longest {
		text = string([]rune(text)[:longest-1]) + "…"
	}
	return strconv.Quote(text)
}

// firstFew names the first items of a list.
func firstFew(items []string) string {
	const shown = 5
	if len(items) > shown {
		return strings.Join(items[:shown], ", ") + " and more"
	}
	return strings.Join(items, ", ")
}

// phraseSet makes a set from a comma-separated list of phrases.
func phraseSet(list string) map[string]bool {
	set := map[string]bool{}
	for phrase := range strings.SplitSeq(list, ",") {
		set[strings.Join(strings.Fields(phrase), " ")] = true
	}
	return set
}
