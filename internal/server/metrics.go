package server

import (
	"context"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"

	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/snapshot/library"
)

// serverMonitor is a monitor with the metrics of a server.
type serverMonitor struct {
	*monitor
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
}

func newServerMonitor(library *library.Library, logins *accounts.Store, manager *jobs.Manager) *serverMonitor {
	readStores := func(ctx context.Context) error {
		if _, err := library.Store().Crawls(ctx); err != nil {
			return err
		}
		_, err := logins.Any(ctx)
		return err
	}
	m := &serverMonitor{monitor: newMonitor(readiness{"server", readStores, "the database or the accounts can't be read"})}
	m.requests = m.metrics.NewCounterVec(prometheus.CounterOpts{
		Name: "http_requests_total", Help: "Requests that were answered.",
	}, []string{"route", "code"})
	m.seconds = m.metrics.NewHistogramVec(prometheus.HistogramOpts{
		Name: "http_request_duration_seconds", Help: "The time to answer, which for a subscription is all that it lasted.",
		Buckets: durationBuckets,
	}, []string{"route"})
	m.gauge("snapshot_bytes", "The estimated memory of the loaded crawls, with their indexes and results.", library.Artifacts().Held)
	m.gauge("crawls_running", "Crawls that this server is running.", func() int64 { return manager.Counts().Running })
	m.counter("crawls_finished_total", "Crawls that ran to their end.", func() int64 { return manager.Counts().Finished })
	m.counter("crawls_failed_total", "Crawls that an error ended or kept from starting.", func() int64 { return manager.Counts().Failed })
	m.counter("crawled_pages_total", "Pages that this server's crawls requested.", func() int64 { return manager.Counts().Pages })
	return m
}

func requireOperator(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if account := accounts.From(r.Context()); account != nil && !account.Operator {
			refuse(w, r, http.StatusForbidden, "this is for operators")
			return
		}
		next.ServeHTTP(w, r)
	})
}
