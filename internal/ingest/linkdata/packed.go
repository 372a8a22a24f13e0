package linkdata

import (
	"encoding/binary"

	"sitegraph/internal/site"
)

// row is a line of the file. In a temporary file, its key is its line and its value is the other fields as varints,
// followed by the detail.
type row struct {
	line     int
	from, to int32 // numbers of names, or of URLs once they are resolved
	weight   int
	answer   answer
	linkType
	region   site.Region
	nofollow bool
	detail   []byte // from packDetail; it is copied as it is until the page is stored
}

func (r row) pack(data []byte) []byte {
	data = appendNumbers(data, int(r.from), int(r.to), r.weight, int(r.answer), int(r.kind), int(r.region))
	data = appendFlags(data, r.nofollow, r.refresh, r.sitemap, r.bothWays)
	return append(data, r.detail...)
}

func unpackRow(line uint32, data unpacker) (r row) {
	r.line, r.from, r.to = int(line), int32(data.number()), int32(data.number())
	r.weight, r.answer = data.number(), answer(data.number())
	r.kind, r.region = site.LinkKind(data.number()), site.Region(data.number())
	r.nofollow, r.refresh, r.sitemap, r.bothWays = data.flag(), data.flag(), data.flag(), data.flag()
	r.detail = data
	return r
}

// link is what a row adds to its source page. In a temporary file, its key is the ID of that page.
type link struct {
	site.Link
	weight int
	detail []byte
}

func (l link) pack(data []byte) []byte {
	data = appendNumbers(data, int(l.To), int(l.Kind), int(l.Region), l.weight)
	return append(appendFlags(data, l.Nofollow), l.detail...)
}

func unpackLink(data unpacker) (l link) {
	l.To, l.Kind, l.Region = site.PageID(data.number()), site.LinkKind(data.number()), site.Region(data.number())
	l.weight, l.Nofollow = data.number(), data.flag()
	l.detail = data
	return l
}

// packDetail appends the text attributes of a link, each after its length.
func packDetail(data []byte, d site.LinkDetail) []byte {
	for _, text := range [...]string{d.Label, d.Rel, d.Hreflang, d.Fragment} {
		data = append(appendNumbers(data, len(text)), text...)
	}
	return data
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

func appendFlags(data []byte, flags ...bool) []byte {
	for _, flag := range flags {
		if flag {
			data = append(data, 1)
		} else {
			data = append(data, 0)
		}
	}
	return data
}

// unpacker is what is left to read of a value. It checks nothing, since this process wrote the value.
type unpacker []byte

func (u *unpacker) number() int {
	n, size := binary.Uvarint(*u)
	*u = (*u)[size:]
	return int(n)
}

func (u *unpacker) flag() bool { return u.number() == 1 }

func (u *unpacker) text() string {
	length := u.number()
	text := string((*u)[:length])
	*u = (*u)[length:]
	return text
}

func (u *unpacker) detail() site.LinkDetail {
	return site.LinkDetail{Label: u.text(), Rel: u.text(), Hreflang: u.text(), Fragment: u.text()}
}
