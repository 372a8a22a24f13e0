package question

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// namedChecks is how many checks one sentence names.
const namedChecks = 5

// category is a place in audit.CategoryNames.
type category uint8

// CheckFilter picks checks.
type CheckFilter struct {
	Checks     []string         `arg:"a check's name" help:"only the checks with these names"`
	Severities []audit.Severity `flag:"severity" help:"only the severities in {LIST}"`
	Categories []category       `flag:"category" help:"only the categories in {LIST}"`
}

// Parse returns the filter, or an error for a name that no check has.
func (f CheckFilter) Parse() (audit.Filter, error) {
	places := make([]uint8, len(f.Categories))
	for i, c := range f.Categories {
		places[i] = uint8(c)
	}
	return audit.NewFilter(f.Checks, f.Severities, places)
}

// FindingName names one finding, and so the group that holds it.
type FindingName struct {
	Check  string `help:"with group.url, only the group that holds a finding of this {CHECK}"`
	URL    string `help:"that finding's {URL}"`
	Target string `help:"that finding's {TARGET}, if it has one"`
}

// IssuesParams are the parameters of Issues.
type IssuesParams struct {
	Filter struct {
		CheckFilter
		URLs       []string `flag:"url" help:"only the pages that match {PATTERN}, where * is any text"`
		URLOrTitle string   `flag:"url-or-title" help:"only the pages with {TEXT} in their URL or title"`
	} `flag:"*"`
	Group    FindingName
	By       string         `flag:"by" choices:"check,group,finding" help:"one row for each {KIND}"`
	Settings audit.Settings `help:"changes to the checks, with the keys ignore and checks"`
}

// AuditCost is the price of reading every page's text, and of matching each ignored pattern against the findings.
func AuditCost(settings audit.Settings) float64 {
	patterns := len(settings.Ignore)
	for _, check := range settings.Checks {
		patterns += len(check.Ignore)
	}
	return TextCost + StepCost*float64(patterns)
}

// Audit is what the checks found.
type Audit struct {
	*audit.Report // of the findings that the filter picks
	Filter        audit.Filter
	Whole         *audit.Report

	crawl *snapshot.Snapshot
}

// Issues lists the site's faults.
var Issues = register(&Question[IssuesParams, Audit]{
	Entry: Entry{
		Name: "issues", Usage: "[CHECK...]",
		Summary: "List the site's faults, worst first",
		Description: `List the site's faults, worst first: by severity, then by what their pages are
worth. The table has one line a check, below the jobs that gain most. Name a
check, or give a filter, to see the findings and how to fix them; those that
repeat on many pages are shown once. Other formats have one row a finding.
--by changes either.`,
		ForAssistants: `List the site's faults, worst first, with a row for each finding. Begin with --by check, which counts the
findings of each check and says how to fix them.`,
		Example: `  sitegraph issues
  sitegraph issues broken-link
  sitegraph issues --category accessibility --url '/blog/*'
  sitegraph issues --format csv > findings.csv
  sitegraph issues --config sitegraph.yml --fail-on error,orphan-page`,
		Fields: FieldsOf(audit.IssueFields), Ranked: true, Chooses: "pages",
		GraphQL: []string{"Crawl.audit", "Page.findings"}, Cost: PerCrawl(0),
	},
	Check: func(_ *Request, p IssuesParams) error {
		_, err := p.Filter.Parse()
		return err
	},
	ExtraCost: func(_ *Request, p IssuesParams) float64 {
		return AuditCost(p.Settings) + StepCost*float64(len(p.Filter.URLs))
	},
	Run: func(ctx context.Context, r *Request, p IssuesParams) (Audit, error) {
		filter, err := p.Filter.Parse()
		if err == nil {
			filter.Pages, err = query.ParsePatterns(r.Crawl, p.Filter.URLs)
		}
		if err != nil {
			return Audit{}, err
		}
		filter.Pages = filter.Pages.And(r.Chosen).And(query.Named(p.Filter.URLOrTitle))
		whole, err := audit.Audit(ctx, r.Crawl, p.Settings)
		if err != nil {
			return Audit{}, err
		}
		picked := whole.Narrow(filter)
		if p.Group.URL != "" {
			picked = picked.GroupOf(p.Group.Check, p.Group.URL, p.Group.Target)
		}
		return Audit{picked, filter, whole, r.Crawl}, nil
	},
	Table: func(r *Request, p IssuesParams, found Audit) (Table, error) {
		switch p.By {
		case "check":
			return auditTable(r, found, audit.IssueFields, found.Issues)
		case "group":
			return auditTable(r, found, audit.GroupFields, found.Groups)
		}
		return auditTable(r, found, audit.FindingFields, found.Findings)
	},
})

// IsPlainAudit reports whether a request asks for all issues in their own order, which AuditOverview can list.
func IsPlainAudit(r *Request, p IssuesParams) bool {
	return reflect.DeepEqual(p, IssuesParams{Settings: p.Settings}) && r.Sort.Field == "" && r.Selection.IsZero()
}

// AuditOverview is the answer of Issues with only one finding of each issue, which is quick on a large site.
func AuditOverview(ctx context.Context, s *snapshot.Snapshot, settings audit.Settings) (Audit, error) {
	overview, err := audit.Overview(ctx, s, settings)
	return Audit{Report: overview, Whole: overview, crawl: s}, err
}

func auditTable[T any](r *Request, found Audit, fields site.Fields[T], rows []T) (Table, error) {
	rows, err := SortAudited(rows, fields, r.Sort)
	return Table{Rows: InOrder(fields, rows), Notes: found.Notes()}, err
}

// Notes names the checks that could not run, and those that are switched off, and says what else could change the findings.
func (a Audit) Notes() (notes []string) {
	for _, limitation := range a.Limitations {
		notes = append(notes, DescribeLimitation(limitation)+".")
	}
	if len(a.Off) > 0 {
		notes = append(notes, "Switched off: "+someOf(audit.Names(a.Off))+".")
	}
	return append(notes, a.Warnings()...)
}

// Warnings are those of the Notes that are not about which checks ran.
func (a Audit) Warnings() (warnings []string) {
	if slices.Contains(a.Filter.Checks, "orphan-page") && len(a.Findings) > 0 {
		warnings = slices.Concat(a.crawl.Completeness.Warnings(), a.crawl.Completeness.LeftOutNotes())
	}
	return append(warnings, OldCrawlNotes(a.crawl)...)
}

// DescribeLimitation says which checks could not run, and why.
func DescribeLimitation(h audit.Limitation) string {
	return fmt.Sprintf("%s could not run in full, since %s", someOf(h.Checks), h.Reason)
}

// someOf names the first few checks, and counts the others.
func someOf(checks []string) string {
	if len(checks) <= namedChecks+1 {
		return strings.Join(checks, ", ")
	}
	return fmt.Sprintf("%s and %d other checks", strings.Join(checks[:namedChecks], ", "), len(checks)-namedChecks)
}

// SortAudited sorts checks or what they found, with severities by how bad they are and ties by URL.
func SortAudited[T any](rows []T, fields site.Fields[T], order query.Order) ([]T, error) {
	if order.Field == "" {
		return rows, nil
	}
	field, err := fields.Find(order.Field)
	if err != nil {
		return nil, site.Errorf(site.Invalid, "%s: for these rows %v", option.Sort, err)
	}
	if name := field.Get; field.Name == "severity" {
		field.Type, field.Get = site.Int, func(row T) any { return slices.Index(audit.SeverityNames, name(row).(string)) }
	}
	return field.Sorted(fields.InURLOrder(rows), order.Descending), nil
}
