package cli

import (
	"context"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"sitegraph/internal/server"
	"sitegraph/internal/site"
)

const defaultAddr = "127.0.0.1:8080"

func serveCommand(a *app) *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the crawls over GraphQL",
		Long:  "Serve the database's crawls at /graphql, until Ctrl-C.\nNew crawls show without a restart.",
		Example: `  sitegraph serve
  sitegraph serve --addr 127.0.0.1:9000 --db shop.db`,
		Args: needs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := checkAddr(addr); err != nil {
				return err
			}
			return a.serve(cmd.Context(), addr)
		},
	}
	cmd.Flags().StringVar(&addr, "addr", defaultAddr, "the `HOST:PORT` to listen on")
	return cmd
}

func checkAddr(addr string) error {
	_, port, err := net.SplitHostPort(addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return site.Errorf(site.Invalid, "--addr must be a host and a port, such as %s, not %q", defaultAddr, addr)
	}
	return nil
}

// serve answers requests until ctx ends.
func (a *app) serve(ctx context.Context, addr string) error {
	db, err := a.open(ctx)
	if err != nil {
		return err
	}
	return server.Serve(ctx, db, addr, func(url string) { a.warn("Serving at %s (Ctrl-C stops it)", url) })
}
