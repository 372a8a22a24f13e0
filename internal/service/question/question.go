// Package question declares each question that can be asked about a crawl. One entry gives a question its command,
// its flags and help, its CSV download, its tool for assistants and its price in GraphQL. All of those run
// the entry's own function.
//
// To add a question, write its parameters as a struct (see [Param]) and register a [Question] in a file of this package.
package question

import (
	"context"
	"reflect"
	"slices"
	"strings"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

//go:generate go run ./fieldsdoc ../../../docs/reference/fields.md

// Entry describes a question, apart from the types of its parameters and its answer.
type Entry struct {
	Name                          string
	Usage                         string // the command's arguments, such as "[URL]"
	Summary, Description, Example string
	ForAssistants                 string            // stands in for a Description that speaks of files or the terminal
	Help                          map[string]string // by a parameter's name, for help that a struct tag can't hold

	Fields site.Fields[any] // of its rows; nil if the parameters choose the kind of rows
	Ranked bool             // its answer depends on the rank model
	Single bool             // it has one row, and so takes no shared parameter
	// Chooses names what --where and --segment choose, such as "pages" or "targets"; "" if it takes neither.
	Chooses string

	GraphQL []string // the fields of the schema that ask it, such as "Crawl.pages"
	Cost    Cost

	// Begin returns a new Call, with each parameter at its default.
	Begin func() Call
}

// Question is an entry with parameters of type P and an answer of type A.
type Question[P, A any] struct {
	Entry
	Defaults P

	// Check refuses wrong parameters before a crawl is loaded. It may be nil.
	Check func(r *Request, p P) error
	// ExtraCost is added to Cost for parameters that mean more work. It may be nil.
	ExtraCost func(r *Request, p P) float64
	// Other gives the ID of a second crawl, whose segments and extracted values a rule may name too. It may be nil.
	Other func(p P) string
	// Run works out the answer.
	Run func(ctx context.Context, r *Request, p P) (A, error)
	// Table lays the answer out as rows, for a command or a download.
	Table func(r *Request, p P, answer A) (Table, error)
}

var registry []*Entry

func register[P, A any](q *Question[P, A]) *Question[P, A] {
	q.Begin = func() Call { return q.New() }
	registry = append(registry, &q.Entry)
	return q
}

// All lists the questions by name.
func All() []*Entry {
	return slices.SortedFunc(slices.Values(registry), func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) })
}

// Find returns the question with that name.
func Find(name string) (*Entry, error) {
	var names []string
	for _, entry := range All() {
		if entry.Name == name {
			return entry, nil
		}
		names = append(names, entry.Name)
	}
	return nil, site.Errorf(site.NotFound, "there is no question %q; use one of %s", name, strings.Join(names, ", "))
}

// Shared holds the parameters that every list takes.
type Shared struct {
	Sort  query.Order `flag:"sort" help:"sort by {FIELD}; -FIELD descends"`
	Limit *int        `flag:"limit" min:"0" help:"at most {N} rows, or 0 for all (a table shows 25 unless given)"`
}

// Request is what a question needs besides its own parameters. The command, download or resolver fills it in.
type Request struct {
	Shared
	Selection query.Selection // only for a question that chooses
	Rules     query.Rules     // the selection's rules, set before Run
	Chosen    query.Pattern   // the pages of Crawl that meet them; nil for all

	Crawl *snapshot.Snapshot
	Open  func(ctx context.Context, id string) (*snapshot.Snapshot, error) // opens another crawl that the caller may see

	// The rest is set only on the command line.
	Local   bool                        // the caller is at this machine, so a server's bounds on work don't hold
	Aligned bool                        // the rows go into a table for people, not into a file
	Wide    bool                        // that table has space for the columns of lesser interest
	Command func(command string) string // writes a command for the user to run on the same crawl
	Warn    func(format string, args ...any)
}

// spell writes the name of a parameter as the caller knows it.
func (r *Request) spell(name, flag string) string {
	if r.Local {
		return "--" + flag
	}
	return name
}

// optionalPage returns the page that a parameter names, or nil if it is empty.
func (r *Request) optionalPage(url string) (*site.Page, error) {
	if url == "" {
		return nil, nil
	}
	return r.Crawl.Page(url)
}

// Call is one use of a question, for callers that serve all questions alike.
type Call interface {
	Entry() *Entry
	Request() *Request
	// Parameters lists the question's own parameters and the shared ones, bound to this call.
	Parameters() Params
	// Decode sets parameters from decoded JSON, such as the arguments of a GraphQL field.
	Decode(arguments map[string]any) error
	Check() error
	Cost() Cost
	// Table answers the question as rows.
	Table(ctx context.Context) (Table, error)
}

// TypedCall is a Call whose parameters and answer can be used as Go values.
type TypedCall[P, A any] struct {
	Params P

	question *Question[P, A]
	request  Request
}

// New returns a call with each parameter at its default.
func (q *Question[P, A]) New() *TypedCall[P, A] {
	return &TypedCall[P, A]{Params: q.Defaults, question: q, request: Request{
		Command: func(command string) string { return "sitegraph " + command },
		Warn:    func(string, ...any) {},
	}}
}

// Entry implements Call.
func (c *TypedCall[P, A]) Entry() *Entry { return &c.question.Entry }

// Request implements Call.
func (c *TypedCall[P, A]) Request() *Request { return &c.request }

// Parameters implements Call.
func (c *TypedCall[P, A]) Parameters() Params {
	params := ParamsOf(&c.Params)
	if c.question.Chooses != "" {
		for _, param := range ParamsOf(&c.request.Selection) {
			param.Help = strings.Replace(param.Help, "pages", c.question.Chooses, 1)
			params = append(params, param)
		}
	}
	if !c.question.Single {
		params = append(params, ParamsOf(&c.request.Shared)...)
	}
	for _, param := range params {
		if help, ok := c.question.Help[param.Name]; ok {
			param.Help = help
		}
	}
	return params
}

// Decode implements Call.
func (c *TypedCall[P, A]) Decode(arguments map[string]any) error {
	for name, value := range arguments {
		var target any = &c.Params
		if _, shared := fieldNamed(reflect.TypeFor[Shared](), name); shared {
			target = &c.request.Shared
		} else if _, selects := fieldNamed(reflect.TypeFor[query.Selection](), name); selects && c.question.Chooses != "" {
			target = &c.request.Selection
		}
		if err := Decode(map[string]any{name: value}, target); err != nil {
			return err
		}
	}
	return nil
}

// Check implements Call.
func (c *TypedCall[P, A]) Check() error {
	if err := c.request.Selection.Check(); err != nil || c.question.Check == nil {
		return err
	}
	return c.question.Check(&c.request, c.Params)
}

// Cost implements Call.
func (c *TypedCall[P, A]) Cost() Cost {
	cost := c.question.Cost
	cost.Units += SelectionCost(c.request.Selection)
	if c.question.ExtraCost != nil {
		cost.Units += c.question.ExtraCost(&c.request, c.Params)
	}
	return cost
}

// Answer runs the question on the request's crawl.
func (c *TypedCall[P, A]) Answer(ctx context.Context) (answer A, err error) {
	if err := c.choose(ctx); err != nil {
		return answer, err
	}
	return c.question.Run(ctx, &c.request, c.Params)
}

// choose fills in the request's Rules and Chosen.
func (c *TypedCall[P, A]) choose(ctx context.Context) (err error) {
	r, crawls := &c.request, []*snapshot.Snapshot{c.request.Crawl}
	if r.Selection.IsZero() {
		return nil
	}
	if c.question.Other != nil {
		other, err := r.Open(ctx, c.question.Other(c.Params))
		if err != nil {
			return err
		}
		crawls = append(crawls, other)
	}
	if r.Rules, err = r.Selection.Rules(ctx, crawls...); err != nil {
		return err
	}
	r.Chosen, err = r.Rules.Choose(ctx, r.Crawl)
	return err
}

// Table implements Call.
func (c *TypedCall[P, A]) Table(ctx context.Context) (Table, error) {
	answer, err := c.Answer(ctx)
	if err != nil {
		return Table{}, err
	}
	return c.Tabulate(answer)
}

// Tabulate lays out an answer that the caller has already.
func (c *TypedCall[P, A]) Tabulate(answer A) (Table, error) {
	table, err := c.question.Table(&c.request, c.Params, answer)
	if err != nil {
		return Table{}, err
	}
	if c.request.Chosen != nil && c.question.Chooses == "pages" {
		table.Empty = "None of the chosen pages is in this list."
	}
	if c.request.Chosen != nil && table.Rows.Total == 0 && !slices.ContainsFunc(c.request.Crawl.ByURL(), c.request.Chosen) {
		table.Empty = "No page of the crawl meets the rule."
	}
	if table.Home == "" {
		table.Home = c.request.Crawl.Home()
	}
	return table, CheckOrder(table.Rows.Fields, &c.request.Sort)
}
