package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"sitegraph/internal/base/wait"
	"sitegraph/internal/site/option"
)

// readyTimeout is how long a readiness check may take.
const readyTimeout = 3 * time.Second

// durationBuckets reach from a millisecond to over four minutes.
var durationBuckets = prometheus.ExponentialBuckets(0.001, 4, 10)

// monitor serves the health checks and metrics of a server or a worker. None of them names a site or an account.
type monitor struct {
	readiness
	registry *prometheus.Registry
	metrics  promauto.Factory // adds a metric, with the prefix sitegraph_
}

// readiness says when a process can do its work.
type readiness struct {
	process string // "server" or "worker"
	check   func(context.Context) error
	fault   string // what a failed check means; its error is only logged, since that may name a path or a host
}

func newMonitor(ready readiness) *monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return &monitor{ready, registry, promauto.With(prometheus.WrapRegistererWithPrefix("sitegraph_", registry))}
}

func (m *monitor) gauge(name, help string, value func() int64) {
	m.metrics.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
}

func (m *monitor) counter(name, help string, value func() int64) {
	m.metrics.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help}, func() float64 { return float64(value()) })
}

// routes returns the handler of the health checks and the metrics. It does not check logins.
func (m *monitor) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", healthy)
	mux.HandleFunc("GET /readyz", m.ready)
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	return mux
}

// ready answers the readiness check. It runs the check in another goroutine, because SQLite ignores the deadline
// while its file is locked.
func (m *monitor) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeoutCause(r.Context(), readyTimeout, errors.New("no answer came in time"))
	defer cancel()
	if _, err := wait.For(ctx, func() (struct{}, error) { return struct{}{}, m.check(ctx) }); err != nil {
		slog.Warn("the "+m.process+" is not ready", "error", err)
		refuse(w, r, http.StatusServiceUnavailable, m.fault+"; the cause is in the "+m.process+"'s log")
		return
	}
	healthy(w, r)
}

func listenForMetrics(addr string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, cantListen(addr, option.MetricsAddr, err)
	}
	return listener, nil
}

// launch serves the routes in the background, and sends the error that ends the serving to ended.
func (m *monitor) launch(listener net.Listener, ended chan<- error) *http.Server {
	server := launch(listener, m.routes(), ended)
	slog.Info("serving metrics", "url", urlOf(listener.Addr().(*net.TCPAddr))+"/metrics")
	return server
}
