package cli

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sitegraph/internal/service/question"
	"sitegraph/internal/snapshot"
)

// questionCommand is the command of a question. Most are used as newQuestionCommand makes them; one that has a
// report of its own for people replaces show.
type questionCommand struct {
	*cobra.Command
	out    *list
	call   question.Call
	params question.Params

	load func(ctx context.Context) (*snapshot.Snapshot, error)
	show func(ctx context.Context) error
}

// asking returns the constructor of a question's command.
func asking(entry *question.Entry) func(*app) *cobra.Command {
	return func(a *app) *cobra.Command { return newQuestionCommand(a, entry.Begin()).Command }
}

func newQuestionCommand(a *app, call question.Call) *questionCommand {
	entry := call.Entry()
	c := &questionCommand{call: call, params: call.Parameters(), load: a.snap}
	c.show = c.printTable
	c.Command = &cobra.Command{
		Use: strings.TrimSpace(entry.Name + " " + entry.Usage), Short: entry.Summary, Long: entry.Description,
		Example: entry.Example, RunE: c.run,
		Args: func(cmd *cobra.Command, args []string) error { return setArguments(cmd, c.params, args) },
	}
	c.out = a.listFor(c.Command, call.Request(), c.params, entry.Fields)
	if entry.Ranked {
		a.addModelFlag(c.Command)
	}
	return c
}

// IsQuestion reports whether args start with a command that only asks about a stored crawl.
func IsQuestion(args []string) bool {
	return len(args) > 0 && slices.ContainsFunc(question.All(), func(q *question.Entry) bool { return q.Name == args[0] })
}

func (c *questionCommand) run(cmd *cobra.Command, _ []string) (err error) {
	if err := c.call.Check(); err != nil {
		return err
	}
	if c.out.Crawl, err = c.load(cmd.Context()); err != nil {
		return err
	}
	return c.show(cmd.Context())
}

func (c *questionCommand) printTable(ctx context.Context) error {
	table, err := c.call.Table(ctx)
	if err != nil {
		return err
	}
	return c.out.print(ctx, table)
}

// reportWhen has a command print a report in place of its table, if the output is for people and wanted says so.
func reportWhen[P, A any](c *questionCommand, call *question.TypedCall[P, A], wanted func() bool,
	report func(ctx context.Context, answer A) error,
) {
	c.show = func(ctx context.Context) error {
		if !c.out.Aligned || !wanted() {
			return c.printTable(ctx)
		}
		answer, err := call.Answer(ctx)
		if err != nil {
			return err
		}
		return report(ctx, answer)
	}
}

// setArguments gives a command's arguments to the parameter that takes them, if there is one.
func setArguments(cmd *cobra.Command, params question.Params, args []string) error {
	i := slices.IndexFunc(params, func(p *question.Param) bool { return p.Arg != "" })
	if i < 0 {
		return needs()(cmd, args)
	}
	param := params[i]
	if !param.Repeated && (!param.Optional || len(args) > 0) {
		if err := needs(param.Arg)(cmd, args); err != nil {
			return err
		}
	}
	for _, arg := range args {
		if err := param.Set(arg); err != nil {
			return fmt.Errorf("%s can't take that argument: %w", cmd.Name(), err)
		}
	}
	return nil
}

// placeholders turns the braces of a parameter's help into the back quotes that pflag looks for.
var placeholders = strings.NewReplacer("{", "`", "}", "`")

// addParamFlags adds a flag for each parameter that has one. It calls check after any of them is set.
func addParamFlags(cmd *cobra.Command, params question.Params, check func() error) {
	for _, param := range params {
		if param.Flag == "" {
			continue
		}
		usage := placeholders.Replace(param.Help)
		if param.Choices != nil {
			usage += ": " + strings.Join(param.Choices, ", ")
		}
		flag := cmd.Flags().VarPF(paramFlag{param, check}, param.Flag, "", usage)
		if param.Type.Kind() == reflect.Bool {
			flag.NoOptDefVal = "true"
		}
	}
}

// paramFlag is a parameter as a pflag.Value.
type paramFlag struct {
	param *question.Param
	check func() error
}

func (f paramFlag) Set(text string) error { return cmp.Or(f.param.Set(text), f.check()) }

func (f paramFlag) Type() string {
	if f.param.Type.Kind() == reflect.Bool {
		return "bool"
	}
	return "value"
}

// String gives the default that the help shows, which for a choice is none.
func (f paramFlag) String() string {
	if f.param.Choices != nil {
		return ""
	}
	return f.param.Default
}
