package assistant

import (
	"context"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/files/tableread"
	"sitegraph/internal/service/access"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

var decisionSchema = &jsonschema.Schema{
	Type: "object", Required: []string{"tasks"},
	Properties: map[string]*jsonschema.Schema{
		"crawl": {Type: "string", Description: "a crawl of the site; the newest unless given"},
		"tasks": {
			Type: "array", Description: "the links; rows of suggest, plan and mends can be given as they are",
			Items: &jsonschema.Schema{Type: "object", Required: []string{"from", "to"}, Properties: map[string]*jsonschema.Schema{
				"from":    {Type: "string", Description: "the page that gets the link"},
				"to":      {Type: "string", Description: "the page to link"},
				"anchor":  {Types: []string{"string", "null"}, Description: "the words to link"},
				"context": {Types: []string{"string", "null"}, Description: "the passage that has those words, or a new sentence with them"},
			}},
		},
	},
}

func taskTools() []tool {
	return []tool{
		decisionTool("addTasks", false, "Accept links as the site's tasks, which the user can then put on the site. "+
			"This changes no page. A pair of pages has one task, and the later word stands. If a row is wrong, nothing is stored."),
		decisionTool("rejectTasks", true, "Refuse links, so that suggest and plan don't offer them again. This changes no page."),
	}
}

// decisionTool declares a tool with the name of a GraphQL mutation, whose rule of access it shares.
func decisionTool(name string, reject bool, description string) tool {
	t := newTool(name, description, decisionSchema, func(ctx context.Context, s *session, arguments json.RawMessage) (*answer, error) {
		var sheet json.RawMessage
		var choice crawlChoice
		if err := splitSheet(arguments, &sheet, &choice); err != nil {
			return nil, err
		}
		id := s.crawlID(choice.Crawl)
		if err := access.Check("Mutation."+name, access.Args{"crawl": id}, func() (*access.View, error) { return s.view, nil }); err != nil {
			return nil, err
		}
		return decide(ctx, s, id, sheet, reject)
	})
	t.Annotations = &mcp.ToolAnnotations{DestructiveHint: new(false), IdempotentHint: true, OpenWorldHint: new(false)}
	return t
}

// splitSheet takes the list of links out of the arguments, and reads the rest.
func splitSheet(arguments json.RawMessage, sheet *json.RawMessage, choice *crawlChoice) error {
	var given map[string]json.RawMessage
	var rows []map[string]any
	if json.Unmarshal(arguments, &given) != nil || json.Unmarshal(given["tasks"], &rows) != nil || len(rows) == 0 {
		return site.Errorf(site.Invalid, `tasks must be a list of one or more links, such as [{"from": "/a", "to": "/b"}]`)
	}
	*sheet = given["tasks"]
	delete(given, "tasks")
	rest, err := json.Marshal(given)
	if err != nil {
		return err
	}
	return setArguments(question.ParamsOf(choice), rest)
}

func decide(ctx context.Context, s *session, id *string, sheet json.RawMessage, reject bool) (*answer, error) {
	decisions, err := tasks.ReadSheet(tableread.Bytes("tasks", sheet))
	if err != nil {
		return nil, err
	}
	for i := range decisions {
		decisions[i].Reject = decisions[i].Reject || reject
	}
	crawl, err := s.open(ctx, id, snapshot.DefaultModel)
	if err != nil {
		return nil, err
	}
	outcome, err := tasks.Decide(ctx, crawl, s.opener(snapshot.DefaultModel), decisions)
	if err != nil {
		return nil, err
	}
	table := question.Table{Rows: question.InOrder(savedFields, outcome.Tasks), Notes: outcome.Notes}
	return window{}.answer(ctx, s, crawl, table, nil)
}

var savedFields = site.Through(tasks.Fields.Pick("id", "status", "from", "to", "anchor", "context"),
	func(task site.Task) *tasks.Row { return &tasks.Row{Task: task} })
