package fetch

import (
	"context"
	"fmt"
	"sync"
	"time"

	"sitegraph/internal/weburl"
)

// Other people's sites get at most this many checks at once, this far apart.
const (
	courtesyConcurrency = 2
	courtesyInterval    = 100 * time.Millisecond
)

// Pace decides when each request may start.
type Pace struct {
	slots    chan struct{} // one for each request in flight, to any host
	interval time.Duration // the user's rate, or 0
	warn     func(string)

	mu    sync.Mutex
	hosts map[string]*hostPace
}

// NewPace returns a Pace with at most that many requests in flight and, unless rate is 0, that many a second to
// one host. It tells warn when a server is what makes the crawl slow.
func NewPace(concurrency int, rate float64, warn func(string)) *Pace {
	p := &Pace{slots: make(chan struct{}, concurrency), warn: warn, hosts: map[string]*hostPace{}}
	if rate > 0 {
		p.interval = time.Duration(float64(time.Second) / rate)
	}
	return p
}

// hostPace is the gate to one host.
type hostPace struct {
	turn  chan struct{} // held by the first request in line, so that only one watches for room
	freed chan struct{} // tells it that a request ended

	mu        sync.Mutex
	window    window
	inFlight  int
	interval  time.Duration // the least time between two starts
	lastStart time.Time
	notBefore time.Time // from Retry-After
}

func (p *Pace) host(name string, courtesy bool) *hostPace {
	p.mu.Lock()
	defer p.mu.Unlock()
	h := p.hosts[name]
	if h == nil {
		h = &hostPace{turn: make(chan struct{}, 1), freed: make(chan struct{}, 1)}
		h.window, h.interval = newWindow(cap(p.slots)), p.interval
		if courtesy {
			h.window, h.interval = newWindow(courtesyConcurrency), max(p.interval, courtesyInterval)
		}
		p.hosts[name] = h
	}
	return h
}

// KeepDelay spaces a host's requests by its Crawl-delay, unless the user gave a rate.
func (p *Pace) KeepDelay(host string, delay time.Duration) {
	if p.interval > 0 {
		return
	}
	h := p.host(host, false)
	h.mu.Lock()
	h.interval = max(h.interval, delay)
	h.mu.Unlock()
	p.warn(fmt.Sprintf("The robots.txt of %s has a Crawl-delay of %s, which slows the crawl; "+
		"if the site is yours, set the pace with --rate.", host, delay))
}

// Wrap returns a Fetcher that keeps the pace.
func (p *Pace) Wrap(next Fetcher) Fetcher {
	return Func(func(ctx context.Context, req Request) *Result {
		name := weburl.Split(req.URL).Host
		h := p.host(name, req.Courtesy)
		ticket, err := h.enter(ctx, req, p.slots)
		if err != nil {
			return &Result{Err: err}
		}
		req.Spacing = h.spacing()
		result := next.Fetch(ctx, req)
		h.leave(ticket, req, result)
		<-p.slots
		p.explain(name, result)
		return result
	})
}

func (p *Pace) explain(host string, result *Result) {
	if result.retryAfter() > 0 {
		p.warn(fmt.Sprintf("%s asked for pauses with Retry-After, which slows the crawl.", host))
	} else if result.Status == 429 {
		p.warn(fmt.Sprintf("%s answered 429 (too many requests), so the crawl slowed down.", host))
	}
}

// enter waits until the request may start, and takes one of the slots.
func (h *hostPace) enter(ctx context.Context, req Request, slots chan<- struct{}) (ticket, error) {
	select {
	case h.turn <- struct{}{}:
		defer func() { <-h.turn }()
	case <-ctx.Done():
		return ticket{}, ctx.Err()
	}
	if err := h.waitForRoom(ctx, req); err != nil {
		return ticket{}, err
	}
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		return ticket{}, ctx.Err()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.inFlight++
	h.lastStart = time.Now()
	return h.window.ticket(h.inFlight), nil
}

func (h *hostPace) waitForRoom(ctx context.Context, req Request) error {
	for {
		h.mu.Lock()
		limit, spacing := h.window.allowance(req.previous != nil && req.previous.busy())
		wait := max(time.Until(h.notBefore), time.Until(h.lastStart.Add(max(h.interval, spacing))))
		full := h.inFlight >= limit
		h.mu.Unlock()

		var due <-chan time.Time
		if wait > 0 {
			due = time.After(wait)
		} else if !full {
			return nil
		}
		select {
		case <-due:
		case <-h.freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (h *hostPace) spacing() time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.interval
}

func (h *hostPace) leave(t ticket, req Request, result *Result) {
	h.mu.Lock()
	h.window.observe(t, h.inFlight, result, req.previous != nil)
	h.inFlight--
	if pause := result.retryAfter(); pause > max(time.Until(h.notBefore), 0) {
		h.notBefore = time.Now().Add(pause)
	}
	h.mu.Unlock()
	select {
	case h.freed <- struct{}{}:
	default:
	}
}
