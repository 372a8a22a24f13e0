package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

//go:generate go run ./checksdoc ../../../docs/reference/checks.md

// Audit runs all the checks on a crawl, with those settings over its site's. Callers with the same snapshot and settings
// share one report.
func Audit(ctx context.Context, s *snapshot.Snapshot, settings Settings) (*Report, error) {
	settings, err := settings.Over(ctx, s.Site())
	if err != nil {
		return nil, err
	}
	checks, err := settings.Catalogue()
	if err != nil {
		return nil, err
	}
	params, _ := json.Marshal(settings) // it holds only numbers, flags and text
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[*Report]{
		Name: "report", Params: fmt.Sprint(s.Model(), string(params)),
		Size: func(r *Report) int64 { return 400 * int64(len(r.Findings)) },
		Build: func(ctx context.Context) (*Report, error) {
			results, err := Run(ctx, s, checks)
			return NewReport(s, results), err
		},
	})
}

// Run returns what those checks find in a crawl, by severity and then by name. The findings are an artifact that
// depends on the checks' limits, so a change to severities or to ignored URLs doesn't run them again.
func Run(ctx context.Context, s *snapshot.Snapshot, checks []*Check) ([]Result, error) {
	found, err := runPacked(ctx, s, checks)
	if err != nil {
		return nil, err
	}
	return lo.Map(inOrder(checks), func(check *Check, _ int) Result { return found.unpack(s, check) }), nil
}

func inOrder(checks []*Check) []*Check {
	return slices.SortedFunc(slices.Values(checks), func(a, b *Check) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), strings.Compare(a.Name, b.Name))
	})
}

func runPacked(ctx context.Context, s *snapshot.Snapshot, checks []*Check) (packedResults, error) {
	on, params := slices.DeleteFunc(slices.Clone(checks), func(c *Check) bool { return c.Off }), s.Model().String()
	for _, check := range on {
		params += fmt.Sprint(" ", check.Name, "=", check.Limit)
	}
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[packedResults]{
		Name: "audit", Params: params, Cost: s.Bytes(1000), Size: packedResults.size,
		Build: func(ctx context.Context) (packedResults, error) { return runChecks(ctx, s, on) },
		Write: artifact.WriteGob[packedResults], Read: artifact.ReadGob[packedResults],
	})
}

// packedResults is what checks found, by their names and without pointers.
type packedResults map[string]packedResult

type packedResult struct {
	Findings   []packedFinding
	Texts      []string
	Limitation string
}

type packedFinding struct {
	Page           site.PageID
	Target, Detail int32 // places in Texts
}

func pack(passes []*pass) packedResults {
	packed := packedResults{}
	for _, p := range passes {
		packed[p.check.Name] = packedResult{p.findings, p.texts.all, p.limitation}
	}
	return packed
}

// unpack returns a check's result, without the findings that its settings ignore.
func (p packedResults) unpack(s *snapshot.Snapshot, check *Check) Result {
	if check.Off {
		return Result{Check: check, Findings: []Finding{}, Limitation: "the settings switch it off"}
	}
	packed := p[check.Name]
	findings := make([]Finding, len(packed.Findings))
	for i, f := range packed.Findings {
		findings[i] = Finding{Check: check, Page: s.At(f.Page), Target: packed.Texts[f.Target], Detail: packed.Texts[f.Detail]}
	}
	return Result{Check: check, Findings: dropIgnored(s, check, findings), Limitation: packed.Limitation}
}

func (p packedResults) size() (bytes int64) {
	for _, result := range p {
		bytes += 12 * int64(len(result.Findings))
		for _, text := range result.Texts {
			bytes += 16 + int64(len(text))
		}
	}
	return bytes
}
