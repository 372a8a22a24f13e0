package rule

import (
	"fmt"
	"strings"

	"sitegraph/internal/site"
)

// Field describes a value that a rule may name, for those who write one.
type Field struct {
	Name, Holds, Description string
	Choices                  []string // nil unless its values are fixed
}

var typeNames = map[site.Type]string{site.Text: "text", site.Int: "a number", site.Float: "a number", site.Bool: "true or false", site.List: "a list"}

// Fields lists the fields of every page.
func Fields() (described []Field) {
	for _, f := range fields {
		described = append(described, Field{f.Name, typeNames[f.Type], f.Doc, enumerations[f.Name]})
	}
	return described
}

// CustomFields lists the extracted values with those names.
func CustomFields(names []string) (described []Field) {
	for _, name := range names {
		written := site.CustomPrefix + name
		if strings.Contains(name, "-") {
			written = fmt.Sprintf("custom[%q]", name)
		}
		described = append(described, Field{Name: written, Holds: typeNames[site.Text], Description: "What the crawl extracted as " + name + "."})
	}
	return described
}
