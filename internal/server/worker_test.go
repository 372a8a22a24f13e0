package server

import (
	"context"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/internal/engine"
	"sitegraph/internal/testkit/testsite"
	"sitegraph/internal/testkit/testtool"
)

// startWorker runs a worker until the test ends, and returns the root of its metrics once it has connected.
func startWorker(t *testing.T, broker *testtool.Broker) string {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	addr := free.Addr().String()
	free.Close()
	connected, connect := context.WithCancel(t.Context())
	options := engine.WorkerOptions{NATS: crawler.NATS{URL: broker.URL}, Log: func(string) { connect() }}
	ended := make(chan error)
	go func() {
		err := Work(t.Context(), options, addr)
		connect()
		ended <- err
	}()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	<-connected.Done()
	return "http://" + addr
}

func wantMetrics(t *testing.T, root string, lines ...string) string {
	t.Helper()
	_, _, metrics := get(t, root+"/metrics", "")
	for _, line := range lines {
		if !strings.Contains(metrics, "\nsitegraph_worker_"+line+"\n") {
			t.Errorf("%q is missing from:\n%s", line, metrics)
		}
	}
	return metrics
}

func TestAWorkerCountsItsJobs(t *testing.T) {
	t.Parallel()
	broker := testtool.StartBroker(t)
	root := startWorker(t, broker)
	wantMetrics(t, root, `jobs_running{queue="fetch"} 0`, `slots{queue="fetch"} 256`, "nats_connected 1", "fetched_bytes_total 0")

	shop := testsite.Serve(t, testsite.Routes{
		"/": testsite.Page("/a", "/gone", "/dropped"), "/dropped": testsite.Drop,
		"/a": func(w http.ResponseWriter, _ *http.Request) {
			wantMetrics(t, root, `jobs_running{queue="fetch"} 1`)
			w.WriteHeader(http.StatusOK)
		},
	})
	db := must(graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "test.db")))
	defer db.Close()
	options := crawler.Options{
		NATS: crawler.NATS{URL: broker.URL}, NoSitemaps: true, IgnoreRobots: true,
		Pace: crawler.Pace{Concurrency: 1, Retries: new(0)},
	}
	must(crawler.Crawl(t.Context(), db, shop.URL, options))
	options.Login.Header = http.Header{"X-Token": {"secret"}}
	if _, err := crawler.Crawl(t.Context(), db, shop.URL, options); err == nil {
		t.Error("the worker served a crawl whose login it lacks")
	}

	metrics := wantMetrics(t, root, `jobs_running{queue="fetch"} 0`,
		`jobs_total{outcome="2xx",queue="fetch"} 2`, `jobs_total{outcome="4xx",queue="fetch"} 1`,
		`jobs_total{outcome="failed",queue="fetch"} 1`)
	for _, part := range []string{`outcome="refused"`, "worker_job_duration_seconds_count", "go_goroutines"} {
		if !strings.Contains(metrics, part) {
			t.Errorf("%q is missing from:\n%s", part, metrics)
		}
	}
	wantNone(t, metrics, "127.0.0.1", "fetched_bytes_total 0")
}

func TestAWorkerIsReadyOnlyWhileItsBrokerIs(t *testing.T) {
	t.Parallel()
	broker := testtool.StartBroker(t)
	root := startWorker(t, broker)
	await := func(route string, want int) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			status, _, body := get(t, root+route, "")
			if wantNone(t, body, "127.0.0.1"); status == want {
				return
			} else if time.Now().After(deadline) {
				t.Fatalf("%s: got %d, want %d: %s", route, status, want, body)
			}
		}
	}
	await("/readyz", 200)
	broker.Kill()
	await("/readyz", 503)
	await("/healthz", 200)
	wantMetrics(t, root, "nats_connected 0")
	broker.Start()
	await("/readyz", 200)
	wantMetrics(t, root, "nats_connected 1")
}

func TestAWorkerNamesAMetricsAddressThatIsTaken(t *testing.T) {
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	defer taken.Close()
	options := engine.WorkerOptions{NATS: crawler.NATS{URL: "nats://" + taken.Addr().String()}}
	if err := Work(t.Context(), options, taken.Addr().String()); err == nil || !strings.Contains(err.Error(), "choose another with --metrics-addr") {
		t.Errorf("got %v", err)
	}
}
