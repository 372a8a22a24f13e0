package extract

import (
	"encoding/json"
	"strings"
)

// offered is the part of a schema.org Product, ProductGroup or AggregateOffer that tells whether it can be bought.
type offered struct {
	Availability json.RawMessage `json:"availability"`
	Offers       json.RawMessage `json:"offers"`
	Variants     json.RawMessage `json:"hasVariant"`
}

// inStock reports whether any offer or variant can be bought. It is nil if none says.
func (o offered) inStock(levels int) *bool {
	stock := stockOf(string(o.Availability))
	for _, nested := range []json.RawMessage{o.Offers, o.Variants} {
		if len(nested) == 0 || levels == 0 {
			continue
		}
		if nested[0] != '[' {
			nested = json.RawMessage("[" + string(nested) + "]")
		}
		var items []offered
		_ = json.Unmarshal(nested, &items) // a value of another type says nothing
		for _, item := range items {
			stock = eitherInStock(stock, item.inStock(levels-1))
		}
	}
	return stock
}

func eitherInStock(a, b *bool) *bool {
	if a == nil || b != nil && *b {
		return b
	}
	return a
}

// stockOf reads an availability as schema.org or Open Graph spell it.
func stockOf(availability string) *bool {
	word := strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(availability))
	has := func(words string) bool {
		for part := range strings.FieldsSeq(words) {
			if strings.Contains(word, part) {
				return true
			}
		}
		return false
	}
	switch {
	case has("outofstock soldout discontinued") || word == "oos":
		return new(false)
	case has("instock instoreonly onlineonly limitedavailability preorder presale backorder madetoorder"):
		return new(true)
	}
	return nil
}

// readItemProperty takes a product's availability from microdata. Only the first product counts, since any others
// are teasers.
func (p *parser) readItemProperty(name []byte) {
	if string(name) == "availability" && countProducts(p.markup.Microdata) <= 1 {
		p.itemStock = eitherInStock(p.itemStock, stockOf(p.attrs.text(attrHref)+p.attrs.text(attrContent)))
	}
}

func countProducts(types []string) (count int) {
	for _, name := range types {
		if name == "Product" {
			count++
		}
	}
	return count
}
