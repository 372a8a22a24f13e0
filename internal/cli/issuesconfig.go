package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"sitegraph/internal/analysis/audit"
)

// auditConfigFlag adds --config to a command that runs checks, and returns the function that reads the file.
// Of crawl's keys, only those that mean the same for this command hold.
func auditConfigFlag(cmd *cobra.Command) func() (audit.Settings, error) {
	name := cmd.Flags().String("config", "", "read the checks' settings from a YAML `FILE`")
	return func() (audit.Settings, error) {
		shared := pflag.NewFlagSet("", pflag.ContinueOnError)
		for _, key := range []string{"db", "crawl", "fail-on"} {
			if flag := cmd.Flag(key); flag != nil {
				shared.AddFlag(flag)
			}
		}
		file, err := applyConfig(*name, shared, crawlCommand(nil).Flags())
		return file.settings, err
	}
}

func plainWord(node *yaml.Node) string {
	return strings.ToLower(strings.TrimSpace(resolved(node).Value))
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// readChecks reads the mapping from the names of checks to their settings.
func (c *config) readChecks(node *yaml.Node) error {
	if node = resolved(node); node.Kind != yaml.MappingNode && node.Tag != "!!null" {
		return c.errorAt(node, `under "checks:", expected indented lines such as "long-title: off"`)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if _, err := audit.Named(pair[0].Value); err != nil {
			return c.errorAt(pair[0], "%v", err)
		}
		check := audit.CheckSettings{Check: pair[0].Value}
		if err := c.readCheck(resolved(pair[1]), &check); err != nil {
			return err
		}
		c.settings.Checks = append(c.settings.Checks, check)
		if _, err := c.settings.Catalogue(); err != nil {
			return c.errorAt(pair[0], "%v", err)
		}
	}
	return nil
}

// readCheck reads a mapping of settings, or one value that stands for itself: off, a severity or a limit.
func (c *config) readCheck(node *yaml.Node, check *audit.CheckSettings) error {
	if node.Kind != yaml.MappingNode {
		on, isSwitch := switches[plainWord(node)]
		check.Off, check.Severity, check.Limit = isSwitch && !on, severityIn(node), numberIn(node)
		if !isSwitch && check.Severity == nil && check.Limit == nil {
			return c.errorAt(node, "%s takes off, a severity, a whole number, or indented settings", check.Check)
		}
		return nil
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if err := c.readSetting(pair[0], pair[1], check); err != nil {
			return err
		}
	}
	return nil
}

func (c *config) readSetting(key, value *yaml.Node, check *audit.CheckSettings) error {
	var valid bool
	var expected string
	switch plainWord(key) {
	case "ignore":
		return c.readPatterns(value, &check.Ignore)
	case "off":
		check.Off, valid = switches[plainWord(value)]
		expected = "true or false"
	case "severity":
		check.Severity = severityIn(value)
		valid, expected = check.Severity != nil, "error, warning or info"
	case "limit":
		check.Limit = numberIn(value)
		valid, expected = check.Limit != nil, "a whole number, such as 1200"
	default:
		return c.errorAt(key, "%.40q is no setting of a check; use off, severity, limit or ignore", key.Value)
	}
	if !valid {
		return c.errorAt(value, "%s takes %s", plainWord(key), expected)
	}
	return nil
}

var switches = map[string]bool{"on": true, "true": true, "yes": true, "off": false, "false": false, "no": false}

func severityIn(node *yaml.Node) *audit.Severity {
	if severity, err := parseName[audit.Severity](plainWord(node), audit.SeverityNames); err == nil {
		return &severity
	}
	return nil
}

func numberIn(node *yaml.Node) *int {
	if n, err := strconv.Atoi(plainWord(node)); err == nil {
		return &n
	}
	return nil
}

// readPatterns adds one URL pattern, or a list of them.
func (c *config) readPatterns(node *yaml.Node, patterns *[]string) error {
	if *patterns == nil {
		*patterns = []string{} // An empty list still replaces the one that the site has saved.
	}
	items := []*yaml.Node{node}
	if resolved(node).Kind == yaml.SequenceNode {
		items = resolved(node).Content
	}
	for _, item := range items {
		switch item = resolved(item); {
		case item.Kind != yaml.ScalarNode:
			return c.errorAt(item, "ignore takes a list of URL patterns, such as /archive/*")
		case audit.Find(item.Value) != nil:
			return c.errorAt(item, `ignore takes URL patterns; for a check, write "%s: off" under "checks:"`, item.Value)
		case item.Tag != "!!null":
			*patterns = append(*patterns, item.Value)
		}
	}
	return nil
}
