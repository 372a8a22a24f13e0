package model

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"sitegraph/internal/site"
)

// Row answers the fields that a field table declares, so that GraphQL gives the same values as every other
// output. gqlgen.yml binds each such field to the method for its type.
type Row struct {
	source interface {
		value(ctx context.Context, field string) (any, error)
	}
}

// Text answers a field of type site.Text.
func (r Row) Text(ctx context.Context) (*string, error) { return cell[string](ctx, r) }

// Int answers a field of type site.Int.
func (r Row) Int(ctx context.Context) (*int, error) { return cell[int](ctx, r) }

// Float answers a field of type site.Float.
func (r Row) Float(ctx context.Context) (*float64, error) { return cell[float64](ctx, r) }

// Bool answers a field of type site.Bool.
func (r Row) Bool(ctx context.Context) (*bool, error) { return cell[bool](ctx, r) }

// List answers a field of type site.List.
func (r Row) List(ctx context.Context) ([]string, error) {
	list, err := cell[[]string](ctx, r)
	return valueOr(list, nil), err
}

func cell[V any](ctx context.Context, r Row) (*V, error) {
	value, err := r.source.value(ctx, graphql.GetFieldContext(ctx).Field.Name)
	if value == nil {
		return nil, err
	}
	return new(value.(V)), err
}

func getters[T any](fields site.Fields[T]) map[string]func(T) any {
	byName := map[string]func(T) any{}
	for _, field := range fields {
		byName[field.Name] = field.Get
	}
	return byName
}
