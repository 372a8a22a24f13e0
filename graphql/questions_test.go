package graphql_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"sitegraph/graphql/internal/model"
	"sitegraph/internal/service/question"
)

// sample makes up a value of an input type, with all of its fields.
func sample(t *ast.Type) any {
	switch definition := schema.Types[t.Name()]; definition.Kind {
	case ast.Enum:
		return definition.EnumValues[len(definition.EnumValues)-1].Name
	case ast.InputObject:
		object := map[string]any{}
		for _, field := range definition.Fields {
			object[field.Name] = sample(field.Type)
		}
		return object
	}
	return 1 // It reads as a number, a text and a truth value.
}

func TestEveryArgumentOfAQuestionIsAParameter(t *testing.T) {
	for _, entry := range question.All() {
		for _, path := range entry.GraphQL {
			typeName, name, _ := strings.Cut(path, ".")
			field := schema.Types[typeName].Fields.ForName(name)
			if field == nil {
				t.Fatalf("%s names %s, which the schema lacks", entry.Name, path)
			}
			arguments := map[string]any{}
			for _, argument := range field.Arguments {
				arguments[argument.Name] = sample(argument.Type)
			}
			if err := model.Bind(entry.Begin(), arguments); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

func TestEveryQuestionIsInTheSchema(t *testing.T) {
	var asked []string
	for _, entry := range question.All() {
		asked = append(asked, entry.GraphQL...)
		if entry.Name != "page" && (entry.GraphQL == nil || entry.Begin().Cost().Units == 0) {
			t.Errorf("%s needs a field in the schema, and a cost", entry.Name)
		}
	}
	for _, field := range schema.Types["Crawl"].Fields {
		if strings.HasSuffix(field.Type.Name(), "Connection") && field.Name != "domains" && !slices.Contains(asked, "Crawl."+field.Name) {
			t.Errorf("no question names Crawl.%s, so it has no price", field.Name)
		}
	}
}

func TestDefaultsAreTheSameAsTheCommands(t *testing.T) {
	for _, entry := range question.All() {
		for _, path := range entry.GraphQL {
			typeName, name, _ := strings.Cut(path, ".")
			for _, param := range entry.Begin().Parameters() {
				argument := schema.Types[typeName].Fields.ForName(name).Arguments.ForName(param.Name)
				if argument != nil && argument.DefaultValue != nil && param.Default != "" && argument.DefaultValue.Raw != param.Default {
					t.Errorf("%s(%s) is %s unless given, but %s on the command line", path, param.Name, argument.DefaultValue, param.Default)
				}
			}
		}
	}
}
