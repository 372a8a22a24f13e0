package audit

import "sitegraph/internal/site"

// Finding is one fault. There is one for each check, page and target.
type Finding struct {
	Check  *Check
	Page   *site.Page // the page to edit
	Target string     // the URL on it that is at fault, or "" if the page itself is
	Detail string     // the evidence
}

// FindingFields are all the fields of a finding.
var FindingFields = site.Fields[Finding]{
	{Name: "check", Type: site.Text, Doc: "The check that found it.", Get: func(f Finding) any { return f.Check.Name }},
	{Name: "severity", Type: site.Text, Doc: "How much it matters.",
		Get: func(f Finding) any { return f.Check.Severity.String() }},
	{Name: "categories", Type: site.List, Doc: "What it concerns.",
		Get: func(f Finding) any { return f.Check.Categories.Names() }},
	{Name: "url", Type: site.Text, Doc: "The page to edit.", Get: func(f Finding) any { return f.Page.URL }},
	{Name: "detail", Type: site.Text, Doc: "The evidence.", Get: func(f Finding) any { return f.Detail }},
	{Name: "target", Type: site.Text, Doc: "The URL on the page that is at fault.",
		Get: func(f Finding) any { return site.OrNull(f.Target) }},
}

// Result is what one check found.
type Result struct {
	Check    *Check
	Findings []Finding // by page, then target

	// Hindrance says why the check could not run, or not over the whole site. Its findings still stand, but
	// having none is then no pass.
	Hindrance string
}

// Findings lists the findings of all results, in their order.
func Findings(results []Result) (findings []Finding) {
	for _, result := range results {
		findings = append(findings, result.Findings...)
	}
	return findings
}
