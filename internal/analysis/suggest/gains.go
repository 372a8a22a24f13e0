package suggest

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"sitegraph/internal/base/progress"
	"sitegraph/internal/base/ties"
	"sitegraph/internal/snapshot/artifact"
)

// solve fills in the exact gains.
func (f *finder) solve(ctx context.Context, rows []*Suggestion) error {
	pairs := sha256.New()
	for _, row := range rows {
		fmt.Fprintln(pairs, row.From.ID, row.To.ID)
	}
	spec := artifact.Spec[[]float64]{
		Name: "gains", Params: fmt.Sprintf("%s %x", f.snap.Model(), pairs.Sum(nil)),
		Size:  func(gains []float64) int64 { return 8 * int64(len(gains)) },
		Build: func(ctx context.Context) ([]float64, error) { return f.exactGains(ctx, rows) },
	}
	if f.snap.IsLarge() && len(rows) > 0 {
		spec.Write, spec.Read = artifact.WriteGob[[]float64], artifact.ReadGob[[]float64]
	}
	gains, err := artifact.Get(ctx, f.snap.Artifacts(), spec)
	if err != nil {
		return err
	}
	for i, gain := range gains {
		rows[i].Gain = gain
	}
	if f.By == Gain {
		ties.LevelBy(rows, func(s *Suggestion) *float64 { return &s.Gain })
		sortBy(rows, func(s *Suggestion) float64 { return s.Gain })
	}
	return nil
}

func (f *finder) exactGains(ctx context.Context, rows []*Suggestion) ([]float64, error) {
	exact, places := make([]float64, len(rows)), map[int][]int{}
	for i, row := range rows {
		places[row.To.Node()] = append(places[row.To.Node()], i)
	}
	step := progress.Begin(ctx, "working out gains", len(rows))
	return exact, inParallel(ctx, slices.Collect(maps.Values(places)), func(places []int) error {
		gains := f.snap.Gains(rows[places[0]].To)
		return inParallel(ctx, places, func(i int) error {
			exact[i] = gains.Exact(rows[i].From.Node())
			step.Add(1)
			return nil
		})
	})
}

// highestGains returns the links to the one target that gain most. A solve is expensive, so it takes the candidates in
// order of an upper bound, and stops once no remaining bound can beat the last one kept.
func (f *finder) highestGains(ctx context.Context, candidates []*Suggestion) (kept []*Suggestion, _ error) {
	const smallestBatch, rounding = 16, 1e-12
	gains := f.snap.Gains(f.Target)
	for _, c := range candidates {
		c.worth = gains.Bound(c.From.Node())
	}
	sortBy(candidates, byWorth)
	for solved := 0; len(candidates) > 0; {
		if len(kept) == f.Limit && candidates[0].worth <= kept[len(kept)-1].Gain*(1+rounding) {
			break
		}
		n := min(len(candidates), max(f.Limit-len(kept), smallestBatch, solved/4))
		err := inParallel(ctx, candidates[:n], func(s *Suggestion) error {
			s.Gain = gains.Exact(s.From.Node())
			return nil
		})
		if err != nil {
			return nil, err
		}
		kept, candidates, solved = append(kept, candidates[:n]...), candidates[n:], solved+n
		ties.LevelBy(kept, func(s *Suggestion) *float64 { return &s.Gain })
		sortBy(kept, func(s *Suggestion) float64 { return s.Gain })
		kept = kept[:min(len(kept), f.Limit)]
	}
	return kept, nil
}

func inParallel[T any](ctx context.Context, items []T, do func(T) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() (err error) {
			defer artifact.Recover(&err)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return do(item)
		})
	}
	return group.Wait()
}
