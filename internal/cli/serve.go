package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"sitegraph/internal/server"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/artifact"
)

const defaultAddr = "127.0.0.1:8080"

// serveFlags are those of serve. crawl --serve has only addr, and the environment.
type serveFlags struct {
	addr, publicURL, metricsAddr string
	limits                       limitFlags
}

func serveCommand(a *app) *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web app and GraphQL",
		Long: "Serve the web app at /, GraphQL at /graphql and MCP at /mcp, until Ctrl-C.\n" +
			"Once there are accounts it asks for a login. Without any, it serves only this\n" +
			"machine. SITEGRAPH_ADMIN_NAME and SITEGRAPH_ADMIN_PASSWORD make the first one.",
		Example: `  sitegraph serve
  sitegraph serve --addr 127.0.0.1:9000 --db shop.db
  sitegraph serve --public-url https://links.example`,
		Args: needs(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.startLog()
			config, err := a.serverConfig(cmd.Context(), flags)
			if err != nil {
				return err
			}
			return a.serve(cmd.Context(), config)
		},
	}
	cmd.Flags().StringVar(&flags.addr, "addr", defaultAddr, "the `HOST:PORT` to listen on")
	cmd.Flags().StringVar(&flags.publicURL, "public-url", "", "the `URL` that users open ($SITEGRAPH_PUBLIC_URL)")
	a.addAccountsFlag(cmd.Flags())
	cmd.Flags().Func("memory", "keep crawls in memory up to this `SIZE` ("+jobs.FormatSize(artifact.DefaultBudget)+")",
		func(text string) error { return setSize(&a.memory, text) })
	flags.limits.add(cmd.Flags())
	cmd.Flags().StringVar(&flags.metricsAddr, "metrics-addr", "", "serve /metrics and /readyz without a login on `HOST:PORT`")
	a.log.add(cmd.Flags())
	return cmd
}

func checkAddr(flag, addr string) error {
	_, port, err := net.SplitHostPort(addr)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return site.Errorf(site.Invalid, "%s must be a host and a port, such as %s, not %q", flag, defaultAddr, addr)
	}
	return nil
}

// serverConfig stands apart from serve, so that crawl --serve is refused before the crawl and not after.
func (a *app) serverConfig(ctx context.Context, flags serveFlags) (config server.Config, err error) {
	public, publicErr := server.ParsePublicURL(cmp.Or(flags.publicURL, os.Getenv("SITEGRAPH_PUBLIC_URL")))
	openID, openIDErr := server.OpenIDFrom(os.Getenv)
	if flags.metricsAddr != "" {
		err = checkAddr("--metrics-addr", flags.metricsAddr)
	}
	if err := cmp.Or(checkAddr("--addr", flags.addr), err, publicErr, openIDErr); err != nil {
		return config, err
	}
	if err := a.prepareAccounts(ctx); err != nil {
		return config, err
	}
	config = server.Config{
		Addr: flags.addr, MetricsAddr: flags.metricsAddr, PublicURL: public, OpenID: openID, Limits: flags.limits.Limits,
		Accounts: a.accounts, Version: version(),
	}
	if _, err = config.Check(ctx); errors.Is(err, server.ErrNeedsAccount) {
		err = fmt.Errorf("%w; serve on %s, or make one with: %s", err, defaultAddr, a.suggestAccounts("add NAME"))
	}
	return config, err
}

// prepareAccounts opens the accounts for a server. If there is none yet, it makes the one that the environment names.
func (a *app) prepareAccounts(ctx context.Context) error {
	if err := a.openAccounts(); err != nil {
		return err
	}
	if err := a.checkAccountsNotLost(ctx); err != nil {
		return err
	}
	name, password := os.Getenv("SITEGRAPH_ADMIN_NAME"), os.Getenv("SITEGRAPH_ADMIN_PASSWORD")
	if exists, err := a.accounts.Any(ctx); err != nil || exists || name+password == "" {
		return err
	}
	if err := cmp.Or(accounts.CheckName(name), accounts.CheckPassword(password)); err != nil {
		return fmt.Errorf("SITEGRAPH_ADMIN_NAME and SITEGRAPH_ADMIN_PASSWORD: %w", err)
	}
	_, err := a.accounts.Add(ctx, name, password, true)
	if err == nil {
		a.warn("Added %s as the first account, an operator", name)
	}
	return err
}

// serve answers requests until ctx ends.
func (a *app) serve(ctx context.Context, config server.Config) error {
	db, err := a.open(ctx)
	if err != nil {
		return err
	}
	a.waiting.stop()
	db.Library().Artifacts().SetBudget(cmp.Or(a.memory, artifact.DefaultBudget))
	config.Ready = func(url string) {
		if config.PublicURL != nil {
			url += " for " + config.PublicURL.String()
		}
		a.warn("Serving at %s (Ctrl-C stops it)", url)
	}
	return server.Serve(ctx, db, config)
}
