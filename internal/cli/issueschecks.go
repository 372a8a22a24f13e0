package cli

import (
	"github.com/spf13/cobra"

	"sitegraph/internal/audit"
)

func checksCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{Use: "checks", Short: "List the checks that issues runs", Args: needs()}
	out := newList(a, cmd, audit.CheckFields, "check", "severity", "categories", "advice")
	out.uncut = true
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return out.print(cmd.Context(), audit.Checks) }
	return cmd
}
