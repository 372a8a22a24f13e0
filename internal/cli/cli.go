// Package cli is sitegraph's command line. Its commands are thin: they read flags, ask a question, and print.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
)

// commands holds the constructor of each command, in the order of the help. A question that is not listed
// gets its command all the same, after these.
var commands = []func(a *app) *cobra.Command{
	crawlCommand,
	resumeCommand,
	importCommand,
	importLinksCommand,
	summaryCommand,
	prioritiesCommand,
	issuesCommand,
	checksCommand,
	asking(&question.Pages.Entry),
	pageCommand,
	asking(&question.Text.Entry),
	linksCommand,
	asking(&question.Orphans.Entry),
	asking(&question.Deep.Entry),
	asking(&question.Path.Entry),
	asking(&question.Sums.Entry),
	asking(&question.Routes.Entry),
	searchCommand,
	keywordsCommand,
	asking(&question.Suggest.Entry),
	asking(&question.Duplicates.Entry),
	segmentsCommand,
	sectionsCommand,
	asking(&question.Clusters.Entry),
	asking(&question.Gateways.Entry),
	asking(&question.Flow.Entry),
	asking(&question.Leaks.Entry),
	diffCommand,
	newPlanCommand,
	whatifCommand,
	asking(&question.Mends.Entry),
	tasksCommand,
	applyCommand,
	asking(&question.Impact.Entry),
	asking(&question.Content.Entry),
	asking(&question.Anchors.Entry),
	asking(&question.Outline.Entry),
	exportCommand,
	queryCommand,
	serveCommand,
	mcpCommand,
	workerCommand,
	accountsCommand,
	projectsCommand,
	sitesCommand,
	crawlsCommand,
	copyCommand,
	deleteCommand,
	backupCommand,
	restoreCommand,
	versionCommand,
}

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitTripped     = 3
	exitInterrupted = 130
)

func init() { cobra.EnableCommandSorting = false }

// Run runs the command that args name, and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := newApp(stdin, stdout, stderr)
	root := rootCommand(a)
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	cmd, err := root.ExecuteContextC(a.waiting.watch(ctx))
	a.waiting.stop()
	if err != nil && !a.started && site.CodeOf(err) == 0 {
		err = usageError(cmd, err)
	}
	return a.report(ctx, cmp.Or(a.stdout.outcome(err), a.profile.stop(), a.close()))
}

// A second signal within signalEcho of the first is ignored, because timeout(1) sends one to the process and one to its
// group.
const signalEcho = 100 * time.Millisecond

// SignalContext returns a context that the first Ctrl-C or SIGTERM cancels. The second ends the process.
func SignalContext() context.Context {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe becomes a write error, so that the database is closed in order
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		first := time.Now()
		for range signals {
			if time.Since(first) > signalEcho {
				os.Exit(exitInterrupted)
			}
		}
	}()
	return ctx
}

// Commands returns the tree of commands, for making their manual.
func Commands() *cobra.Command { return rootCommand(newApp(nil, io.Discard, io.Discard)) }

func rootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "sitegraph",
		Short: "Find which pages of a site are orphaned, which are buried, and which hold rank",
		Example: `  sitegraph crawl https://shop.example/
  sitegraph orphans
  sitegraph page /teas/sencha`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetVersionTemplate("sitegraph {{.Version}}\n")
	usages := fmt.Sprint(".FlagUsagesWrapped ", a.stdout.width())
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", usages))
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	flags := root.PersistentFlags()
	flags.StringVar(&a.dbFlag, "db", "", "the `DB`: a file or a Neo4j URL ($SITEGRAPH_DB, else "+defaultDB+")")
	flags.StringVar(&a.crawlID, "crawl", "", "the crawl's `ID` (the newest unless given)")
	flags.StringVar(&a.profile.folder, "profile", "", "write CPU and heap profiles into `FOLDER`")
	for _, command := range commands {
		root.AddCommand(refuseModelFlag(command(a)))
	}
	for _, entry := range question.All() {
		if !slices.ContainsFunc(root.Commands(), func(cmd *cobra.Command) bool { return cmd.Name() == entry.Name }) {
			root.AddCommand(asking(entry)(a))
		}
	}
	a.noteStart(root)
	return root
}

type runE = func(cmd *cobra.Command, args []string) error

// noteStart records when the RunE of any command under parent starts. Run uses that to distinguish the command's errors
// from cobra's own, which are all usage errors.
func (a *app) noteStart(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		cmd.RunE = preceded(cmd.RunE, func() error {
			a.started = true
			return a.profile.start()
		})
		a.noteStart(cmd)
	}
}

// preceded returns a RunE that calls prepare, and then run unless that has failed.
func preceded(run runE, prepare func() error) runE {
	return func(cmd *cobra.Command, args []string) error {
		if err := prepare(); err != nil {
			return err
		}
		return run(cmd, args)
	}
}

// typedLogin matches the user name and password of a URL that was typed without its scheme.
var typedLogin = regexp.MustCompile(`"[^\s"/]*:[^\s"/]*@`)

func usageError(cmd *cobra.Command, err error) error {
	message := strings.Join(strings.Fields(flagError(err).Error()), " ")
	message = typedLogin.ReplaceAllString(message, `"`)
	return site.Errorf(site.Invalid, "%s; see: %s --help", message, cmd.CommandPath())
}

// report prints an error, and returns the exit status for it.
func (a *app) report(ctx context.Context, err error) int {
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, context.Canceled) || ctx.Err() != nil: // drivers have their own errors for it
		a.warn("sitegraph: interrupted")
		return exitInterrupted
	}
	a.tell(slog.LevelError, "sitegraph: "+err.Error())
	if errors.Is(err, errTripped) {
		return exitTripped
	}
	if site.CodeOf(err) == site.Invalid {
		return exitUsage
	}
	return exitFailed
}

// needs accepts exactly the arguments that it names.
func needs(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s needs %s", cmd.Name(), names[len(args)])
		}
		if len(args) > len(names) {
			return fmt.Errorf("%s has no use for the argument %q", cmd.Name(), args[len(names)])
		}
		return nil
	}
}
