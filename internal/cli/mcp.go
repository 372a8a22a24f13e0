package cli

import (
	"context"
	"sync"

	"github.com/spf13/cobra"

	"sitegraph/internal/server/assistant"
	"sitegraph/internal/snapshot/library"
)

func mcpCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Answer an AI assistant, over the Model Context Protocol",
		Long: `Speak the Model Context Protocol on standard input and output. An assistant
starts this command itself, so give it the database's full path. Each question
is a tool. The assistant can add and reject tasks, but can't change a site.`,
		Example: "  sitegraph mcp --db /home/me/sites/sitegraph.db",
		Args:    needs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.waiting.stop()
			service := assistant.Service{Library: a.sharedLibrary(), Crawl: a.crawlID, Version: version()}
			return service.Serve(cmd.Context(), a.stdin, a.stdout)
		},
	}
}

// sharedLibrary returns a function like library that several goroutines may call.
func (a *app) sharedLibrary() func(context.Context) (*library.Library, error) {
	var mu sync.Mutex
	var opened *library.Library
	return func(ctx context.Context) (*library.Library, error) {
		mu.Lock()
		defer mu.Unlock()
		if opened != nil {
			return opened, nil
		}
		found, err := a.library(ctx)
		if err != nil {
			return nil, err
		}
		if err := a.assignSites(ctx); err != nil {
			return nil, err
		}
		opened = found
		return opened, nil
	}
}
