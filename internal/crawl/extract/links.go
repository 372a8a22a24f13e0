package extract

import (
	"errors"
	"strings"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// rawLink is a link as written. It is resolved once the whole page is read, since a base element may follow it.
type rawLink struct {
	href, title string // views of the page
	site.Trait
	site.LinkDetail
	labelSource labelSource
	inParagraph bool
	open        bool // its text is still being read
}

// label offers a stand-in for the link's text. The first from the best source stays.
func (l *rawLink) label(label string, source labelSource) {
	if label != "" && source > l.labelSource {
		l.Label, l.labelSource = label, source
	}
}

func (l *rawLink) flag(flag site.LinkFlags, set bool) {
	if set {
		l.Flags |= flag
	}
}

// relations is the set of words in a rel attribute that matter here.
type relations uint16

const (
	relNofollow relations = 1 << iota
	relCanonical
	relAlternate
	relStylesheet
	relNext
	relPrev
	relIcon
	relShortlink
	relEditURI
)

var relationNames = map[string]relations{
	"nofollow": relNofollow, "sponsored": relNofollow, "ugc": relNofollow, "canonical": relCanonical,
	"alternate": relAlternate, "stylesheet": relStylesheet, "next": relNext, "prev": relPrev, "previous": relPrev,
	"icon": relIcon, "shortlink": relShortlink, "edituri": relEditURI,
}

// parseRel also takes commas between the words, as search engines do.
func parseRel(rel string) (set relations) {
	for word := range strings.FieldsFuncSeq(rel, func(r rune) bool { return r <= ' ' || r == ',' }) {
		set |= relationNames[strings.ToLower(word)]
	}
	return set
}

// kinds lists the links that a link element or header with these relations makes.
func (r relations) kinds(hreflang string) (kinds []site.LinkKind) {
	if r&relStylesheet != 0 {
		return []site.LinkKind{site.Style}
	}
	if r&relCanonical != 0 {
		kinds = append(kinds, site.Canonical)
	}
	if r&relAlternate != 0 && hreflang != "" {
		kinds = append(kinds, site.Alternate)
	}
	return kinds
}

// addMarkupLinks resolves all the URLs that a parser found.
func (b *builder) addMarkupLinks(p *parser) {
	base := b.url
	if p.base != nil {
		base = weburl.Base(b.url, *p.base)
	}
	b.urls.setBase(base, p.charset.forQueries())
	b.applyStretches(p)
	for i := range p.links {
		if ref(i+1) == p.refresh {
			b.addRefresh(&p.links[i], p.refreshDelay)
		} else {
			b.add(&p.links[i])
		}
	}
	b.setNeighbours(p.next, p.prev)
	b.setNextPage(p.nextPage)
	b.resolveEditing()
	for i := range b.Document.Markup.Forms {
		form := &b.Document.Markup.Forms[i]
		if form.Action == "" {
			form.Action = note(b.url)
		} else {
			form.Action = b.resolveNote(form.Action)
		}
	}
}

// add resolves a link, and adds it if it leads to a web page.
func (b *builder) add(link *rawLink) {
	// A link without text is a logo, an icon or a banner, unless an author put it in a paragraph.
	link.Editorial = link.Editorial && (link.Start < link.End || link.inParagraph)
	if url, ok := b.resolve(link); ok {
		b.addResolved(link, url)
	} else if link.Kind == site.Anchor {
		b.bar(link.Start, link.End)
	}
}

func (b *builder) addResolved(link *rawLink, url string) {
	switch link.Kind {
	case site.Redirect:
		b.Response.RedirectTo = url
	case site.Canonical:
		b.noteCanonical(url)
	}
	b.Links = append(b.Links, Link{URL: url, Trait: link.Trait})
	b.Document.Links = append(b.Document.Links, link.LinkDetail)
}

// timeoutDelay is the delay, in seconds, from which a refresh ends a session, rather than moving visitors on.
const timeoutDelay = 60

// addRefresh takes the page's first refresh, which is a redirect if it soon leads to another URL.
func (b *builder) addRefresh(link *rawLink, delay int) {
	markup := &b.Document.Markup
	if markup.Refresh {
		return
	}
	markup.Refresh, markup.RefreshDelay = true, delay
	link.Kind, link.Flags = site.Redirect, link.Flags|site.ByRefresh
	if link.href == "" || delay >= timeoutDelay {
		return
	}
	if url, ok := b.resolve(link); ok && url != b.url {
		b.addResolved(link, url)
	}
}

// resolve returns a link's target and sets its fragment, or notes why it has none.
func (b *builder) resolve(link *rawLink) (url string, ok bool) {
	url, fragment, err := b.urls.resolve(link.href)
	switch {
	case err == nil:
	case errors.Is(err, weburl.ErrInvalid):
		addOnce(&b.Document.Markup.InvalidHrefs, link.href)
	case link.Kind == site.Anchor && isScriptURL(link.href):
		b.Document.Markup.ScriptHrefs++
	}
	link.Fragment = fragment
	return url, err == nil
}

func isScriptURL(href string) bool {
	scheme, _, _ := strings.Cut(href, ":")
	return strings.EqualFold(strings.TrimSpace(scheme), "javascript")
}

// setNeighbours takes the targets of rel=next and rel=prev, unless they are known already.
func (b *builder) setNeighbours(next, prev string) {
	markup := &b.Document.Markup
	if markup.Next == "" && next != "" {
		markup.Next = b.resolveNote(next)
	}
	if markup.Prev == "" && prev != "" {
		markup.Prev = b.resolveNote(prev)
	}
}

// setNextPage takes the target of a link element or header with rel=next, unless one is known already.
func (b *builder) setNextPage(href string) {
	if b.Response.NextPage != "" || href == "" {
		return
	}
	if url, _, err := b.urls.resolve(href); err == nil {
		b.Response.NextPage = url
	}
}

// resolveNote resolves a URL that makes no link.
func (b *builder) resolveNote(href string) string {
	url, _, err := b.urls.resolve(href)
	return onlyIf(err == nil, note(url))
}
