package server

import (
	"cmp"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// observe counts and logs each request. The log leaves out the query, which may hold a sign-in code.
func (m *serverMonitor) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, route, began := &statusWriter{ResponseWriter: w}, routeOf(r.URL.Path), time.Now()
		defer func() { // This is deferred because a download that fails halfway ends in a panic.
			status, seconds := cmp.Or(answer.status, http.StatusOK), time.Since(began).Seconds()
			m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
			m.seconds.WithLabelValues(route).Observe(seconds)
			slog.Debug("request", "method", r.Method, "path", r.URL.Path, "status", status, "seconds", seconds)
		}()
		next.ServeHTTP(answer, r)
	})
}

var routeNames = []string{"graphql", "mcp", "export", "app", "login", "logout", "healthz", "readyz", "metrics"}

// routeOf returns a path's label in the metrics. There are only a few labels, because each makes a time series.
func routeOf(path string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	if name := cmp.Or(first, "app"); slices.Contains(routeNames, name) {
		return name
	}
	return "other"
}

// statusWriter notes the status of a response.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
