package extract

import (
	"bytes"
	"iter"
	"regexp"

	"sitegraph/internal/site"
)

func (p *parser) readImg() {
	detail := p.imageDetail()
	p.markup.Images++
	if !detail.Flags.Has(site.HasAlt | site.Decorative) {
		p.markup.ImagesWithoutAlt++
	}
	p.showImageInLink()
	p.offerName(detail.Label, byAlt)
	first := len(p.links)
	p.addLazySources(detail) // first, since src is then a placeholder
	p.addImage(p.attrs.get(attrSrc), detail)
	p.addSrcset(p.attrs.get(attrSrcset), detail)
	if first < len(p.links) {
		p.links[first].Flags |= site.ImgElement
	}
}

func (p *parser) imageDetail() site.LinkDetail {
	var link rawLink
	link.Label = p.attrs.text(attrAlt)
	link.flag(site.HasAlt, p.attrs.has(attrAlt))
	link.flag(site.HasSize, len(p.attrs.get(attrWidth)) > 0 && len(p.attrs.get(attrHeight)) > 0)
	link.flag(site.Lazy, p.attrs.is(attrLoading, "lazy"))
	link.flag(site.Decorative,
		p.attrs.is(attrRole, "presentation") || p.attrs.is(attrRole, "none") || p.attrs.is(attrAriaHidden, "true"))
	return link.LinkDetail
}

// lazyAttribute matches the attributes that lazy-loading scripts copy into src or srcset.
var lazyAttribute = regexp.MustCompile(`(?i)^data-(original|(lazy-?)?src(set)?|[a-z]+-lazy-?src(set)?)$`)

// addLazySources adds the images that a script will load for the element at hand. It leaves out one that the
// script has loaded already, and a template such as "photo_{width}.jpg", which is no address yet.
func (p *parser) addLazySources(detail site.LinkDetail) {
	detail.Flags |= site.Lazy
	for _, attr := range p.attrs.list {
		if !hasPrefixFold(attr.name, "data-") || !lazyAttribute.Match(attr.name) ||
			bytes.ContainsRune(attr.value, '{') {
			continue
		}
		switch isSet := equalFold(attr.name[len(attr.name)-len("set"):], "set"); {
		case isSet && !bytes.Equal(attr.value, p.attrs.get(attrSrcset)):
			p.addSrcset(attr.value, detail)
		case !isSet && !bytes.Equal(attr.value, p.attrs.get(attrSrc)):
			p.addImage(attr.value, detail)
		}
	}
}

func (p *parser) addImage(src []byte, detail site.LinkDetail) {
	if link := p.addAsset(site.Image, src); link != nil {
		link.Label, link.Flags = detail.Label, detail.Flags
	}
}

// addSrcset adds the candidates of a srcset. Each repeats the alt, but only until those copies
// outweigh the srcset itself several times.
func (p *parser) addSrcset(srcset []byte, detail site.LinkDetail) {
	budget := 8 * (len(srcset) + len(detail.Label))
	detail.Flags |= site.InSrcset
	for url := range srcsetURLs(srcset) {
		if budget -= len(detail.Label); budget < 0 {
			detail.Label = clip(detail.Label, 8)
		}
		p.addImage(url, detail)
	}
}

// srcsetURLs yields the URLs of a srcset attribute. A comma ends a URL only if white space follows it.
func srcsetURLs(s []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for {
			if s = bytes.TrimLeft(s, ","+spaces); len(s) == 0 {
				return
			}
			end := bytes.IndexAny(s, spaces)
			if end < 0 {
				end = len(s)
			}
			url := bytes.TrimRight(s[:end], ",")
			if s = s[len(url):]; len(url) == end {
				s = skipDescriptors(s)
			}
			if !yield(url) {
				return
			}
		}
	}
}

func skipDescriptors(s []byte) []byte {
	inParentheses := false
	for i, c := range s {
		switch {
		case c == '(' || c == ')':
			inParentheses = c == '('
		case c == ',' && !inParentheses:
			return s[i:]
		}
	}
	return nil
}
