// Package plan finds a few jobs that bring every promotable page within a number of clicks.
//
// It works in two stages. The first chooses among rules that a template can compute, such as "link all pages of a list
// from its first". Each of those is one job for a developer, however many links it makes. The second finds single links
// for an editor, to the pages that are left.
//
// The second stage is a set cover problem, which is NP-hard, so it uses greedy heuristics. They work on picks. A pick is
// a target and the depth that a new link would give it, and it covers the pages that this brings within reach. After the
// search, each pick is moved as deep as it can go, which gives the widest choice of sources, and the most related
// source is chosen.
package plan

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
)

// The defaults of Options.
const (
	DefaultMaxDepth = 3
	DefaultPerPage  = 20
)

// manyLinks is more than a client would hand to an editor.
const manyLinks = 30

// Options says what a plan must achieve, and what it may use.
type Options struct {
	MaxDepth, PerPage int
	All               bool     // plan for every indexable page, promotable or not
	From, NotFrom     []string // patterns of the sources
	To, NotTo         []string // patterns of the pages to bring within reach

	// Chosen narrows the pages to bring within reach, as To does. It may be nil.
	Chosen func(*site.Page) bool
	// Assumed are links that the plan counts on, though the crawl did not find them. Barred are links that it must not
	// offer. Neither kind is among its rows. Make adds those of the site's tasks.
	Assumed, Barred []Pair
}

// Pair names a link by its two pages.
type Pair = tasks.Pair

// Check returns an Invalid error if a number is out of range.
func (o Options) Check() error {
	if o.MaxDepth < 1 || o.MaxDepth > maxDepth {
		return site.Errorf(site.Invalid, "the depth to reach must be from 1 to %d, not %d", maxDepth, o.MaxDepth)
	}
	if o.PerPage < 1 {
		return site.Errorf(site.Invalid, "the links from one page must be 1 or more, not %d", o.PerPage)
	}
	return nil
}

// Plan is a list of jobs, or says why there is none.
type Plan struct {
	Fixes      []*Job // for a developer, in the order to do them
	Edits      []*Job // for an editor, those with the most traffic behind them first
	Targets    int    // how many pages it is for
	Needy      int    // how many pages are out of reach, though the open tasks are done
	OpenTasks  int    // how many accepted links it counts on; 0 if it needs none
	LowerBound int    // after the fixes, no plan needs fewer links from an editor

	Remaining []*site.Page // if there is no plan: the pages that the best try left out of reach
	Advice    string       // the option that would make a plan possible, or much shorter
}

// Jobs lists the fixes, and then the edits.
func (p *Plan) Jobs() []*Job { return slices.Concat(p.Fixes, p.Edits) }

// Links lists the links of all jobs, in their order.
func (p *Plan) Links() (links []*Link) {
	for _, job := range p.Jobs() {
		links = append(links, job.Links...)
	}
	return links
}

// Fixes returns the template fixes that the default plan for that depth opens with. It builds no index of the site's
// text, so it is cheap enough for a summary.
func Fixes(ctx context.Context, s *snapshot.Snapshot, depth int) ([]*Job, error) {
	g, err := newGoal(ctx, s, Options{MaxDepth: depth, PerPage: DefaultPerPage})
	if err != nil {
		return nil, err
	}
	d := g.newDraft()
	return d.fixJobs(g.chooseRules(g.findRules()))
}

// Make returns the best plan that it finds. That of a large crawl is kept and shared, so it must not be changed.
func Make(ctx context.Context, s *snapshot.Snapshot, options Options) (*Plan, error) {
	decided, err := tasks.ReadDecided(ctx, s)
	if err != nil {
		return nil, err
	}
	if !s.IsLarge() {
		return makePlan(ctx, s, options, decided)
	}
	return keptPlan(ctx, s, options, decided)
}

func makePlan(ctx context.Context, s *snapshot.Snapshot, options Options, decided *tasks.Decided) (*Plan, error) {
	options.Assumed, options.Barred = slices.Concat(options.Assumed, decided.Open), slices.Concat(options.Barred, decided.Closed)
	g, err := newGoal(ctx, s, options)
	if err != nil {
		return nil, err
	}
	d, rules := g.newDraft(), g.findRules()
	plan := &Plan{Targets: lo.Count(g.wanted, true), Needy: len(g.needy)}
	if !g.isMetAsCrawled() {
		plan.OpenTasks = len(decided.Open)
	}
	if plan.Fixes, err = d.fixJobs(g.chooseRules(rules)); err != nil {
		return nil, err
	}
	if err := d.edit(plan, decided); err != nil {
		return nil, err
	}
	if len(plan.Remaining) > 0 || len(plan.Edits) > manyLinks {
		plan.Advice = joinSentences(plan.Advice, g.adviseDepth(rules))
	}
	if len(plan.Remaining) > 0 {
		plan.Fixes, plan.Edits, plan.LowerBound = nil, nil, 0
	}
	d.setDepths(plan.Links())
	return plan, ctx.Err()
}

// adviseDepth names a slightly greater depth at which template fixes do nearly all the work, or returns "".
func (g *goal) adviseDepth(rules []*rule) string {
	const mostExtraClicks = 2
	for extra := range mostExtraClicks {
		deeper := g.withLimit(g.limit + extra + 1)
		switch left := len(deeper.needy) - deeper.gain(deeper.chooseRules(rules)); {
		case left == 0:
			return fmt.Sprintf("With %s %d, no link is left for an editor.", option.MaxDepth, deeper.limit)
		case left <= manyLinks:
			return fmt.Sprintf("With %s %d, an editor is left with at most %s.", option.MaxDepth, deeper.limit, english.Count(left, "link"))
		}
	}
	return ""
}
