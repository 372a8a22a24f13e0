package query

import (
	"context"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/site/rule"
	"sitegraph/internal/snapshot"
)

// maxRules bounds the work of one selection.
const maxRules = 8

// Selection chooses pages by rules, all of which must hold. Its zero value chooses all.
type Selection struct {
	Where   []string `flag:"where" help:"only pages that meet this {RULE}, such as 'depth > 3'"`
	Segment []string `flag:"segment" help:"only pages in the segment with this {NAME}"`
}

// IsZero reports whether the selection has no rule.
func (sel Selection) IsZero() bool { return len(sel.Where)+len(sel.Segment) == 0 }

// Check refuses a wrong rule, as far as that can be told without a crawl.
func (sel Selection) Check() error {
	if len(sel.Where)+len(sel.Segment) > maxRules {
		return site.Errorf(site.Invalid, "give at most %d rules and segments; join rules with &&", maxRules)
	}
	for _, text := range sel.Where {
		if _, err := rule.Parse(text); err != nil {
			return err
		}
	}
	return nil
}

// Weight measures the selection's work on one page. A segment counts as the heaviest rule, since it is not known yet.
func (sel Selection) Weight() int {
	weight := rule.MaxWeight * len(sel.Segment)
	for _, text := range sel.Where {
		if parsed, err := rule.Parse(text); err == nil {
			weight += parsed.Weight
		}
	}
	return weight
}

// Rules are the rules of a Selection, ready for any crawl.
type Rules []*rule.Rule

// Rules reads the selection's rules. They may name the segments and the extracted values of any of those crawls.
func (sel Selection) Rules(ctx context.Context, crawls ...*snapshot.Snapshot) (rules Rules, err error) {
	for _, text := range sel.Where {
		parsed, err := parseRule(text, crawls...)
		if err != nil {
			return nil, err
		}
		rules = append(rules, parsed)
	}
	for _, name := range sel.Segment {
		segment, err := findSegment(ctx, name, crawls)
		if err != nil {
			return nil, err
		}
		parsed, err := parseRule(segment.Rule, crawls...)
		if err != nil {
			return nil, site.Errorf(site.Invalid, "the segment %q does not fit this crawl: %v", segment.Name, err)
		}
		rules = append(rules, parsed)
	}
	return rules, nil
}

// parseRule reads a rule, and refuses one that names a value which none of the crawls extracted.
func parseRule(text string, crawls ...*snapshot.Snapshot) (*rule.Rule, error) {
	parsed, err := rule.Parse(text)
	if err != nil {
		return nil, err
	}
	var extracted []string
	for _, s := range crawls {
		extracted = append(extracted, s.Crawl.Plan.CustomNames()...)
	}
	if err := parsed.CheckCustom(slices.Compact(slices.Sorted(slices.Values(extracted)))); err != nil {
		return nil, err
	}
	return parsed, nil
}

// Choose returns the pages of a crawl that the selection chooses, or nil if it has no rule.
func (sel Selection) Choose(ctx context.Context, s *snapshot.Snapshot) (Pattern, error) {
	rules, err := sel.Rules(ctx, s)
	if err != nil {
		return nil, err
	}
	return rules.Choose(ctx, s)
}

// String joins the rules' texts into one.
func (rules Rules) String() string {
	texts := make([]string, len(rules))
	for i, r := range rules {
		if texts[i] = r.Text; len(rules) > 1 {
			texts[i] = "(" + r.Text + ")"
		}
	}
	return strings.Join(texts, " && ")
}

// Choose returns the pages of a crawl that meet all the rules, or nil if there is none. The rules run once for each
// page, here, so the Pattern only looks up a page's ID, and serves for the crawl under any rank model. A rule on a value
// that this crawl did not extract chooses none of its pages.
func (rules Rules) Choose(ctx context.Context, s *snapshot.Snapshot) (Pattern, error) {
	if len(rules) == 0 {
		return nil, nil
	}
	for _, r := range rules {
		if r.CheckCustom(s.Crawl.Plan.CustomNames()) != nil {
			return func(*site.Page) bool { return false }, nil
		}
	}
	chosen := make([]bool, s.Len())
	for page := range s.All() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		chosen[page.ID] = rules.Matches(page)
	}
	return func(page *site.Page) bool { return chosen[page.ID] }, nil
}

// Matches reports whether a page meets all the rules.
func (rules Rules) Matches(page *site.Page) bool {
	return !slices.ContainsFunc(rules, func(r *rule.Rule) bool { return !r.Matches(page) })
}

// Has reports whether the pattern matches a page. A nil Pattern matches all.
func (p Pattern) Has(page *site.Page) bool { return p == nil || p(page) }

// And returns the Pattern that matches what both do. Either may be nil.
func (p Pattern) And(other Pattern) Pattern {
	if p == nil {
		return other
	}
	return func(page *site.Page) bool { return p(page) && other.Has(page) }
}

// Keep returns the pages that match, in their order. With a nil Pattern it returns the slice that it was given.
func (p Pattern) Keep(pages []*site.Page) []*site.Page {
	return KeepRows(p, pages, func(page *site.Page) *site.Page { return page })
}

// KeepRows is Keep for rows that each stand for a page.
func KeepRows[T any](p Pattern, rows []T, pageOf func(T) *site.Page) (kept []T) {
	if p == nil {
		return rows
	}
	// Growing a long list of pointers step by step would cost more than testing the pages.
	marks := lo.Map(rows, func(row T, _ int) bool { return p(pageOf(row)) })
	kept = slices.Grow(kept, lo.Count(marks, true))
	for i, row := range rows {
		if marks[i] {
			kept = append(kept, row)
		}
	}
	return kept
}
