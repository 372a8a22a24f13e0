package rule

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// fields are those that a rule may name.
var fields = append(slices.Clone(site.DetailFields), site.Field[*site.Page]{
	Name: "path", Type: site.Text, Doc: "Its URL's path, decoded and without its query.",
	Get: func(p *site.Page) any { return weburl.Unescape(weburl.Split(p.URL()).Path) },
})

// enumerations holds the values of each field that has a fixed set.
var enumerations = map[string][]string{
	"state":    site.PageStateNames,
	"sources":  site.SourceNames,
	"orphan":   site.OrphanNames[1:],
	"pageType": site.PageTypeNames[1:],
	"role":     {"HUB", "DESTINATION", "CROSSROADS", "FRINGE"},
}

var kinds = map[site.Type]kind{site.Text: text, site.Int: number, site.Float: number, site.Bool: truth, site.List: list}

// numberWeight is the extra weight of a term that may have to find a number in text.
const numberWeight = 4

func field(name string) (term, error) {
	if name == "null" {
		return constant(null, nil), nil
	}
	declared, err := fields.Find(name)
	if err != nil {
		return term{}, unknownField(name, err)
	}
	t := term{kind: kinds[declared.Type], get: declared.Get, choices: enumerations[declared.Name]}
	if declared.Type == site.Int {
		t.get = apply(t, func(n int) any { return float64(n) })
	}
	return t, nil
}

func unknownField(name string, err error) error {
	for _, choices := range enumerations {
		if slices.Contains(choices, name) {
			return fmt.Errorf("there is no field %q; put a value in double quotes and the whole rule in single ones", name)
		}
	}
	return fmt.Errorf(`%w, or custom.NAME (custom["A-B"] if it has a hyphen); text needs quotes`, err)
}

// member compiles custom.NAME, or custom["NAME"].
func (r *Rule) member(n *ast.MemberNode) (term, error) {
	name, isName := n.Property.(*ast.StringNode)
	if !isName || n.Node.String() != "custom" {
		return term{}, fmt.Errorf("there is no field %s; only custom has parts, as in custom.price", n)
	}
	r.custom = append(r.custom, name.Value)
	r.Weight += numberWeight
	return term{kind: text, get: site.CustomField(name.Value).Get, extracted: true}, nil
}

// functions take text. Null gives null.
var functions = map[string]struct {
	gives kind
	of    func(string) any
}{
	"len":    {number, func(s string) any { return float64(utf8.RuneCountInString(s)) }},
	"lower":  {text, func(s string) any { return strings.ToLower(s) }},
	"number": {number, numberIn},
}

func (r *Rule) call(name string, arguments []ast.Node) (term, error) {
	function, known := functions[name]
	switch {
	case !known:
		return term{}, fmt.Errorf("there is no function %q; use len, lower or number", name)
	case len(arguments) != 1:
		return term{}, fmt.Errorf("%s takes one value, as in %[1]s(title)", name)
	}
	argument, err := r.compile(arguments[0])
	switch {
	case err != nil:
		return term{}, err
	case name == "len" && argument.kind == list:
		return term{kind: number, get: apply(argument, func(items []string) any { return float64(len(items)) })}, nil
	case argument.kind != text:
		return term{}, fmt.Errorf("%s needs text, but %s is %s", name, argument.node, argument.kind)
	}
	r.Weight += numberWeight
	return term{kind: function.gives, get: apply(argument, function.of)}, nil
}
