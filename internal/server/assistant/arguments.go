package assistant

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/samber/lo"

	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
)

// commandParams returns the parameters that a question's command has, under the names that an assistant knows: a flag's
// in camelCase, or url for a page that is the command's argument. A list of objects stands for the command's file.
func commandParams(call question.Call) question.Params {
	params := slices.DeleteFunc(call.Parameters(), func(p *question.Param) bool {
		return p.Flag == "" && p.Arg == "" && (!p.Repeated || !p.TakesObject())
	})
	for _, p := range params {
		switch {
		case p.Flag != "":
			p.Name = lo.CamelCase(p.Flag)
		case p.Arg == question.URLArg:
			p.Name = "url"
		default:
			p.Name = p.Name[strings.LastIndex(p.Name, ".")+1:]
		}
	}
	return params
}

func inputSchema(params question.Params) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, p := range params {
		schema.Properties[p.Name] = paramSchema(p)
		schema.PropertyOrder = append(schema.PropertyOrder, p.Name)
		if p.Arg != "" && !p.Optional {
			schema.Required = append(schema.Required, p.Name)
		}
	}
	return schema
}

var noBraces = strings.NewReplacer("{", "", "}", "")

func paramSchema(p *question.Param) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: jsonType(p)}
	if p.Choices != nil {
		schema.Enum = lo.ToAnySlice(p.Choices)
	}
	if p.Repeated {
		schema = &jsonschema.Schema{Type: "array", Items: schema}
	}
	schema.Description = noBraces.Replace(p.Help)
	if p.Default != "" && p.Choices == nil {
		schema.Description += " (" + p.Default + " unless given)"
	}
	return schema
}

func jsonType(p *question.Param) string {
	switch kind := p.Type.Kind(); {
	case p.Choices != nil:
		return "string"
	case p.TakesObject():
		return "object"
	case kind == reflect.Bool:
		return "boolean"
	case kind == reflect.Int:
		return "integer"
	case kind == reflect.Float64:
		return "number"
	}
	return "string"
}

// setArguments gives a call's arguments to the parameters, as if they had been typed. So a model that writes a number
// in quotes, or one value in place of a list, is understood.
func setArguments(params question.Params, arguments json.RawMessage) error {
	var given map[string]json.RawMessage
	if json.Unmarshal(arguments, &given) != nil {
		return site.Errorf(site.Invalid, "the arguments must be an object")
	}
	values := map[string][]string{}
	for name, value := range given {
		var items []json.RawMessage
		if json.Unmarshal(value, &items) != nil { // A null passes, and gives no items.
			items = []json.RawMessage{value}
		}
		if len(items) > 1 && slices.ContainsFunc(params, func(p *question.Param) bool { return p.Name == name && !p.Repeated }) {
			return site.Errorf(site.Invalid, "%s takes one value, not a list", name)
		}
		for _, item := range items {
			values[name] = append(values[name], asTyped(item))
		}
	}
	return params.SetAll(values)
}

func asTyped(value json.RawMessage) (typed string) {
	if json.Unmarshal(value, &typed) != nil {
		return string(value)
	}
	return typed
}

// flagInText matches a flag that stands as a word of its own, so never a part of a URL.
var flagInText = regexp.MustCompile(`(^|[ (])--([a-z][a-z-]*)`)

// respell names the tool's own flags in a message as its arguments. Other flags stay, for the user to type.
func (t tool) respell(message string) string {
	arguments := t.InputSchema.(*jsonschema.Schema).Properties
	return flagInText.ReplaceAllStringFunc(message, func(match string) string {
		before, flag, _ := strings.Cut(match, "--")
		if name := lo.CamelCase(flag); arguments[name] != nil {
			return before + "`" + name + "`"
		}
		return match
	})
}
