package audit_test

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/snapshot"
)

func shopSnapshot(t *testing.T) *snapshot.Snapshot {
	db := must(graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "test.db")))
	t.Cleanup(func() { db.Close() })
	must(crawler.Crawl(t.Context(), db, "../../../examples/shop", crawler.Options{}))
	return must(db.Library().Open(t.Context(), ""))
}

func TestASnapshotIsAuditedOnce(t *testing.T) {
	s := shopSnapshot(t)
	canceled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := audit.Audit(canceled, s, audit.Settings{}); err == nil {
		t.Error("a canceled audit succeeded")
	}
	ignoring := func(pattern string) *audit.Report {
		return must(audit.Audit(t.Context(), s, audit.Settings{Ignore: []string{pattern}}))
	}
	standard, quiet := must(audit.Audit(t.Context(), s, audit.Settings{})), ignoring("*")
	if quiet != ignoring("*") || quiet == ignoring("/x") || standard != must(audit.Audit(t.Context(), s, audit.Settings{})) {
		t.Error("reports are not shared by exactly those with the same settings")
	}
	if len(standard.Findings) == 0 || len(quiet.Findings) > 0 {
		t.Errorf("%d findings, and %d with all ignored", len(standard.Findings), len(quiet.Findings))
	}
}

func TestEveryCheckTakesAnyLimit(t *testing.T) {
	s := shopSnapshot(t)
	for _, limit := range []int{0, 1, math.MaxInt32} {
		var settings audit.Settings
		for _, check := range audit.Checks {
			if check.LimitUnit != "" {
				settings.Checks = append(settings.Checks, audit.CheckSettings{Check: check.Name, Limit: &limit})
			}
		}
		if _, err := audit.Audit(t.Context(), s, settings); err != nil {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
}

func TestFindingsAreGroupedByTargetAndThenByEvidence(t *testing.T) {
	s := shopSnapshot(t)
	result := audit.Result{Check: audit.Find("broken-link")}
	for i, page := range s.LivePages()[:10] {
		add := func(wanted bool, target, detail string) {
			if wanted {
				result.Findings = append(result.Findings, audit.Finding{Check: result.Check, Page: page, Target: target, Detail: detail})
			}
		}
		add(true, page.URL(), "ten")
		add(i < 3, "three", fmt.Sprint(i))
		add(i < 2, "two", "too few")
	}
	sizes := map[int]int{}
	for _, group := range audit.NewReport(s, []audit.Result{result}).Groups {
		sizes[group.Findings[0].Count] += len(group.Findings)
	}
	if got := strings.TrimPrefix(fmt.Sprint(sizes), "map"); got != "[1:2 3:3 10:10]" {
		t.Errorf("the findings by the size of their groups are %s", got)
	}
}

func TestTheOverviewHasTheIssuesOfTheWholeReport(t *testing.T) {
	s := shopSnapshot(t)
	lines := func(r *audit.Report) string {
		text := fmt.Sprintln(r.Count, audit.Names(r.Passed), audit.Names(r.Off), r.Limitations)
		for _, issue := range r.Issues {
			first := issue.Findings[0]
			text += fmt.Sprintln(issue.Check.Name, issue.PageCount, issue.Weight, issue.Limitation, first.Page.URL(), first.Target, first.Detail)
		}
		return text
	}
	for _, settings := range []audit.Settings{{}, {Ignore: []string{"*a*"}}} {
		whole := must(audit.Audit(t.Context(), s, settings))
		if got := lines(must(audit.Overview(t.Context(), s, settings))); got != lines(whole) || whole.Count != len(whole.Findings) {
			t.Errorf("the overview is\n%s\nand the report\n%s", got, lines(whole))
		}
	}
}
