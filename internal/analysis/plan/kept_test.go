package plan

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"testing"

	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/site"
)

func TestAKeptPlanServesOnlyTheSameQuestion(t *testing.T) {
	pages := map[string]string{"/": page("/0")}
	for i := range 8 {
		pages[fmt.Sprint("/", i)] = page(fmt.Sprint("/", (i+1)%8))
	}
	s, options := crawl(t, pages), Options{MaxDepth: 3, PerPage: DefaultPerPage}
	kept := func(options Options, decided tasks.Decided) *Plan {
		plan, err := keptPlan(t.Context(), s, options, &decided)
		must(t, err)
		return plan
	}
	plan := kept(options, tasks.Decided{})
	if len(plan.Edits) == 0 || kept(options, tasks.Decided{}) != plan {
		t.Fatal("the plan is empty, or was made again")
	}
	deeper, chosen, link := options, options, plan.Links()[0]
	deeper.MaxDepth, chosen.Chosen = 4, func(*site.Page) bool { return false }
	if kept(deeper, tasks.Decided{}) == plan || kept(chosen, tasks.Decided{}) == plan ||
		kept(options, tasks.Decided{Closed: []Pair{{From: link.From.ID, To: link.To.ID}}}) == plan {
		t.Error("another question got the same plan")
	}

	var file bytes.Buffer
	must(t, writePlan(&file, plan))
	again, err := readPlan(io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len())), s)
	must(t, err)
	if !reflect.DeepEqual(again.Jobs(), plan.Jobs()) || again.Needy != plan.Needy || again.LowerBound != plan.LowerBound {
		t.Errorf("the plan that was read is %+v, not %+v", again, plan)
	}
}
