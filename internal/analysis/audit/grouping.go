package audit

import (
	"cmp"
	"slices"
	"strings"

	"sitegraph/internal/base/ties"
)

// These are the numbers of findings that must agree to count as one fault in a template. The same evidence is a weaker
// sign than the same target. For example, several orphans have the same evidence, but each needs its own link.
const (
	sameTarget   = 3
	sameEvidence = 10
)

// Group is findings of one check that are shown as one. A finding that is like no others is a group of one.
type Group struct {
	Check     *Check
	Findings  []Finding // the first serves as the example
	PageCount int
	Weight    float64 // its pages' share of what the site is worth, from 0 to 1
}

// group builds a Group from findings that are ordered by page, so that the same pages always give exactly the same
// weight.
func (s scale) group(findings []Finding) Group {
	g := Group{Check: findings[0].Check, Findings: findings}
	for i, finding := range findings {
		if i == 0 || finding.Page != findings[i-1].Page {
			g.PageCount++
			g.Weight += s.weigh(finding.Page)
		}
	}
	g.Weight = min(g.Weight, 1)
	return g
}

// groups returns the groups of a check's findings, heaviest first. Arrange must put the first of a group's findings first.
func (s scale) groups(all []Finding, arrange func([]Finding)) (groups []*Group) {
	byTarget, rest := alike(all, sameTarget, func(f *Finding) string { return f.Target })
	byEvidence, rest := alike(rest, sameEvidence, func(f *Finding) string { return f.Detail })
	for _, findings := range slices.AppendSeq(slices.Concat(byTarget, byEvidence), slices.Chunk(rest, 1)) {
		groups = append(groups, new(s.group(findings)))
		for i := range findings {
			findings[i].Count, findings[i].Weight = len(findings), s.weigh(findings[i].Page)
		}
		arrange(findings)
	}
	ties.LevelBy(groups, func(g *Group) *float64 { return &g.Weight })
	slices.SortFunc(groups, func(a, b *Group) int {
		if a.Weight != b.Weight {
			return cmp.Compare(b.Weight, a.Weight)
		}
		return byRank(a.Findings[0], b.Findings[0])
	})
	return groups
}

// example returns the first finding of the issue that those findings make. It may change them.
func (s scale) example(findings []Finding) Finding {
	return s.groups(findings, func(group []Finding) { group[0] = slices.MinFunc(group, byWeight) })[0].Findings[0]
}

func (s scale) issue(result Result) *Issue {
	issue := &Issue{Group: s.group(result.Findings), Limitation: result.Limitation}
	issue.Groups = s.groups(slices.Clone(result.Findings), func(group []Finding) { slices.SortFunc(group, byWeight) })
	issue.Findings = make([]Finding, 0, len(result.Findings))
	for _, group := range issue.Groups {
		start := len(issue.Findings)
		issue.Findings = append(issue.Findings, group.Findings...)
		group.Findings = slices.Clip(issue.Findings[start:])
	}
	return issue
}

// alike partitions findings into sets that share a key and have at least the given size, and the rest. It keeps their
// order, and takes over their memory.
func alike(findings []Finding, least int, key func(*Finding) string) (sets [][]Finding, rest []Finding) {
	counts, places := map[string]int{}, map[string]int{}
	for i := range findings {
		if k := key(&findings[i]); k != "" {
			counts[k]++
		}
	}
	if len(counts) == 1 && counts[key(&findings[0])] == len(findings) && len(findings) >= least {
		return [][]Finding{findings}, nil // One fault is on all of the pages.
	}
	rest = findings[:0]
	for i := range findings {
		k := key(&findings[i])
		if k == "" || counts[k] < least {
			rest = append(rest, findings[i])
			continue
		}
		if _, begun := places[k]; !begun {
			places[k], sets = len(sets), append(sets, make([]Finding, 0, counts[k]))
		}
		sets[places[k]] = append(sets[places[k]], findings[i])
	}
	return sets, rest
}

func byWeight(a, b Finding) int {
	if a.Weight != b.Weight {
		return cmp.Compare(b.Weight, a.Weight)
	}
	return byRank(a, b)
}

// byRank orders findings of equal weight, such as those on pages that are not worth promoting.
func byRank(a, b Finding) int {
	if order := cmp.Compare(b.Page.PageRank(), a.Page.PageRank()); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Page.URL(), b.Page.URL()), strings.Compare(a.Target, b.Target))
}
