package assistant

import (
	"context"
	"encoding/json"
	"slices"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// catalogueTools list what the questions can be asked about.
func catalogueTools() []tool {
	return []tool{
		listTool("crawls", "List the stored crawls, newest first.", site.CrawlFields,
			func(s *session) ([]site.Crawl, error) { return s.view.Crawls, nil }),
		listTool("checks", "List the checks that issues runs, with why each matters and what to do.", audit.CheckFields,
			func(*session) ([]*audit.Check, error) { return audit.Settings{}.Catalogue() }),
	}
}

// listing holds the arguments of a list that is about no one crawl.
type listing struct {
	question.Shared
	window
}

func (l *listing) params() question.Params {
	return slices.Concat(question.ParamsOf(&l.Shared), question.ParamsOf(&l.window))
}

func listTool[T any](name, description string, fields site.Fields[T], list func(*session) ([]T, error)) tool {
	run := func(ctx context.Context, s *session, arguments json.RawMessage) (*answer, error) {
		var l listing
		if err := setArguments(l.params(), arguments); err != nil {
			return nil, err
		}
		rows, err := list(s)
		if err != nil {
			return nil, err
		}
		if rows, err = query.Sort(slices.Clone(rows), fields, l.Sort); err != nil {
			return nil, err
		}
		return l.answer(ctx, s, nil, question.Table{Rows: question.InOrder(fields, rows)}, l.Limit)
	}
	return newTool(name, description, inputSchema(new(listing).params()), run)
}
