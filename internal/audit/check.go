// Package audit finds the faults of a crawled site. Each check is one entry and one function in the file of its
// topic, and a Gate turns their findings into a verdict for CI.
package audit

import (
	"slices"
	"strings"
)

// Checks is the catalogue, topic by topic.
var Checks = slices.Concat(
	statusChecks,
	structureChecks,
)

// Check looks for one kind of fault.
type Check struct {
	Name       string // in lower case, with hyphens
	Severity   Severity
	Categories Categories
	Why        string // what the fault costs
	Advice     string // how to mend it

	Limit     int    // its threshold, which users may change
	LimitUnit string // what that counts, such as "characters"; empty if it has none

	// find reports the faults to its pass. It returns an error only if the crawl can't be read.
	find func(*pass) error
}

// Find returns the check with that name, in any letter case, or nil.
func Find(name string) *Check {
	for _, check := range Checks {
		if strings.EqualFold(check.Name, name) {
			return check
		}
	}
	return nil
}

// Severity says how much a finding matters.
type Severity uint8

// The severities, worst first.
const (
	Error Severity = iota
	Warning
	Info
)

// SeverityNames holds the name of each Severity.
var SeverityNames = []string{"ERROR", "WARNING", "INFO"}

func (s Severity) String() string { return SeverityNames[s] }

// Categories is the set of concerns that a check belongs to.
type Categories uint8

// The categories.
const (
	SEO Categories = 1 << iota
	Accessibility
	Technical
)

// CategoryNames holds the name of each category, lowest bit first.
var CategoryNames = []string{"SEO", "ACCESSIBILITY", "TECHNICAL"}

// Names lists the categories in c.
func (c Categories) Names() (names []string) {
	for bit, name := range CategoryNames {
		if c&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return names
}
