package extract

import (
	"bytes"
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"sitegraph/internal/base/memo"
)

// A marking is what an element's own markup says about its content. A higher one overrules a lower one.
type marking uint8

const (
	unmarked   marking = iota
	asBarred           // it is copy, but can't take a link, as inline code can't
	asTemplate         // menus, breadcrumbs, bylines, share buttons and the like
	asTags             // template that lists the page's tags or categories
	asTeaser           // it presents another page
	asComments         // visitors wrote it
	asCopy             // it holds the page's copy
	asHidden
)

// wholeNames are the classes and IDs that count only as they stand.
var wholeNames = markingsOf(map[marking]string{
	asCopy: `entry-content post-content post-body article-body article-content articlebody post__content article__content
		wp-block-post-content gh-content markdown-body elementor-widget-theme-post-content article-template__content
		product__description product-description woocommerce-product-details__short-description
		woocommerce-tabs-panel--description term-description`,
	asHidden: `hidden d-none is-hidden screen-reader-text sr-only visually-hidden visuallyhidden`,
	asComments: `comment review comments reviews disqus_thread shopify-product-reviews spr-container jdgm-rev-widg yotpo-main-widget
		okewidget stamped-main-widget looxreviews comments-area comments-section comments-wrapper comments-container
		product-reviews customer-reviews user-reviews reviews-section woocommerce-reviews wp-block-comments
		wp-block-comment-template wp-block-post-comments wpdcom
		commentlist comment-list comments-list comment-body comment-content comment-text review-list reviews-list
		review-item review-items user-comments post-comments article-template__comment-wrapper kommentare commentaires comentarios`,
	asTags: `tags taglist tag-list post-tags entry-tags tags-links tag-links cat-links post-categories entry-categories
		wp-block-post-terms posted_in tagged_as`,
	asTeaser: `products product-grid product-card product-item card-wrapper post-card post-item post-preview post-summary
		wp-block-post-template wp-block-latest-posts wc-block-grid entry-summary jp-relatedposts yarpp crp_related`,
	asTemplate: `header footer masthead colophon topbar top-bar posted-on posted-by author-bio author-box author-info about-author
		respond comment-respond comment-form widget widget-area skip-link headerlink toctree-wrapper sharedaddy
		wp-block-post-author wp-block-post-date wp-block-post-navigation-link wp-block-template-part
		site-header page-footer site-branding site-info announcement-bar navheader navfooter sphinxsidebar price wp-block-latest-comments`,
})

// nameWords count as any word of a class or ID, such as "menu" in main-menu and mainMenu.
var nameWords = markingsOf(map[marking]string{
	asTeaser: `related teaser teasers excerpt upsells upsell crosssell recommendations`,
	asTemplate: `nav navbar navigation menu submenu sidebar footer breadcrumb breadcrumbs crumbs pagination pager paging toc
		meta byline share sharing social newsletter cookie consent popup modal toolbar copyright filters facets advert`,
})

func markingsOf(lists map[marking]string) map[string]marking {
	markings := map[string]marking{}
	for m, list := range lists {
		for name := range strings.FieldsSeq(list) {
			markings[name] = m
		}
	}
	return markings
}

// describingWords start a class that describes its element rather than naming it. WordPress gives a post one for each tag.
var describingWords = strings.Fields("has no not is with without tag category product_cat product_tag type format language")

func isDescribing(name string) bool {
	return slices.ContainsFunc(describingWords, func(word string) bool {
		rest, found := strings.CutPrefix(name, word)
		return found && rest != "" && (rest[0] == '-' || rest[0] == '_')
	})
}

// wordsOfName yields each run of small letters, with the capital before it.
func wordsOfName(name string) iter.Seq[string] {
	isSmall := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	return func(yield func(string) bool) {
		for start, end := 0, 1; start < len(name); start, end = end, end+1 {
			if !isLetter(name[start]) {
				continue
			}
			for isSmall(end) {
				end++
			}
			if isSmall(end-1) && !yield(name[start:end]) {
				return
			}
		}
	}
}

var hiddenByStyle = regexp.MustCompile(`(?i)display\s*:\s*none|visibility\s*:\s*hidden`)

func markingOfNames(names string) marking {
	m := unmarked
	for name := range strings.FieldsSeq(names) {
		whole := wholeNames[strings.ToLower(name)]
		switch {
		case whole == asHidden && (strings.Contains(names, ":") || strings.Contains(names, "d-md-") || strings.Contains(names, "d-lg-")):
			// It is shown on wider screens, as with "hidden md:block".
		case whole != unmarked:
			m = max(m, whole)
		case !isDescribing(name):
			for word := range wordsOfName(name) {
				m = max(m, nameWords[strings.ToLower(word)])
			}
		}
	}
	return m
}

// markingCache remembers the marking of each class attribute, since a site uses the same few on all its pages.
type markingCache struct{ known memo.Table[marking] }

func (c *markingCache) of(names []byte) marking {
	const most = 1 << 13
	if len(names) > maxNote {
		return unmarked
	}
	if c.known.Len() == most {
		c.known.Reset()
	}
	m, known := c.known.Entry(asString(names))
	if !known {
		*m = markingOfNames(asString(names))
	}
	return *m
}

// readMarking reads what the start tag at hand says about its element's content.
func (p *parser) readMarking(e *element) {
	switch e.tag.atom {
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt, atom.Var, atom.Label:
		e.marking = asBarred
	case atom.A:
		e.marking = when(e.link == 0, asBarred)
	case atom.Footer, atom.Dialog:
		e.marking = asTemplate
	}
	if e.code {
		return // its classes are those of syntax highlighting, such as "comment"
	}
	for i := range p.attrs.list {
		e.marking = max(e.marking, p.markingOfAttribute(e, &p.attrs.list[i]))
	}
	if e.tag.atom == atom.Main || e.marking == asCopy {
		p.containers++
	}
}

func (p *parser) markingOfAttribute(e *element, attr *attribute) marking {
	switch value := attr.value; attr.key {
	case attrClass:
		return p.markings.of(value)
	case attrID:
		// Manuals make IDs of their headings, so only a short ID of a container is read as a name.
		if e.tag.is(grouping) && len(value) <= 24 && !bytes.ContainsAny(value, ".(") && !bytes.Equal(value, bytes.ToUpper(value)) && bytes.Count(value, []byte("-")) < 3 {
			m := p.markings.of(value)
			e.markedByID = m > e.marking && !p.attrs.has(attrRole) && p.markings.of(p.attrs.get(attrClass)) < m
			return m
		}
	case attrHidden:
		return when(!equalFold(value, "until-found"), asHidden)
	case attrAriaHidden:
		return when(equalFold(value, "true"), asHidden)
	case attrStyle:
		return when((bytes.Contains(value, []byte("none")) || bytes.Contains(value, []byte("hidden"))) && hiddenByStyle.Match(value), asHidden)
	case attrItemprop:
		p.readItemProperty(value)
		return itemProperties[string(value)]
	case attrItemtype:
		kind := string(value[bytes.LastIndexByte(value, '/')+1:])
		if len(p.markup.Microdata) < maxNotes {
			p.markup.Microdata = append(p.markup.Microdata, note(kind))
		}
		return max(when(slices.Contains([]string{"Review", "Comment", "UserComments"}, kind), asComments), when(kind == "BreadcrumbList", asTemplate))
	}
	return unmarked
}

var itemProperties = map[string]marking{"articleBody": asCopy, "review": asComments, "comment": asComments, "breadcrumb": asTemplate}

func when(condition bool, m marking) marking {
	if condition {
		return m
	}
	return unmarked
}
