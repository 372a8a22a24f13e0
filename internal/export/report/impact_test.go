package report

import (
	"strings"
	"testing"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/impact/did"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testimpact"
)

func TestTheEffectOfDoneTasksIsDrawn(t *testing.T) {
	s := testcrawl.Site(t, "/", lo.MapValues(testimpact.Pages(20), func(html, _ string) any { return html }))
	written := func() string {
		var out strings.Builder
		lo.Must0(Write(t.Context(), &out, s, Options{}))
		_, section, _ := strings.Cut(out.String(), `<section id="impact">`)
		return section
	}
	if written() != "" {
		t.Error("a site without tasks has a section on them")
	}
	testimpact.AddTasks(t, s, testimpact.Done(s, 5, 0, 0))
	requireAll(t, written(), "too early", "due on 31 March 2026")
	testimpact.AddGain(t, s)
	section := written()
	requireAll(t, section, "5 new links reached the site", "about 20% more clicks", "14,000 clicks before", "10 similar pages")
	if strings.Count(section, "<polyline") != 4 || strings.Count(section, "<circle") != 4*12 || strings.Contains(section, "Zgotmpl") {
		t.Errorf("the charts lack two curves of 12 weeks each:\n%s", section)
	}
}

func TestCurvesStayWithinThePlot(t *testing.T) {
	for _, peak := range []float64{0, 1, 1.3, 40} {
		curve := lo.Times(56, func(i int) did.Point {
			return did.Point{Day: i - 28, Treated: lo.Ternary(i < 28, 1, peak), Controls: 1}
		})
		c := newChart(curve, 28)
		for _, at := range c.Treated {
			if at.X < plotLeft || at.X > plotRight || at.Y < plotTop || at.Y > plotBottom || len(c.Levels) > 9 {
				t.Errorf("a peak of %v gives %v, with %d levels", peak, at, len(c.Levels))
			}
		}
	}
}
