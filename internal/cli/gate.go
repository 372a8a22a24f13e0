package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/base/english"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// gateExamples is how many findings are shown for each check that trips a gate.
const gateExamples = 5

// errTripped makes a command exit with exitTripped.
var errTripped = errors.New("--fail-on tripped")

// gateFlag is --fail-on, with the checks as the config file has them.
type gateFlag struct {
	lists     []string
	settings  audit.Settings
	catalogue []*audit.Check
	audit.Gate
}

// add adds the flag. findings is the word that its help uses for what trips the gate.
func (g *gateFlag) add(flags *pflag.FlagSet, findings string) {
	flags.StringArrayVar(&g.lists, "fail-on", nil, "exit with 3 on "+findings+" of the checks in `LIST`, or of its severities or worse")
}

// addWithConfig is for a command whose --config serves only its checks. It sets the command's PreRunE.
func (g *gateFlag) addWithConfig(cmd *cobra.Command, findings string) {
	g.add(cmd.Flags(), findings)
	readSettings := auditConfigFlag(cmd)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		settings, err := readSettings()
		return cmp.Or(err, g.read(settings))
	}
}

func (g *gateFlag) read(settings audit.Settings) (err error) {
	if g.Gate, err = audit.ParseGate(g.lists); err != nil {
		return site.Errorf(site.Invalid, "--fail-on: %v", err)
	}
	g.settings = settings
	g.catalogue, err = settings.Catalogue()
	return err
}

// addSaved puts the config file's settings over those that a crawl's site has saved.
func (g *gateFlag) addSaved(ctx context.Context, s *snapshot.Snapshot) (err error) {
	if g.settings, err = g.settings.OverFor(ctx, s.Site(), g.Gate); err != nil {
		return err
	}
	g.catalogue, err = g.settings.Catalogue()
	return err
}

func (g *gateFlag) checks() []*audit.Check { return g.Among(g.catalogue) }

// enforce prints the checks that could not run and the findings that trip the gate to standard error, and returns the
// command's error.
func (a *app) enforce(verdict audit.Verdict, noun string) error {
	for _, limitation := range audit.Limitations(verdict.Unsure) {
		a.warn("%s.", question.DescribeLimitation(limitation))
	}
	return a.enforceVerdict(verdict, noun)
}

func (a *app) enforceVerdict(verdict audit.Verdict, noun string) error {
	var tripped, failed []string
	for _, result := range verdict.Tripped {
		a.warnOfFindings(result, noun)
		tripped = append(tripped, result.Check.Name)
	}
	for _, limitation := range audit.Limitations(verdict.Failed) {
		failed = append(failed, question.DescribeLimitation(limitation))
	}
	if s := verdict.Incomplete; s != nil && len(failed)+len(tripped) == 0 {
		failed = append(failed, fmt.Sprintf("there may be %ss that could not be seen, since crawl %d is incomplete (%s)",
			noun, s.Crawl.ID, s.Completeness.Why()))
	}
	switch {
	case len(tripped) > 0:
		return fmt.Errorf("%w: %s", errTripped, strings.Join(append([]string{strings.Join(tripped, ", ")}, failed...), "; "))
	case len(failed) > 0:
		return site.Errorf(site.Conflict, "--fail-on: %s", strings.Join(failed, "; "))
	}
	return nil
}

func (a *app) warnOfFindings(result audit.Result, noun string) {
	a.warn("%s (%s): %s", result.Check.Name, result.Check.Severity, english.Count(len(result.Findings), noun))
	for _, finding := range first(result.Findings, gateExamples) {
		a.warn("  %s  %s", finding.Page.URL(), finding.Detail)
	}
	if more := len(result.Findings) - gateExamples; more > 0 {
		a.warn("  and %s more", english.Number(more))
	}
	if result.Limitation != "" {
		a.warn("  This is not the whole picture, since %s.", result.Limitation)
	}
}

// gateCrawl applies a gate to a stored crawl.
func (a *app) gateCrawl(ctx context.Context, gate *gateFlag, id string) error {
	if gate.IsZero() {
		return nil
	}
	s, err := a.openCrawl(ctx, id)
	if err != nil {
		return err
	}
	if err := gate.addSaved(ctx, s); err != nil {
		return err
	}
	results, err := audit.Run(ctx, s, gate.checks())
	if err != nil {
		return err
	}
	return a.enforce(gate.Judge(results, s), "finding")
}
