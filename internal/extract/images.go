package extract

import (
	"bytes"
	"iter"

	"sitegraph/internal/site"
)

func (p *parser) readImg(e *element) {
	detail := p.imageDetail()
	p.markup.Images++
	if !detail.Flags.Has(site.HasAlt) {
		p.markup.ImagesWithoutAlt++
	}
	p.showImageInLink(detail.Label, byAlt)
	if e.heading != 0 && p.headings[e.heading-1].Label == "" {
		p.headings[e.heading-1].Label = detail.Label
	}
	first := len(p.links)
	p.addImage(p.attrs.get("src"), detail)
	p.addSrcset(detail)
	if first < len(p.links) {
		p.links[first].Flags |= site.ImgElement
	}
}

func (p *parser) imageDetail() site.LinkDetail {
	var link rawLink
	link.Label = p.attrs.text("alt")
	link.flag(site.HasAlt, p.attrs.has("alt"))
	link.flag(site.HasSize, len(p.attrs.get("width")) > 0 && len(p.attrs.get("height")) > 0)
	link.flag(site.Lazy, p.attrs.is("loading", "lazy"))
	return link.LinkDetail
}

func (p *parser) addImage(src []byte, detail site.LinkDetail) {
	if link := p.addAsset(site.Image, src); link != nil {
		link.Label, link.Flags = detail.Label, detail.Flags
	}
}

// addSrcset adds the candidates of the element at hand. Each repeats the alt, but only until those copies
// outweigh the srcset itself several times.
func (p *parser) addSrcset(detail site.LinkDetail) {
	srcset := p.attrs.get("srcset")
	room := 8 * (len(srcset) + len(detail.Label))
	detail.Flags |= site.InSrcset
	for url := range srcsetURLs(srcset) {
		if room -= len(detail.Label); room < 0 {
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
