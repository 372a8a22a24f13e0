package audit

import "sitegraph/internal/site"

// CheckFields are all the fields of a check.
var CheckFields = site.Fields[*Check]{
	{Name: "check", Type: site.Text, Doc: "The check's name.", Get: func(c *Check) any { return c.Name }},
	{Name: "severity", Type: site.Text, Doc: "How much it matters.", Get: func(c *Check) any { return c.Severity.String() }},
	{Name: "categories", Type: site.List, Doc: "What it concerns.", Get: func(c *Check) any { return c.Categories.Names() }},
	{Name: "advice", Type: site.Text, Doc: "How to mend it.", Get: func(c *Check) any { return c.Advice }},
}
