package audit

import (
	"context"
	"encoding/json"
	"fmt"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
)

// A digest is what an overview shows of one check's result.
type digest struct {
	Count, PageCount int
	Weight           float64
	Limitation       string

	// These are of its first finding.
	Page           site.PageID
	Target, Detail string
}

// Overview returns the report of Audit with no groups, and with only the first finding of each issue. A large site has
// millions of findings, and an overview that was made before needs none of the others.
func Overview(ctx context.Context, s *snapshot.Snapshot, settings Settings) (*Report, error) {
	settings, err := settings.Over(ctx, s.Site())
	if err != nil {
		return nil, err
	}
	checks, err := settings.Catalogue()
	if err != nil {
		return nil, err
	}
	checks = inOrder(checks)
	params, _ := json.Marshal(settings) // it holds only numbers, flags and text
	digests, err := artifact.Get(ctx, s.Artifacts(), artifact.Spec[[]digest]{
		Name: "overview of the audit", Params: fmt.Sprint(s.Model(), string(params)),
		Size:  func(digests []digest) int64 { return 200 * int64(len(digests)) },
		Build: func(ctx context.Context) ([]digest, error) { return digestAll(ctx, s, checks) },
		Write: artifact.WriteGob[[]digest], Read: artifact.ReadGob[[]digest],
	})
	if err != nil {
		return nil, err
	}
	results, count := make([]Result, len(checks)), 0
	for i, d := range digests {
		results[i], count = Result{Check: checks[i], Limitation: d.Limitation}, count+d.Count
		if d.Count > 0 {
			results[i].Findings = []Finding{{Check: checks[i], Page: s.At(d.Page), Target: d.Target, Detail: d.Detail}}
		}
	}
	r := assemble(scale{}, results, func(i int) *Issue {
		return &Issue{Group: Group{checks[i], results[i].Findings, digests[i].PageCount, digests[i].Weight}, Limitation: digests[i].Limitation}
	})
	r.Count = count
	return r, nil
}

// digestAll holds one check's findings at a time.
func digestAll(ctx context.Context, s *snapshot.Snapshot, checks []*Check) ([]digest, error) {
	found, err := runPacked(ctx, s, checks)
	if err != nil {
		return nil, err
	}
	digests, scale := make([]digest, len(checks)), newScale(s)
	for i, check := range checks {
		result := found.unpack(s, check)
		if digests[i].Limitation = result.Limitation; len(result.Findings) > 0 {
			whole, first := scale.group(result.Findings), scale.example(result.Findings)
			digests[i] = digest{len(result.Findings), whole.PageCount, whole.Weight, result.Limitation, first.Page.ID, first.Target, first.Detail}
		}
	}
	return digests, nil
}
