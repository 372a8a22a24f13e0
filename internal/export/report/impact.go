package report

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/impact"
	"sitegraph/internal/analysis/impact/did"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

var (
	roleTitles    = map[impact.Role]string{impact.Targets: "The pages that got links", impact.Sources: "The pages that the links stand on"}
	verdictLabels = map[impact.Verdict]string{impact.Gain: "Gain", impact.Loss: "Loss", impact.Unclear: "Unclear", impact.TooEarly: "Too early"}
)

// effects is what the report tells of the links that were added.
type effects struct {
	*impact.Report
	Shown []effect
}

type effect struct {
	*impact.Group
	Title, Label string
	Chart        *chart // nil without curves
}

// newEffects returns nil if no task is done.
func newEffects(ctx context.Context, s *snapshot.Snapshot, chosen query.Pattern) (*effects, error) {
	measured, err := impact.Measure(ctx, s, impact.Options{Days: impact.DefaultDays, Chosen: chosen})
	if err != nil || len(measured.Groups) == 0 {
		return nil, err
	}
	e := &effects{Report: measured}
	for _, g := range measured.Groups {
		if g.PageCount() > 0 {
			e.Shown = append(e.Shown, effect{g, roleTitles[g.Role], verdictLabels[g.Verdict], newChart(g.Curve, measured.Days)})
		}
	}
	return e, nil
}

// Brief returns the verdict on the pages that got links, or "" if there is none yet.
func (e *effects) Brief() string {
	for _, shown := range e.Shown {
		if shown.Role == impact.Targets && shown.Verdict != impact.TooEarly {
			return shown.Summary
		}
	}
	return ""
}

// TooEarly reports whether no group can be measured yet.
func (e *effects) TooEarly() bool {
	return len(e.Shown) > 0 && lo.EveryBy(e.Shown, func(shown effect) bool { return shown.Verdict == impact.TooEarly })
}

// ReadyOn returns when the first pages can be measured, or nil if none waits for days to come.
func (e *effects) ReadyOn() *time.Time {
	days := lo.FilterMap(e.Shown, func(shown effect, _ int) (time.Time, bool) { return shown.ReadyOn, !shown.ReadyOn.IsZero() })
	return lo.EmptyableToPtr(lo.Earliest(days...))
}

// The edges of a chart's plot, within the viewBox that the template gives it.
const (
	plotLeft, plotRight = 48, 716
	plotTop, plotBottom = 24, 204
)

// A chart holds two curves in the coordinates of its SVG.
type chart struct {
	Treated, Controls []spot
	Levels, Weeks     []tick
	Before, Start     float64 // where the window before the links begins, and where it ends
}

type spot struct{ X, Y float64 }

type tick struct {
	At    float64
	Label string
}

func newChart(curve []did.Point, days int) *chart {
	weeks := byWeek(curve)
	if len(weeks) == 0 {
		return nil
	}
	first := min(weeks[0].Day, -days)
	low, high, step := levelRange(weeks)
	x := scale(float64(first), float64(days), plotLeft, plotRight)
	y := scale(float64(low), float64(high), plotBottom, plotTop)
	c := &chart{Before: x(float64(-days)), Start: x(0)}
	for _, week := range weeks {
		middle := x(float64(week.Day) + 3.5)
		c.Treated = append(c.Treated, spot{middle, y(100 * week.Treated)})
		c.Controls = append(c.Controls, spot{middle, y(100 * week.Controls)})
	}
	for level := low; level <= high; level += step {
		c.Levels = append(c.Levels, tick{y(float64(level)), fmt.Sprintf("%d%%", level)})
	}
	for day := -days; day >= first; day -= 28 {
		c.Weeks = append(c.Weeks, tick{x(float64(day)), fmt.Sprintf("%d weeks before", -day/7)})
	}
	return c
}

// byWeek averages the days in weeks that count from the links, which takes out the weekly rhythm. A week's Day is its
// first, and a week that lacks most of its days is left out.
func byWeek(curve []did.Point) (weeks []did.Point) {
	grouped := lo.GroupBy(curve, func(p did.Point) int { return 7 * int(math.Floor(float64(p.Day)/7)) })
	for _, first := range slices.Sorted(maps.Keys(grouped)) {
		if days := grouped[first]; len(days) > 3 {
			weeks = append(weeks, did.Point{
				Day:      first,
				Treated:  lo.MeanBy(days, func(p did.Point) float64 { return p.Treated }),
				Controls: lo.MeanBy(days, func(p did.Point) float64 { return p.Controls }),
			})
		}
	}
	return weeks
}

// levelRange returns round percentages that hold both curves. They span at least 90 to 110, so that noise looks small.
func levelRange(weeks []did.Point) (low, high, step int) {
	const mostSteps = 6
	least, most := 90.0, 110.0
	for _, week := range weeks {
		least, most = min(least, 100*week.Treated, 100*week.Controls), max(most, 100*week.Treated, 100*week.Controls)
	}
	step = 10
	for float64(step*mostSteps) < most-least {
		step = lo.Ternary(step == 20, 50, 2*step)
	}
	return step * int(least/float64(step)), step * int(math.Ceil(most/float64(step))), step
}

// scale maps one range onto another, to a tenth of a unit.
func scale(from, to, start, end float64) func(float64) float64 {
	return func(value float64) float64 { return math.Round(10*(start+(end-start)*(value-from)/(to-from))) / 10 }
}
