package report

import (
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testimpact"
	"sitegraph/internal/testkit/testsite"
)

func written(t *testing.T, s *snapshot.Snapshot) string {
	t.Helper()
	var out strings.Builder
	lo.Must0(Write(t.Context(), &out, s, Options{}))
	return out.String()
}

func TestAReportTellsWhatWasDoneSinceTheLastThatWasHandedOver(t *testing.T) {
	s := testcrawl.Site(t, "/", testsite.Routes{"/": testsite.Page("/a", "/b"), "/a": testsite.Page(), "/b": testsite.Page()})
	task := func(from, to, anchor string, status site.TaskStatus) site.Task {
		return site.Task{From: s.Home() + from, To: s.Home() + to, Anchor: anchor, Status: status, AppliedAt: time.Now()}
	}
	testimpact.AddTasks(t, s, task("a", "b", "first words", site.TaskDone), task("b", "", "refused words", site.TaskRejected))
	first := written(t, s)
	requireAll(t, first, "So far, 1 link was added.", "first words")

	handover := lo.Must(HandOver(t.Context(), s, nil))
	if again := lo.Must(HandOver(t.Context(), s, nil)); again.ID() != handover.ID() || written(t, s) != first {
		t.Error("handing a report over changed it, or counted twice")
	}

	backdated := site.Task{From: s.Home() + "a", To: s.Home(), Status: site.TaskDone, SheetDoneAt: testimpact.Day(0), DecidedAt: time.Now()}
	testimpact.AddTasks(t, s, task("b", "a", "second words", site.TaskApplied), backdated)
	second := written(t, s)
	requireAll(t, second, "Since the report of "+day(handover.At)+", 2 links were added.", "second words", "1 link came after the last crawl",
		"recorded only after that report")
	if strings.Contains(second, "first words") || strings.Contains(second, "refused words") {
		t.Error("the report tells of old or refused work")
	}
	rules := lo.Must(query.Selection{Where: []string{"depth == 1"}}.Rules(t.Context(), s))
	if period := lo.Must(PeriodOf(t.Context(), s, rules)); period != (Period{}) {
		t.Error("the report on a part of the site follows that on the whole")
	}
}

func TestFiguresAreComparedWithThoseThatWereHandedOver(t *testing.T) {
	s := testcrawl.Site(t, "/", testsite.Routes{"/": testsite.Page("/gone")})
	month := 30 * 24 * time.Hour
	earlier, later := s.Crawl.StartedAt.Add(-month), s.Crawl.StartedAt.Add(month)
	lo.Must0(s.Site().AddHandover(t.Context(), site.Handover{At: earlier, CrawledAt: earlier, Figures: &site.KeyFigures{Live: 1, Deep: 7}}))
	lo.Must0(s.Site().AddHandover(t.Context(), site.Handover{At: later, CrawledAt: later}))
	requireAll(t, written(t, s), `better">down from 7`, `worse">up from 0`, "unchanged", day(earlier)+", no link was added")
}
