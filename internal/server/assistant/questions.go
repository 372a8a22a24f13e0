package assistant

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sitegraph/internal/service/question"
	"sitegraph/internal/snapshot"
)

// crawlChoice stands for the commands' --crawl.
type crawlChoice struct {
	Crawl string `help:"the crawl's ID; the newest unless given"`
}

// modelChoice stands for the commands' --model.
type modelChoice struct {
	Model snapshot.Model `help:"the model of pageRank and score"`
}

// asking is one call of a question, with the arguments that its command takes besides.
type asking struct {
	question.Call
	crawlChoice
	modelChoice
	window
}

func (a *asking) params() question.Params {
	groups := []question.Params{commandParams(a.Call), question.ParamsOf(&a.crawlChoice)}
	if a.Entry().Ranked {
		groups = append(groups, question.ParamsOf(&a.modelChoice))
	}
	return slices.Concat(append(groups, question.ParamsOf(&a.window))...)
}

func questionTools() (all []tool) {
	for _, entry := range question.All() {
		input := inputSchema((&asking{Call: entry.Begin()}).params())
		if limit := input.Properties["limit"]; limit != nil && entry.Help["limit"] == "" {
			limit.Description = fmt.Sprintf("at most N rows, or 0 for all (%d unless given)", defaultRows)
		}
		t := newTool(entry.Name, "", input, func(ctx context.Context, s *session, arguments json.RawMessage) (*answer, error) {
			return (&asking{Call: entry.Begin()}).ask(ctx, s, arguments)
		})
		t.Description = t.respell(describe(entry))
		all = append(all, t)
	}
	return all
}

// describe joins a question's help into one paragraph.
func describe(entry *question.Entry) string {
	return strings.Join(strings.Fields(cmp.Or(entry.ForAssistants, entry.Description, entry.Summary+".")), " ")
}

func (a *asking) ask(ctx context.Context, s *session, arguments json.RawMessage) (_ *answer, err error) {
	if err := setArguments(a.params(), arguments); err != nil {
		return nil, err
	}
	request, warnings := a.Request(), []string{}
	request.Local, request.Open = s.local, s.opener(a.Model)
	request.Warn = func(format string, args ...any) { warnings = append(warnings, fmt.Sprintf(format, args...)) }
	limit := request.Limit
	if rows := *cmp.Or(limit, new(defaultRows)); a.Offset > 0 && rows > 0 {
		request.Limit = new(max(rows, rows+a.Offset)) // suggest works out only as many rows as this says.
	}
	if err := question.Precheck(a.Call); err != nil {
		return nil, err
	}
	if request.Crawl, err = s.open(ctx, s.crawlID(a.Crawl), a.Model); err != nil {
		return nil, err
	}
	table, err := a.Table(ctx)
	if err != nil {
		return nil, err
	}
	table.Notes = append(warnings, table.Notes...)
	return a.answer(ctx, s, request.Crawl, table, limit)
}
