package cli

import (
	"context"

	"github.com/spf13/cobra"

	"sitegraph/internal/analysis"
	"sitegraph/internal/audit"
)

func issuesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "issues [CHECK]...", Short: "List the site's faults, worst first"}
	out := newList(a, cmd, audit.FindingFields, "check", "url", "detail")
	cmd.RunE = out.reading(func(ctx context.Context, s *analysis.Snapshot, args []string) error {
		checks := audit.Checks
		if len(args) > 0 {
			gate, err := audit.ParseGate(args)
			if err != nil {
				return err
			}
			checks = gate.Checks()
		}
		results, err := audit.Run(ctx, s, checks)
		if err != nil {
			return err
		}
		for _, result := range results {
			if result.Hindrance != "" {
				out.notes = append(out.notes, hindered(result))
			}
		}
		return out.print(ctx, audit.Findings(results))
	})
	return cmd
}
