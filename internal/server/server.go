// Package server serves a database's crawls over HTTP.
package server

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"log/slog"
	"net"
	"net/http"
	"time"

	"sitegraph/graphdb"
	"sitegraph/graphql"
	"sitegraph/internal/bridge"
	"sitegraph/internal/server/guard"
	"sitegraph/internal/site"
)

// stopGrace is how long requests under way may take to finish once the server is told to stop.
const stopGrace = 5 * time.Second

//go:embed index.html
var indexHTML string

var index = template.Must(template.New("index").Parse(indexHTML))

// Serve listens on addr until ctx ends, and then returns nil. Once it accepts connections it calls ready,
// unless that is nil, with a URL that reaches it.
func Serve(ctx context.Context, db *graphdb.DB, addr string, ready func(url string)) error {
	host, _, err := net.SplitHostPort(addr)
	if err != nil {
		return site.Errorf(site.Invalid, "%q is no address to listen on; give a host and port, such as 127.0.0.1:8080", addr)
	}
	listener, err := listen(addr)
	if err != nil {
		return err
	}
	server := &http.Server{
		Handler:           routes(db, host),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      3 * time.Minute, // longer than a query may run
		IdleTimeout:       2 * time.Minute,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	if ready != nil {
		ready(urlOf(listener.Addr().(*net.TCPAddr)))
	}
	select {
	case err := <-failed:
		return fmt.Errorf("serving on %s: %w", addr, err)
	case <-ctx.Done():
		stop(server)
		return nil
	}
}

func listen(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("can't listen on %s (%w); choose another with --addr", addr, failure.Err)
	}
	if err == nil && !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		slog.Warn("the server has no login, so anyone who can reach this address can read every crawl", "addr", addr)
	}
	return listener, err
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

func routes(db *graphdb.DB, host string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/graphql", graphql.Handler(db))
	mux.Handle("GET /export/{crawl}/{name}", newDownloads(bridge.Library(db)))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = index.Execute(w, r.Host) // fails only if the client has gone
	})
	return secured(guard.Wrap(mux, host))
}

func secured(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy",
			"default-src 'none'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}
