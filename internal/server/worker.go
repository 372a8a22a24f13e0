package server

import (
	"context"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"sitegraph/internal/crawl/fleet"
	"sitegraph/internal/engine"
)

// Work runs a worker until ctx ends, and serves its health checks and metrics on metricsAddr unless that is "".
func Work(ctx context.Context, options engine.WorkerOptions, metricsAddr string) error {
	worker, err := engine.NewWorker(options)
	if err != nil {
		return err
	}
	defer worker.Close()
	if metricsAddr == "" {
		return worker.Run(ctx)
	}
	listener, err := listenForMetrics(metricsAddr)
	if err != nil {
		return err
	}
	monitor := newWorkerMonitor(worker)
	worker.Observe = monitor.observe

	ctx, stopWork := context.WithCancel(ctx)
	defer stopWork()
	failed, worked := make(chan error, 1), make(chan error)
	defer stop(monitor.launch(listener, failed))
	go func() { worked <- worker.Run(ctx) }()
	select {
	case err = <-worked:
	case err = <-failed:
		stopWork()
		<-worked
	}
	return err
}

// workerMonitor is a monitor with the metrics of a worker.
type workerMonitor struct {
	*monitor
	jobs    *prometheus.CounterVec
	seconds *prometheus.HistogramVec
	running *prometheus.GaugeVec
	bytes   prometheus.Counter
}

func newWorkerMonitor(worker *engine.Worker) *workerMonitor {
	m := &workerMonitor{monitor: newMonitor(readiness{"worker", worker.Ready, "the worker can't take jobs from NATS"})}
	m.jobs = m.metrics.NewCounterVec(prometheus.CounterOpts{
		Name: "worker_jobs_total", Help: "Jobs that ended, by the class of the site's status or by why there was none.",
	}, []string{"queue", "outcome"})
	m.seconds = m.metrics.NewHistogramVec(prometheus.HistogramOpts{
		Name: "worker_job_duration_seconds", Help: "The time to fetch or render a page, and to parse it.",
		Buckets: durationBuckets,
	}, []string{"queue"})
	m.running = m.metrics.NewGaugeVec(prometheus.GaugeOpts{
		Name: "worker_jobs_running", Help: "Jobs that are under way.",
	}, []string{"queue"})
	m.bytes = m.metrics.NewCounter(prometheus.CounterOpts{
		Name: "worker_fetched_bytes_total", Help: "The size of the bodies that were fetched.",
	})
	slots := m.metrics.NewGaugeVec(prometheus.GaugeOpts{
		Name: "worker_slots", Help: "The most jobs that may be under way at once.",
	}, []string{"queue"})
	for queue, count := range worker.Slots() {
		slots.WithLabelValues(string(queue)).Set(float64(count))
		m.running.WithLabelValues(string(queue)).Set(0)
	}
	m.gauge("worker_nats_connected", "1 while the worker is connected to NATS, else 0.", func() int64 {
		if worker.Connected() {
			return 1
		}
		return 0
	})
	return m
}

// observe counts a job that begins, and returns the function that counts its end.
func (m *workerMonitor) observe(queue fleet.Queue) func(engine.JobOutcome) {
	name, began := string(queue), time.Now()
	m.running.WithLabelValues(name).Inc()
	return func(outcome engine.JobOutcome) {
		m.running.WithLabelValues(name).Dec()
		m.seconds.WithLabelValues(name).Observe(time.Since(began).Seconds())
		m.jobs.WithLabelValues(name, outcomeLabel(outcome)).Inc()
		m.bytes.Add(float64(outcome.Bytes))
	}
}

func outcomeLabel(outcome engine.JobOutcome) string {
	switch {
	case outcome.Refused:
		return "refused"
	case outcome.Abandoned:
		return "abandoned"
	case outcome.Failed:
		return "failed"
	}
	return strconv.Itoa(outcome.Status/100) + "xx"
}
