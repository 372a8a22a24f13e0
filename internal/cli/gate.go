package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"sitegraph/internal/audit"
	"sitegraph/internal/site"
	"sitegraph/internal/words"
)

const gateExamples = 5 // findings shown for each check that trips a gate

// errTripped makes a command exit with exitTripped.
var errTripped = errors.New("--fail-on tripped")

// gateFlag is --fail-on.
type gateFlag struct {
	lists []string
	audit.Gate
}

// add is given the word for the findings that trip the gate.
func (g *gateFlag) add(flags *pflag.FlagSet, findings string) {
	flags.StringArrayVar(&g.lists, "fail-on", nil, "exit with 3 on "+findings+" of the severities and checks in `LIST`")
}

func (g *gateFlag) read() (err error) {
	if g.Gate, err = audit.ParseGate(g.lists); err != nil {
		return site.Errorf(site.Invalid, "--fail-on: %v", err)
	}
	return nil
}

// enforce says on standard error what trips the gate, and returns the command's error.
func (a *app) enforce(gate audit.Gate, results []audit.Result, noun string) error {
	verdict := gate.Judge(results)
	for _, result := range verdict.Unsure {
		a.warn("%s.", hindered(result))
	}
	var tripped, failed []string
	for _, result := range verdict.Tripped {
		a.warnOfFindings(result, noun)
		tripped = append(tripped, result.Check.Name)
	}
	for _, result := range verdict.Failed {
		failed = append(failed, hindered(result))
	}
	switch {
	case len(tripped) > 0:
		return fmt.Errorf("%w: %s", errTripped, strings.Join(append([]string{strings.Join(tripped, ", ")}, failed...), "; "))
	case len(failed) > 0:
		return site.Errorf(site.Conflict, "--fail-on: %s", strings.Join(failed, "; "))
	}
	return nil
}

func hindered(result audit.Result) string {
	return fmt.Sprintf("%s could not run, since %s", result.Check.Name, result.Hindrance)
}

func (a *app) warnOfFindings(result audit.Result, noun string) {
	a.warn("%s (%s): %s", result.Check.Name, result.Check.Severity, words.Count(len(result.Findings), noun))
	for _, finding := range first(result.Findings, gateExamples) {
		a.warn("  %s  %s", finding.Page.URL, finding.Detail)
	}
	if more := len(result.Findings) - gateExamples; more > 0 {
		a.warn("  and %s more", words.Number(more))
	}
	if result.Hindrance != "" {
		a.warn("  This is not the whole picture, since %s.", result.Hindrance)
	}
}

// gateCrawl holds a stored crawl against a gate.
func (a *app) gateCrawl(ctx context.Context, gate audit.Gate, id string) error {
	checks := gate.Checks()
	if len(checks) == 0 {
		return nil
	}
	s, err := a.openCrawl(ctx, id)
	if err != nil {
		return err
	}
	results, err := audit.Run(ctx, s, checks)
	if err != nil {
		return err
	}
	return a.enforce(gate, results, "finding")
}
