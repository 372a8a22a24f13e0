package executor

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

// The validator's messages about a value of the wrong type leave out the field, and call 2.5 "0". This file words them
// again, so that each names the field, what it takes and what it was given.

// maxQuoted is how many characters of a wrong value a message repeats.
const maxQuoted = 40

var scalarWords = map[string]string{
	"Int": "a whole number", "Float": "a number", "Boolean": "true or false", "String": "text", "ID": "an ID",
}

// namedValue is a value in a query, with the name of the argument or input field that it is given for.
type namedValue struct {
	name string
	*ast.Value
}

// rewordValues rewrites those errors of a refused request that are about a wrong value.
func rewordValues(schema *ast.Schema, request Request, errs gqlerror.List) {
	document, err := parser.ParseQuery(&ast.Source{Input: request.Query})
	if err != nil {
		return
	}
	values := namedValues(schema, document)
	for _, err := range errs {
		if err.Rule == rules.ValuesOfCorrectTypeRule.Name {
			rewordLiteral(values, err)
		} else if len(err.Path) > 1 && err.Path[0] == ast.PathName("variable") {
			rewordVariable(schema, document.Operations.ForName(request.OperationName), request.Variables, values, err)
		}
	}
}

// namedValues lists the values of a document's arguments, at any depth. The walk also gives each its expected type.
func namedValues(schema *ast.Schema, document *ast.QueryDocument) (values []namedValue) {
	var add func(name string, value *ast.Value)
	add = func(name string, value *ast.Value) {
		values = append(values, namedValue{name, value})
		for _, child := range value.Children {
			add(lo.CoalesceOrEmpty(child.Name, name), child.Value) // an item of a list has no name
		}
	}
	var events validator.Events
	events.OnField(func(_ *validator.Walker, field *ast.Field) {
		for _, argument := range field.Arguments {
			add(argument.Name, argument.Value)
		}
	})
	validator.Walk(schema, document, &events)
	return values
}

func rewordLiteral(values []namedValue, err *gqlerror.Error) {
	wrong, found := lo.Find(values, func(v namedValue) bool {
		return slices.Contains(err.Locations, gqlerror.Location{Line: v.Position.Line, Column: v.Position.Column})
	})
	// The validator does name the field that an object lacks.
	if !found || wrong.Definition == nil || wrong.Kind == ast.ObjectValue && wrong.Definition.Kind == ast.InputObject {
		return
	}
	given := lo.Ellipsis(wrong.String(), maxQuoted)
	if wrong.Definition.Kind == ast.Enum && wrong.Kind == ast.StringValue {
		given += " in quotes"
	}
	err.Message = wrongValue(wrong.name, wrong.Definition, given)
}

// rewordVariable follows the error's path, which is "variable", the variable's name, and then fields and indexes.
func rewordVariable(schema *ast.Schema, op *ast.OperationDefinition, variables map[string]any, values []namedValue, err *gqlerror.Error) {
	name := fmt.Sprint(err.Path[1])
	given, definition := variables[name], op.VariableDefinitions.ForName(name).Definition
	if use, found := lo.Find(values, func(v namedValue) bool { return v.Kind == ast.Variable && v.Raw == name }); found {
		name = use.name
	}
	for _, step := range err.Path[2:] {
		switch step := step.(type) {
		case ast.PathIndex:
			if list, ok := given.([]any); ok { // one value may stand for a list
				given = list[step]
			}
		case ast.PathName:
			name = string(step)
			field := definition.Fields.ForName(name)
			if field == nil {
				err.Message = fmt.Sprintf("%s has no field `%s`", definition.Name, lo.Ellipsis(name, maxQuoted))
				return
			}
			object, _ := given.(map[string]any)
			given, definition = object[name], schema.Types[field.Type.Name()]
		}
	}
	if given == nil {
		err.Message = fmt.Sprintf("`%s` must be given, and takes %s", name, takes(definition))
		return
	}
	err.Message = wrongValue(name, definition, describeGiven(given, definition))
}

func wrongValue(name string, definition *ast.Definition, given string) string {
	wanted := takes(definition)
	if definition.Name == "Int" && strings.Trim(given, "-+e0123456789") == "" && !strings.Contains(given, "e-") {
		wanted += " of at most 18 digits, without an exponent"
	}
	return fmt.Sprintf("`%s` takes %s, not %s", name, wanted, given)
}

// takes says in words what values a type has.
func takes(definition *ast.Definition) string {
	switch definition.Kind {
	case ast.Enum:
		return "one of " + strings.Join(lo.Map(definition.EnumValues, func(v *ast.EnumValueDefinition, _ int) string { return v.Name }), ", ")
	case ast.InputObject:
		return "an object of the type " + definition.Name
	default:
		return scalarWords[definition.Name]
	}
}

// describeGiven quotes a variable's value. It names only the kind of one that may be a password or a whole file.
func describeGiven(given any, definition *ast.Definition) string {
	mayBeSecret := definition.Name == "String" || definition.Kind == ast.InputObject
	switch given.(type) {
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	case string:
		if mayBeSecret {
			return "text"
		}
	case json.Number:
		if mayBeSecret {
			return "a number"
		}
	}
	text, _ := json.Marshal(given) // it was read from JSON
	return lo.Ellipsis(string(text), maxQuoted)
}
