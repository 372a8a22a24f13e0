package cli

import (
	"log/slog"

	"github.com/spf13/cobra"

	"sitegraph/internal/engine"
	"sitegraph/internal/server"
)

func workerCommand(a *app) *cobra.Command {
	var options engine.WorkerOptions
	var login loginFlags
	var config, metricsAddr string
	cmd := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Fetch pages for crawls that were started with --nats",
		Long: "Fetch, render and parse pages for the crawls that use the same NATS server.\n" +
			"A site's logins never cross the queue, so give them to each worker.",
		Example: `  sitegraph worker --nats nats://127.0.0.1:4222
  sitegraph worker --nats tls://nats.example --nats-creds worker.creds
  sitegraph worker --config shop.yaml --site shop.example`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				return usageError(cmd, errStrayWord)
			}
			file, err := applyConfig(config, cmd.Flags(), crawlCommand(nil).Flags())
			if err != nil {
				return err
			}
			if options.Login, err = login.readBeside(file, options.Login.CookieFile); err != nil {
				return err
			}
			if metricsAddr != "" {
				if err := checkAddr("--metrics-addr", metricsAddr); err != nil {
					return err
				}
			}
			a.startLog()
			options.Log = func(message string) { slog.Info(message) }
			return server.Work(cmd.Context(), options, metricsAddr)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addOptionFlags(flags, &options, &login)
	flags.Lookup("nats").Usage = "the `URL` of the NATS server"
	flags.Lookup("cookie-file").Hidden = true // it stays for the sake of a clear refusal
	flags.StringArrayVar(&options.Sites, "site", nil, "use the login only for crawls that start on `HOST`")
	flags.StringVar(&config, "config", "", "read these flags from the crawl's YAML `FILE`")
	flags.StringVar(&metricsAddr, "metrics-addr", "", "serve /metrics, /healthz and /readyz on `HOST:PORT`")
	a.log.add(flags)
	return cmd
}
