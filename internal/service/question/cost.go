package question

import (
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// MaxCost is the most that one request to a server may cost.
const MaxCost = 500_000

// The costs of common work, in units of one plain GraphQL field.
const (
	StepCost = 250    // one product of the link matrix and a vector, or matching one URL pattern against every page
	ScanCost = 2_000  // a pass over the pages or links in memory
	SortCost = 20_000 // sorting the links
	TextCost = 60_000 // reading the text of every page
	ruleCost = 100    // one unit of a rule's weight, on every page
)

// SelectionCost is the price of running a selection's rules on every page.
func SelectionCost(selection query.Selection) float64 { return ruleCost * float64(selection.Weight()) }

// Cost is the price of a question.
type Cost struct {
	Units  float64
	Shared bool // the rows at one place in a query share the work, so it is paid once for each crawl
}

// PerCrawl is the cost of work that is done once for each crawl in a query.
func PerCrawl(units float64) Cost { return Cost{Units: units, Shared: true} }

// PerRow is the cost of work that is done for each row that asks the question.
func PerRow(units float64) Cost { return Cost{Units: units} }

// Precheck refuses a call before its crawl is loaded: for wrong parameters, or on a server for its cost.
func Precheck(call Call) error {
	if err := call.Check(); err != nil {
		return err
	}
	if cost := call.Cost().Units; cost > MaxCost && !call.Request().Local {
		return site.Errorf(site.Invalid, "the question costs %.0f, over the limit of %d; ask for less", cost, MaxCost)
	}
	if fields := call.Entry().Fields; fields != nil {
		return PrecheckOrder(fields, &call.Request().Sort)
	}
	return nil
}

// TableMemory estimates the bytes that it takes to answer a question with all its rows, or to write an export.
func TableMemory(s *snapshot.Snapshot) int64 {
	const perPage, perLink = 1500, 40
	return int64(s.Crawl.Totals.PageCount)*perPage + int64(s.Crawl.Totals.LinkCount)*perLink
}
