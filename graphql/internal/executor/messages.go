package executor

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// messageFields are the fields, of any type, whose text sitegraph has written. All others may hold a site's own
// words, which must arrive as they are. A finding's detail is a message only where it says why a page failed.
var messageFields = []string{"activity", "advice", "hindrance", "lastError", "notes", "reason", "trouble", "warnings"}

// respell returns a field's value with the options in it named as GraphQL names them, if it is a message.
func respell(ctx context.Context, value any) any {
	name := graphql.GetFieldContext(ctx).Field.Name
	if name != "detail" && !slices.Contains(messageFields, name) {
		return value
	}
	spell := func(text string) string {
		if name == "detail" && !strings.HasPrefix(text, audit.FailedPrefix) {
			return text
		}
		return respellMessage(ctx, text)
	}
	switch value := value.(type) {
	case string:
		return spell(value)
	case *string:
		if value != nil {
			return new(spell(*value))
		}
	case []string:
		list := slices.Clone(value)
		for i, text := range list {
			list[i] = spell(text)
		}
		return list
	}
	return value
}

func respellError(ctx context.Context, err error) error {
	if public, ok := errors.AsType[*site.Error](err); ok {
		return site.Errorf(public.Code, "%s", respellMessage(ctx, public.Message))
	}
	return err
}

// respellMessage knows the one argument that is named unlike the crawl's option with the same flag.
func respellMessage(ctx context.Context, message string) string {
	message = option.ForGraphQL(message)
	for field := graphql.GetFieldContext(ctx); field != nil; field = field.Parent {
		if field.Field.Field != nil && field.Field.Name == "importLinks" {
			return strings.ReplaceAll(message, option.ForGraphQL(option.Starts), "`start`")
		}
	}
	return message
}
