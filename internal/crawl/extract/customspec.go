package extract

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"sitegraph/internal/crawl/selector"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// Limits on the extractions of a crawl.
const (
	maxExtractions = 32
	maxSelector    = 1000 // bytes
	maxCustomName  = 64   // characters; counted in the pattern, they would take 2 MB to compile at every start
)

// Extraction is a value to take from each page.
type Extraction struct {
	name      string
	selector  selector.Selector
	attribute string // "" for the element's text
}

var (
	// A name must do as a column's header, an XML attribute's value and a Neo4j property.
	customName = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)
	// An @ in a selector is escaped, or has a quote or bracket somewhere after it, so this matches none of those.
	attributeSuffix = regexp.MustCompile(`(?s)^(.*[^\\]|)@([^\s"'()\[\]\\@,>=]*)$`)
)

// ParseExtractions reads texts of the form NAME=SELECTOR or NAME=SELECTOR@ATTRIBUTE.
func ParseExtractions(texts []string) (all []Extraction, err error) {
	if len(texts) > maxExtractions {
		return nil, site.Errorf(site.Invalid, "%s takes at most %d values", option.Extract, maxExtractions)
	}
	for _, text := range texts {
		e, err := parseExtraction(strings.TrimSpace(text))
		if err == nil && slices.ContainsFunc(all, func(other Extraction) bool { return strings.EqualFold(other.name, e.name) }) {
			err = errors.New("that name is taken; to try two selectors for one value, join them with a comma")
		}
		if err != nil {
			return nil, site.Errorf(site.Invalid, "%s %.80q: %v", option.Extract, text, err)
		}
		all = append(all, e)
	}
	return all, nil
}

func parseExtraction(text string) (e Extraction, err error) {
	name, css, named := strings.Cut(text, "=")
	e.name, css = strings.TrimSpace(name), strings.TrimSpace(css)
	switch {
	case !named || !customName.MatchString(e.name) || utf8.RuneCountInString(e.name) > maxCustomName:
		return e, errors.New("write NAME=SELECTOR, as in price=p.price, with a name of letters, digits, _ and -")
	case len(css) > maxSelector:
		return e, fmt.Errorf("a selector may have %d bytes", maxSelector)
	case strings.HasPrefix(css, "/") && !strings.HasPrefix(css, "/*"):
		return e, errors.New("that is XPath; give a CSS selector, as in price=p.price")
	}
	if parts := attributeSuffix.FindStringSubmatch(css); parts != nil {
		if css, e.attribute = parts[1], parts[2]; e.attribute == "" {
			return e, errors.New("name an attribute after the @, as in image=img@src")
		}
	}
	if css == "" {
		return e, errors.New("the selector is empty")
	}
	if e.selector, err = selector.Parse(css); err != nil {
		return e, fmt.Errorf("the selector can't be used: %w", err)
	}
	return e, nil
}
