package extract

import "cmp"

// noteEditing takes from a link element what tells where the page is edited. The first of each kind stays.
func (p *parser) noteEditing(rel relations) {
	switch markup := &p.markup; {
	case rel&relShortlink != 0:
		markup.Shortlink = cmp.Or(markup.Shortlink, p.attrs.text(attrHref))
	case rel&relEditURI != 0:
		markup.EditURI = cmp.Or(markup.EditURI, p.attrs.text(attrHref))
	case rel&relAlternate != 0 && p.attrs.is(attrType, "application/json"):
		markup.RESTItem = cmp.Or(markup.RESTItem, p.attrs.text(attrHref))
	}
}

func (b *builder) resolveEditing() {
	markup := &b.Document.Markup
	for _, href := range []*string{&markup.Shortlink, &markup.EditURI, &markup.RESTItem} {
		if *href != "" {
			*href = b.resolveNote(*href)
		}
	}
}
