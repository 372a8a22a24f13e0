package question

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/content"
	"sitegraph/internal/analysis/diff"
	"sitegraph/internal/analysis/structure"
	"sitegraph/internal/analysis/suggest"
	"sitegraph/internal/analysis/whatif"
	"sitegraph/internal/export/picture"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// Param is one parameter of a question, bound to a field of a struct. These tags on the field declare it:
//
//	help     what it does; a word in braces stands for its value, as in "at most {N} rows"
//	flag     its name on the command line; without it, only downloads and GraphQL take the parameter
//	arg      makes it the command's argument, and describes that; a pointer or a slice is optional
//	choices  the values that a string may have, joined by commas
//	min      the least value of an int
//
// A struct without a help tag is a group of parameters. They are flags only if the struct is embedded, or has the
// tag flag:"*". A struct with a help tag is one parameter, whose text is JSON.
type Param struct {
	Name            string // as GraphQL and downloads spell it, such as "minDepth" or "filter.live"
	Flag, Arg, Help string
	Type            reflect.Type // of one value
	Choices         []string
	Repeated        bool
	Optional        bool   // it has no value unless it is given
	Default         string // empty for a zero value

	field reflect.Value
	least string
}

// URLArg is the Arg of a parameter that names a page.
const URLArg = "a URL or path"

// TakesObject reports whether the parameter's text is an object in JSON.
func (p *Param) TakesObject() bool {
	return p.Type.Kind() == reflect.Struct && p.Type != reflect.TypeFor[query.Order]() && p.Type != reflect.TypeFor[structure.Rule]()
}

// Params is a list of parameters.
type Params []*Param

// enums holds the names of each enumeration's values, in their order.
var enums = map[reflect.Type][]string{
	reflect.TypeFor[site.PageState]():    site.PageStateNames,
	reflect.TypeFor[query.PageType]():    query.PageTypeNames,
	reflect.TypeFor[site.LinkKind]():     site.LinkKindNames,
	reflect.TypeFor[site.Region]():       site.RegionNames,
	reflect.TypeFor[snapshot.Model]():    snapshot.ModelNames,
	reflect.TypeFor[audit.Severity]():    audit.SeverityNames,
	reflect.TypeFor[category]():          audit.CategoryNames,
	reflect.TypeFor[content.Part]():      content.PartNames,
	reflect.TypeFor[diff.Change]():       diff.ChangeNames,
	reflect.TypeFor[suggest.Criterion](): suggest.CriterionNames,
	reflect.TypeFor[whatif.Action]():     whatif.ActionNames,
	reflect.TypeFor[picture.Kind]():      picture.KindNames,
	reflect.TypeFor[picture.ColorBy]():   picture.ColorByNames,
	reflect.TypeFor[picture.SizeBy]():    picture.SizeByNames,
}

// ParamsOf lists the parameters of the struct that p points to.
func ParamsOf(p any) Params { return paramsIn(reflect.ValueOf(p).Elem(), "", true) }

func paramsIn(group reflect.Value, prefix string, withFlags bool) (params Params) {
	for declared, field := range group.Fields() {
		name := prefix + lowerCamel(declared.Name)
		switch {
		case declared.Tag.Get("help") != "":
			param := newParam(name, declared.Tag, field)
			if !withFlags {
				param.Flag = ""
			}
			params = append(params, param)
		case declared.Anonymous:
			params = append(params, paramsIn(field, prefix, withFlags)...)
		case field.Kind() == reflect.Struct:
			params = append(params, paramsIn(field, name+".", withFlags && declared.Tag.Get("flag") == "*")...)
		}
	}
	return params
}

func newParam(name string, tag reflect.StructTag, field reflect.Value) *Param {
	p := &Param{
		Name: name, Flag: tag.Get("flag"), Arg: tag.Get("arg"), Help: tag.Get("help"), Type: field.Type(),
		Repeated: field.Kind() == reflect.Slice, field: field, least: tag.Get("min"),
	}
	if p.Optional = p.Repeated || field.Kind() == reflect.Pointer; p.Optional {
		p.Type = p.Type.Elem()
	} else if enums[p.Type] != nil {
		p.Default = enums[p.Type][field.Uint()]
	} else if !field.IsZero() {
		p.Default = fmt.Sprint(field)
	}
	p.Choices = choicesOf(p.Type, tag)
	return p
}

func choicesOf(t reflect.Type, tag reflect.StructTag) []string {
	if list, ok := tag.Lookup("choices"); ok {
		return strings.Split(list, ",")
	}
	return enums[t]
}

// lowerCamel turns MinDepth into minDepth, URLContains into urlContains and URLs into urls.
func lowerCamel(name string) string {
	end := len(name) - len(strings.TrimLeftFunc(name, unicode.IsUpper))
	if end > 1 && end < len(name)-1 {
		end--
	}
	return strings.ToLower(name[:end]) + name[end:]
}

// Set gives the parameter a value that a user typed, or adds one if it is repeated. Several choices may be joined
// by commas. The error says what the parameter takes, and never quotes the text, which may be a secret.
func (p *Param) Set(text string) error {
	if least, err := strconv.Atoi(p.least); err == nil {
		if n, err := strconv.Atoi(text); err != nil || n < least {
			return fmt.Errorf("use a whole number, %d or more", least)
		}
	}
	items := []string{text}
	if p.Repeated && p.Choices != nil {
		items = strings.Split(text, ",")
	}
	for _, item := range items {
		if err := parse(nextValue(p.field), item, p.Choices); err != nil {
			return err
		}
	}
	return nil
}

// SetAll sets parameters by their names, as from the query of a URL. A boolean without a value is true.
func (params Params) SetAll(values map[string][]string) error {
	for name, texts := range values {
		i := slices.IndexFunc(params, func(p *Param) bool { return p.Name == name })
		if i < 0 {
			names := lo.Map(params, func(p *Param, _ int) string { return p.Name })
			return site.Errorf(site.Invalid, "there is no parameter %q; use one of %s", name, strings.Join(names, ", "))
		}
		for _, text := range texts {
			if text == "" && params[i].Type.Kind() == reflect.Bool {
				text = "true"
			}
			if err := params[i].Set(text); err != nil {
				return invalidValue(name, err)
			}
		}
	}
	for _, p := range params {
		if p.Arg != "" && !p.Optional && values[p.Name] == nil {
			return site.Errorf(site.Invalid, "the parameter %s is missing; give it %s", p.Name, p.Arg)
		}
	}
	return nil
}

// ReadOptions is SetAll for the options of an export, whose names have no group in front. It ignores other names.
func ReadOptions(query map[string][]string, options any) error {
	params, known := ParamsOf(options), map[string][]string{}
	for _, p := range params {
		p.Name = p.Name[strings.LastIndex(p.Name, ".")+1:]
		known[p.Name] = query[p.Name]
	}
	return params.SetAll(known)
}

func invalidValue(name string, err error) error {
	return site.Errorf(site.Invalid, "%s can't take that value: %v", name, err)
}

// nextValue returns the place for a field's next value: a new element of a slice, or the target of a new pointer.
func nextValue(field reflect.Value) reflect.Value {
	switch field.Kind() {
	case reflect.Slice:
		field.Set(reflect.Append(field, reflect.Zero(field.Type().Elem())))
		return field.Index(field.Len() - 1)
	case reflect.Pointer:
		field.Set(reflect.New(field.Type().Elem()))
		return field.Elem()
	}
	return field
}

func parse(value reflect.Value, text string, choices []string) (err error) {
	if choices != nil {
		return parseChoice(value, text, choices)
	}
	var advice string
	switch target := value.Addr().Interface().(type) {
	case *string:
		*target = text
	case *query.Order:
		*target = query.ParseOrder(text)
	case *structure.Rule:
		*target = structure.ParseRule(text)
	case *bool:
		*target, err = strconv.ParseBool(text)
		advice = "use true or false"
	case *int:
		*target, err = strconv.Atoi(text)
		advice = "use a whole number"
	case *float64:
		*target, err = strconv.ParseFloat(text, 64)
		advice = "use a number such as 2 or 0.5"
	default:
		var object map[string]any
		if err = json.Unmarshal([]byte(text), &object); err == nil {
			return decodeObject(object, value)
		}
		advice = "use an object in JSON"
	}
	if err != nil {
		return errors.New(advice)
	}
	return nil
}

func parseChoice(value reflect.Value, text string, choices []string) error {
	i := slices.IndexFunc(choices, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(text)) })
	switch {
	case i < 0:
		return fmt.Errorf("use one of %s", strings.Join(choices, ", "))
	case value.Kind() == reflect.String:
		value.SetString(choices[i])
	default:
		value.SetUint(uint64(i))
	}
	return nil
}

// Decode sets the fields of the struct that p points to from decoded JSON, by their names in any letter case.
// Unlike encoding/json, it reads enumerations by name, and takes one value in place of a list, as GraphQL does.
// A null leaves the field as it was.
func Decode(object map[string]any, p any) error {
	return decodeObject(object, reflect.ValueOf(p).Elem())
}

func decodeObject(object map[string]any, target reflect.Value) error {
	for name, raw := range object {
		declared, found := fieldNamed(target.Type(), name)
		if !found {
			return site.Errorf(site.Invalid, "there is no parameter %q", name)
		}
		items, isList := raw.([]any)
		if !isList {
			items = []any{raw}
		}
		for _, item := range items {
			if err := decodeItem(name, item, target.FieldByIndex(declared.Index), declared.Tag); err != nil {
				return err
			}
		}
	}
	return nil
}

func decodeItem(name string, item any, field reflect.Value, tag reflect.StructTag) error {
	if item == nil {
		return nil
	}
	value := nextValue(field)
	if object, ok := item.(map[string]any); ok && value.Kind() == reflect.Struct {
		return decodeObject(object, value)
	}
	if err := parse(value, fmt.Sprint(item), choicesOf(value.Type(), tag)); err != nil {
		return invalidValue(name, err)
	}
	return nil
}

// fieldNamed finds an exported field of a struct.
func fieldNamed(t reflect.Type, name string) (reflect.StructField, bool) {
	return t.FieldByNameFunc(func(field string) bool { return token.IsExported(field) && strings.EqualFold(field, name) })
}
