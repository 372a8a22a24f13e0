package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"strings"

	"sitegraph/internal/site"
)

// scriptKind says what the content of a script element is.
type scriptKind uint8

const (
	unusedScript scriptKind = iota
	inlineScript
	linkedData
)

func (p *parser) readScript() {
	p.script = unusedScript
	kind, _ := cutAny(strings.ToLower(p.attrs.text(attrType)), "; ")
	switch {
	case kind == "application/ld+json":
		if len(p.markup.JSONLD) < maxNotes {
			p.script = linkedData
			p.markup.JSONLD = append(p.markup.JSONLD, site.JSONLD{Error: "it is empty"})
		}
	case p.attrs.has(attrSrc):
		if link := p.addAsset(site.Script, p.attrs.get(attrSrc)); link != nil {
			link.flag(site.Lazy, kind == "module" || p.attrs.has(attrAsync) || p.attrs.has(attrDefer))
		}
	case kind == "" || kind == "module" || strings.HasSuffix(kind, "javascript") ||
		strings.HasSuffix(kind, "ecmascript"):
		p.script = inlineScript
		p.markup.InlineScripts++
	}
}

func (p *parser) scriptContent(s []byte) {
	switch {
	case p.script == inlineScript:
		p.markup.InlineScriptBytes += len(s)
	case p.script == linkedData && len(bytes.TrimSpace(s)) > 0:
		p.markup.JSONLD[len(p.markup.JSONLD)-1] = p.readJSONLD(s)
	}
}

// oneOrMany is a JSON value that may be wrapped in an array. Only the first few of many are read,
// and those of another type are left zero.
type oneOrMany[T any] []T

func (list *oneOrMany[T]) UnmarshalJSON(data []byte) error {
	var first [maxNotes]T
	var target any = &first
	if data[0] != '[' {
		target = &first[0]
	}
	*list = first[:]
	err := json.Unmarshal(data, target)
	if _, otherType := errors.AsType[*json.UnmarshalTypeError](err); otherType {
		return nil
	}
	return err
}

type typedItem struct {
	Types oneOrMany[string] `json:"@type"`
	offered
}

type topItem struct {
	typedItem
	Context json.RawMessage      `json:"@context"`
	Graph   oneOrMany[typedItem] `json:"@graph"`
}

func (p *parser) readJSONLD(s []byte) (described site.JSONLD) {
	// Search engines read past the CDATA marks that some sites put around the data.
	if bytes.Contains(s, []byte("<![CDATA[")) {
		s = bytes.Trim([]byte(withoutCDATA.Replace(string(s))), "/*"+spaces)
	}
	var items oneOrMany[topItem]
	if err := json.Unmarshal(s, &items); err != nil {
		return site.JSONLD{Error: headerText(err.Error())}
	}
	for _, item := range items {
		described.Context = described.Context || item.Context != nil
		for _, typed := range append([]typedItem{item.typedItem}, item.Graph...) {
			for _, name := range typed.Types {
				addOnce(&described.Types, name)
				if name := path.Base(name); name == "Product" || name == "ProductGroup" {
					described.Products++
					p.linkedStock = cmp.Or(p.linkedStock, typed.inStock(3)) // any later product is a teaser
				}
			}
		}
	}
	return described
}
