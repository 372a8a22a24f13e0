// Package server serves a database's crawls over HTTP, and the health checks and metrics of a server or a worker.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"sitegraph/graphdb"
	"sitegraph/graphql"
	"sitegraph/internal/server/assistant"
	"sitegraph/internal/server/web"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot/library"
)

// stopGrace is how long requests in progress may take to finish once the server is told to stop.
const stopGrace = 5 * time.Second

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Config says how to serve. Only Addr and Accounts are needed.
type Config struct {
	Addr        string
	Accounts    *accounts.Store
	PublicURL   *url.URL // the origin at which users reach the server, from ParsePublicURL
	OpenID      *OpenID  // another way to sign in
	Limits      jobs.Limits
	MetricsAddr string           // where /metrics and /readyz need no login; "" for nowhere
	Version     string           // what /mcp tells its clients
	Ready       func(url string) // is called once connections are accepted
}

// Serve listens until ctx ends, and then returns nil.
func Serve(ctx context.Context, db *graphdb.DB, config Config) error {
	addr, err := config.Check(ctx)
	if err != nil {
		return err
	}
	if err := config.Accounts.CheckNotLost(ctx, db.Library().Store()); err != nil {
		return err
	}
	assignSites(ctx, db, config)
	listener, err := net.ListenTCP("tcp", addr)
	if err != nil {
		return cantListen(config.Addr, option.Addr, err)
	}
	defer listener.Close()
	var metricsListener net.Listener
	if config.MetricsAddr != "" {
		if metricsListener, err = listenForMetrics(config.MetricsAddr); err != nil {
			return err
		}
		defer metricsListener.Close()
	}

	exposed := config.exposedAt(addr)
	service, stopWork := startWork(ctx, db, config, exposed)
	defer stopWork()
	monitor, failed := newServerMonitor(db.Library(), config.Accounts, service.Jobs), make(chan error, 2)
	gate := newGate(config, exposed, routes(db, service, monitor.monitor, config.Version))
	gate.onAccounts = sync.OnceFunc(func() { recordAccounts(ctx, db) })
	if hasAccounts, _ := config.Accounts.Any(ctx); hasAccounts {
		gate.onAccounts()
	}
	handler := monitor.observe(withSecurityHeaders(gate))
	defer stop(launch(listener, handler, failed))
	if metricsListener != nil {
		defer stop(monitor.launch(metricsListener, failed))
	}
	if config.Ready != nil {
		config.Ready(urlOf(listener.Addr().(*net.TCPAddr)))
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		slog.Info("stopping", "runningCrawls", service.Jobs.Counts().Running)
		return nil
	}
}

// recordAccounts notes in the database that it has accounts. A failure is only logged, because a read-only database
// can still be served.
func recordAccounts(ctx context.Context, db *graphdb.DB) {
	if err := accounts.Expect(ctx, db.Library().Store()); err != nil {
		slog.Warn("can't record in the database that it has accounts", "error", err)
	}
}

// assignSites brings the crawls of the first release into their projects' sites. A failure is only logged, as above.
func assignSites(ctx context.Context, db *graphdb.DB, config Config) {
	if err := (projects.Service{Accounts: config.Accounts, Crawls: db.Library().Store()}).AssignSites(ctx); err != nil {
		slog.Warn("can't record in the database which sites its crawls are of", "error", err)
	}
}

// launch serves in the background, and sends the error that ends the serving to ended.
func launch(listener net.Listener, handler http.Handler, ended chan<- error) *http.Server {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      3 * time.Minute, // longer than a query may run
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	go func() { ended <- fmt.Errorf("serving on %s: %w", listener.Addr(), server.Serve(listener)) }()
	return server
}

// Check returns the address to listen on. It refuses to let other machines reach a server that has no account.
func (c Config) Check(ctx context.Context) (*net.TCPAddr, error) {
	if _, _, err := net.SplitHostPort(c.Addr); err != nil {
		return nil, site.Errorf(site.Invalid, "%q is no address to listen on; give a host and port, such as 127.0.0.1:8080", c.Addr)
	}
	addr, err := net.ResolveTCPAddr("tcp", c.Addr)
	if err != nil {
		return nil, cantListen(c.Addr, option.Addr, err)
	}
	hasAccounts, err := c.Accounts.Any(ctx)
	if err == nil && !hasAccounts && c.exposedAt(addr) {
		err = ErrNeedsAccount
	}
	return addr, err
}

// ErrNeedsAccount is the error for serving other machines without any account.
var ErrNeedsAccount = site.Errorf(site.Invalid, "a server that other machines can reach needs an account")

// exposedAt reports whether other machines can reach the server. A public URL counts, because it belongs to a proxy
// that passes on their requests.
func (c Config) exposedAt(addr *net.TCPAddr) bool { return !addr.IP.IsLoopback() || c.PublicURL != nil }

func cantListen(addr, flag string, err error) error {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("can't listen on %s (%w); choose another with %s", addr, err, flag)
}

func stop(server *http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), stopGrace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		_ = server.Close() // cuts off the requests that are left
	}
}

func urlOf(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		addr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: addr.Port}
	}
	return "http://" + addr.String()
}

// routes returns the handler behind the gate, which puts the caller into each request's context.
func routes(db *graphdb.DB, service projects.Service, monitor *monitor, version string) http.Handler {
	mux, status := http.NewServeMux(), monitor.routes()
	mux.Handle("GET /readyz", status)
	mux.Handle("GET /metrics", requireOperator(status))
	mux.Handle("/graphql", graphql.Endpoint(db, service))
	mux.Handle("/mcp", assistant.Service{
		Library:  func(context.Context) (*library.Library, error) { return db.Library(), nil },
		Accounts: service.Accounts, Version: version,
	}.Handler())
	files := downloads{db.Library(), service.Accounts}
	mux.Handle("GET /export/{crawl}/{name}", files.handler(files.sendExport))
	mux.Handle("GET /export/{crawl}/report/preview", files.handler(files.sendPreview))
	mux.Handle("GET /export/{crawl}/tables/{name}", files.handler(files.sendTable))
	mux.Handle("GET /{$}", web.Handler())
	mux.Handle("GET /app/", web.Handler())
	return mux
}

func withSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}
