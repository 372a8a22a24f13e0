package assistant

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sitegraph/internal/files/tablewrite"
	"sitegraph/internal/service/access"
	"sitegraph/internal/site"
)

// tool is a tool's declaration, and the function that answers it.
type tool struct {
	*mcp.Tool
	run runner
}

type runner func(ctx context.Context, s *session, arguments json.RawMessage) (*answer, error)

// newTool declares a tool that only reads.
func newTool(name, description string, input *jsonschema.Schema, run runner) tool {
	return tool{&mcp.Tool{
		Name: name, Description: description, InputSchema: input, OutputSchema: answerSchema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}, run}
}

// call runs the tool. A failure is a result and not an error of the protocol, so that the model reads it and can try again.
func (t tool) call(ctx context.Context, s *session, arguments json.RawMessage) *mcp.CallToolResult {
	if !s.local {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeLimit)
		defer cancel()
	}
	found, err := t.answer(ctx, s, arguments)
	if err != nil {
		return &mcp.CallToolResult{IsError: true, Content: text(t.respell(t.explain(ctx, s, err)))}
	}
	for i, warning := range found.Warnings {
		found.Warnings[i] = t.respell(warning)
	}
	encoded := found.encode()
	return &mcp.CallToolResult{StructuredContent: json.RawMessage(encoded), Content: text(encoded)}
}

func (t tool) answer(ctx context.Context, s *session, arguments json.RawMessage) (_ *answer, err error) {
	defer func() { // The SDK calls a tool on a goroutine of its own, where a panic would end the whole server.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	if err := s.begin(ctx); err != nil {
		return nil, err
	}
	defer s.end()
	if len(arguments) == 0 {
		arguments = json.RawMessage("{}")
	}
	return t.run(ctx, s, arguments)
}

// explain returns what the caller may know of an error. On a server, the text of an internal one goes to the log alone.
func (t tool) explain(ctx context.Context, s *session, err error) string {
	if public, ok := errors.AsType[*site.Error](err); ok {
		return public.Error()
	}
	if denied, ok := errors.AsType[access.Denied](err); ok {
		return denied.Error()
	}
	switch {
	case s.local:
		return err.Error()
	case ctx.Err() != nil:
		return fmt.Sprintf("there was no answer within %v; an index that it needs is still being built, so ask again later", timeLimit)
	}
	slog.Error("a tool failed", "tool", t.Name, "error", err)
	return "the tool failed; the cause is in the server's log"
}

func text(content string) []mcp.Content {
	return []mcp.Content{&mcp.TextContent{Text: tablewrite.CleanJSON(content)}}
}
