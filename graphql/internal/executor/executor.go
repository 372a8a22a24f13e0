// Package executor runs GraphQL requests within the limits, directly or over HTTP.
package executor

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"sitegraph/graphql/internal/generated"
	"sitegraph/graphql/internal/limits"
	"sitegraph/graphql/internal/model"
	"sitegraph/graphql/internal/resolver"
	"sitegraph/internal/base/admit"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/library"
)

// Engine answers requests about one library's crawls. It is safe for concurrent use.
type Engine struct {
	library  *library.Library
	service  projects.Service
	schema   *ast.Schema
	executor *executor.Executor
}

// Request is what a client sends. Its numbers must be json.Number.
type Request struct {
	Query         string         `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     map[string]any `json:"variables"`
	Extensions    map[string]any `json:"extensions"`
}

// New returns an Engine for a library. Without a server, the service is zero.
func New(library *library.Library, service projects.Service) *Engine {
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: &resolver.Resolver{}})
	exec := executor.New(schema)
	exec.SetRecoverFunc(recovered)
	return &Engine{library, service, schema.Schema(), exec}
}

// Execute answers a request for a caller who may see the text of internal errors.
func (e *Engine) Execute(ctx context.Context, request Request) (response *Response) {
	defer func() { response.logPanic(ctx) }()
	op, errs := e.prepare(ctx, request, e.ticket(ctx, admit.Import))
	if errs != nil {
		return refusal(errs...)
	}
	if op.Operation.Operation == ast.Subscription {
		return refusal(needsStream())
	}
	return e.run(ctx, op)
}

func (e *Engine) ticket(ctx context.Context, lane admit.Lane) *admit.Ticket {
	return e.library.Queue().Ticket(lane, accounts.CallerName(ctx))
}

// prepare parses, validates and prices a request.
func (e *Engine) prepare(ctx context.Context, request Request, upload *admit.Ticket) (_ *operation, errs gqlerror.List) {
	defer func() {
		if cause := recover(); cause != nil {
			errs = gqlerror.List{gqlerror.Wrap(recovered(ctx, cause))}
		}
	}()
	if err := limits.CheckShape(request.Query); err != nil {
		return nil, gqlerror.List{err}
	}
	parsed, errs := e.executor.CreateOperationContext(graphql.StartOperationTrace(ctx),
		&graphql.RawParams{Query: request.Query, OperationName: request.OperationName, Variables: request.Variables})
	if errs != nil {
		rewordValues(e.schema, request, errs)
		return nil, errs
	}
	price, err := limits.CheckCost(parsed.Operation, parsed.Variables)
	if err != nil {
		return nil, gqlerror.List{gqlerror.WrapIfUnwrapped(err)}
	}
	parsed.DisableIntrospection = false
	return &operation{parsed, price, upload}, nil
}

// run answers a query or a mutation, and then gives back its shares of the memory budget.
func (e *Engine) run(caller context.Context, op *operation) *Response {
	ctx, stop := context.WithCancelCause(caller)
	defer stop(nil)
	defer op.upload.Release()
	if sent, _ := fileSizes(op.OperationContext); sent == 0 {
		op.upload.Release()
	} else if err := op.upload.Reserve(ctx, int64(sent)*jobs.BytesPerUploadByte); err != nil {
		return stopped(err)
	}
	next, inner, release := e.dispatch(ctx, op, &meter{stop: stop})
	defer release()
	result := next(inner)
	if cause := cmp.Or(caller.Err(), context.Cause(ctx)); cause != nil {
		return stopped(cause)
	}
	return newResponse(result.Data, result.Errors)
}

// dispatch begins an operation, which waits for its share of the memory budget when it loads a crawl.
func (e *Engine) dispatch(ctx context.Context, op *operation, m *meter) (
	next graphql.ResponseHandler, inner context.Context, release func(),
) {
	ticket := e.ticket(ctx, op.lane())
	reserve := func(s *snapshot.Snapshot) error { return ticket.Reserve(ctx, op.memory(s.Crawl.Totals)) }
	op.ResolverMiddleware = m.resolve
	next, inner = e.executor.DispatchOperation(model.WithCatalog(ctx, e.library, e.service, reserve), op.OperationContext)
	return next, inner, ticket.Release
}

func stopped(cause error) *Response {
	return newResponse([]byte("null"), gqlerror.List{whyStopped(cause)})
}

func whyStopped(cause error) *gqlerror.Error {
	if errors.Is(cause, context.DeadlineExceeded) {
		return limits.Exceeded("time", "the query ran over the time limit; ask for less, or try again")
	}
	return gqlerror.WrapIfUnwrapped(cause)
}

// meter stops an operation that outgrows its price, since a list without `first` may be longer than was
// assumed, or that fails on row after row.
type meter struct {
	fields, failures atomic.Int64
	stop             context.CancelCauseFunc
}

func (m *meter) resolve(ctx context.Context, next graphql.Resolver) (any, error) {
	if m.fields.Add(1) == limits.MaxCost+1 {
		m.stop(limits.Exceeded("cost", "the answer is over the cost limit of %d fields; "+
			"lower `first`, nest fewer lists or ask for fewer fields", limits.MaxCost))
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	value, err := safely(ctx, next)
	if err == nil {
		return respell(ctx, value), nil
	}
	err = respellError(ctx, classify(err))
	if m.failures.Add(1) > maxErrors {
		m.stop(graphql.ErrorOnPath(ctx, err))
	}
	return nil, err
}

// safely turns a panic into an error, so that it counts as a failure like any other.
func safely(ctx context.Context, resolve graphql.Resolver) (value any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = recovered(ctx, cause)
		}
	}()
	return guarded(ctx, resolve)
}
