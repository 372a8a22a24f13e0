package model

import (
	"context"

	"sitegraph/internal/analysis"
	"sitegraph/internal/audit"
	"sitegraph/internal/site"
)

var findingFields = getters(audit.FindingFields)

// Finding is a fault of the site.
type Finding struct {
	Row
	Page    *Page
	finding audit.Finding
}

// FindingEdge is a finding with its cursor.
type FindingEdge = Edge[*Finding]

// FindingConnection is a part of a list of findings.
type FindingConnection struct {
	*Connection[*Finding]
	Hindrances []Hindrance
}

// Hindrance says why a check could not run.
type Hindrance struct{ Check, Reason string }

func newFinding(g *group[*site.Page], finding audit.Finding) *Finding {
	f := &Finding{Page: newPage(g, finding.Page), finding: finding}
	f.source = f
	return f
}

func (f *Finding) value(_ context.Context, field string) (any, error) {
	return findingFields[field](f.finding), nil
}

func connectFindings(ctx context.Context, s *analysis.Snapshot, w window, results []audit.Result) (
	*FindingConnection, error,
) {
	connection, err := connect(ctx, newGroup[*site.Page](s), nil, w, audit.Findings(results), newFinding)
	findings := &FindingConnection{Connection: connection}
	for _, result := range results {
		if result.Hindrance != "" {
			findings.Hindrances = append(findings.Hindrances, Hindrance{result.Check.Name, result.Hindrance})
		}
	}
	return findings, err
}

// chosenChecks returns the checks with those severities and names, or all of them.
func chosenChecks(names []string) ([]*audit.Check, error) {
	if len(names) == 0 {
		return audit.Checks, nil
	}
	gate, err := audit.ParseGate(names)
	return gate.Among(audit.Checks), err
}
