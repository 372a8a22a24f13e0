package audit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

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
	on, params := slices.DeleteFunc(slices.Clone(checks), func(c *Check) bool { return c.Off }), s.Model().String()
	for _, check := range on {
		params += fmt.Sprint(" ", check.Name, "=", check.Limit)
	}
	found, err := artifact.Get(ctx, s.Artifacts(), artifact.Spec[*packedResults]{
		Name: "audit", Params: params, Cost: s.Bytes(1500), Size: (*packedResults).size,
		Build: func(ctx context.Context) (*packedResults, error) { return runChecks(ctx, s, on) },
		Write: artifact.WriteGob[*packedResults], Read: artifact.ReadGob[*packedResults],
	})
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(checks))
	for i, check := range checks {
		if results[i] = found.unpack(s, check); check.Off {
			results[i].Limitation = "the settings switch it off"
		}
	}
	slices.SortFunc(results, func(a, b Result) int {
		return cmp.Or(cmp.Compare(a.Check.Severity, b.Check.Severity), strings.Compare(a.Check.Name, b.Check.Name))
	})
	return results, nil
}

// packedResults is what checks found, without pointers. Each text is held once, since a fault in a template gives
// the same target and evidence on every page.
type packedResults struct {
	ByCheck map[string]packedResult
	Texts   []string
}

type packedResult struct {
	Findings   []packedFinding
	Limitation string
}

type packedFinding struct {
	Page           site.PageID
	Target, Detail int32 // places in Texts
}

func pack(passes []*pass) *packedResults {
	packed, places := &packedResults{ByCheck: map[string]packedResult{}}, map[string]int32{}
	place := func(text string) int32 {
		at, known := places[text]
		if !known {
			at = int32(len(places))
			places[text], packed.Texts = at, append(packed.Texts, strings.Clone(text))
		}
		return at
	}
	for _, p := range passes {
		result := p.finish()
		findings := make([]packedFinding, len(result.Findings))
		for i, f := range result.Findings {
			findings[i] = packedFinding{f.Page.ID, place(f.Target), place(f.Detail)}
		}
		packed.ByCheck[result.Check.Name] = packedResult{findings, result.Limitation}
	}
	return packed
}

// unpack returns a check's result, without the findings that its settings ignore.
func (p *packedResults) unpack(s *snapshot.Snapshot, check *Check) Result {
	packed := p.ByCheck[check.Name]
	findings := make([]Finding, len(packed.Findings))
	for i, f := range packed.Findings {
		findings[i] = Finding{Check: check, Page: s.At(f.Page), Target: p.Texts[f.Target], Detail: p.Texts[f.Detail]}
	}
	return Result{Check: check, Findings: dropIgnored(s, check, findings), Limitation: packed.Limitation}
}

func (p *packedResults) size() (bytes int64) {
	for _, text := range p.Texts {
		bytes += 16 + int64(len(text))
	}
	for _, result := range p.ByCheck {
		bytes += 12 * int64(len(result.Findings))
	}
	return bytes
}
