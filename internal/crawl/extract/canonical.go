package extract

import "sitegraph/internal/site"

// This file holds Google's rules on which canonical counts. One that doesn't is no link, since it would make its
// target seem reachable.

// variantAttributes make a canonical name a variant of the page, such as that for print, which Google ignores.
var variantAttributes = []string{"media", "hreflang", "type"}

// namesVariant reports whether a link element or header has any of the variantAttributes.
func namesVariant(attribute func(name string) string) bool {
	for _, name := range variantAttributes {
		if attribute(name) != "" {
			return true
		}
	}
	return false
}

// canonicalCounts reports whether Google heeds the canonical link element at hand, and notes one in the body.
func (p *parser) canonicalCounts() bool {
	p.noteIfOutsideHead("canonical")
	return !p.inBody && !namesVariant(func(name string) string { return p.attrs.text(attributeKeys[name]) })
}

func (b *builder) noteCanonical(url string) {
	switch first, conflicting := b.Response.Canonical, &b.Document.Markup.ConflictingCanonicals; first {
	case "":
		b.Response.Canonical = url
	case url:
	default:
		addOnce(conflicting, first)
		addOnce(conflicting, url)
	}
}

// dropConflictingCanonicals leaves a page whose canonicals disagree with none.
func (b *builder) dropConflictingCanonicals() {
	if len(b.Document.Markup.ConflictingCanonicals) == 0 {
		return
	}
	links, details := b.Links[:0], b.Document.Links[:0]
	for i, link := range b.Links {
		if link.Kind != site.Canonical {
			links, details = append(links, link), append(details, b.Document.Links[i])
		}
	}
	b.Links, b.Document.Links, b.Response.Canonical = links, details, ""
}
