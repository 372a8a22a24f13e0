// Package fetch turns a URL into a parsed page. A Client makes one request, and small layers around it add
// pace, retries, robots.txt and parsing.
package fetch

import (
	"context"
	"net/http"
	"time"

	"sitegraph/internal/crawl/extract"
)

// Fetcher answers requests, and is safe for concurrent use. A failure is part of the Result.
type Fetcher interface {
	Fetch(ctx context.Context, req Request) *Result
}

// Func is a function that serves as a Fetcher.
type Func func(ctx context.Context, req Request) *Result

// Fetch calls f.
func (f Func) Fetch(ctx context.Context, req Request) *Result { return f(ctx, req) }

// Mode says how much of a response is wanted.
type Mode uint8

// The modes.
const (
	Page     Mode = iota // its body, if it is HTML
	Status               // no body
	File                 // its body, whatever it is
	Resource             // the same, whatever its status: a page in a browser asked for it
)

// Request asks for one URL. Redirects are never followed.
type Request struct {
	URL      string
	Mode     Mode
	Courtesy bool // a status check on another site, made slowly and without reading its robots.txt
	MaxBytes int  // of a File
	Probe    bool // it tests whether the site is open, so it skips the queue and is not retried

	// A Resource may have these.
	Method string // GET if empty
	Header http.Header
	Body   []byte

	Spacing time.Duration // the least time between two requests to its host; Pace sets it

	Head   bool       // HeadFirst sets it
	Unless Validators // Reuse sets them to make the request conditional

	previous *Result // of the try before this one
	claim    *claim  // a Parser sets it
}

// repeatable reports whether a request may be retried. A script's POST may change something, and a script's request
// that timed out may be a long poll.
func (r Request) repeatable(after *Result) bool {
	return !r.Probe && (r.Mode != Resource || r.Method == "" && !after.failure().Timeout)
}

// Result is the outcome of a Request. Each layer fills in its part: the Client the response, the browser Rendered, and
// the Parser the page.
type Result struct {
	Err error `cbor:"-"` // no usable answer: a *Failure, a *Refusal, ErrGivenUp or the context's error

	Status  int
	Header  http.Header
	Body    []byte // decoded; nil if it was not read, or once it is parsed
	Size    int
	Started time.Time
	Latency time.Duration // until the headers came
	Took    time.Duration // until it ended

	Rendered *extract.Rendered `cbor:"-"` // nil unless a browser ran the page, or once it is parsed

	// A Parser sets these.
	Parsed   bool
	Page     extract.Page // without its Document, which is in Packed
	Packed   []byte
	TextHash uint64 `cbor:"-"` // comparable only within one process
	Barrier  Barrier
	Buttons  []int // the indexes of the links that would change something for a signed-in user

	BlockedForGooglebot bool // robots.txt forbids the URL to Googlebot
}

// refused reports whether the server asked for fewer requests.
func (r *Result) refused() bool {
	return r.Status == http.StatusTooManyRequests || r.Status == http.StatusServiceUnavailable
}

// busy reports whether the status may be one of a server that can't keep up.
func (r *Result) busy() bool {
	return r.refused() || r.Status == http.StatusInternalServerError ||
		r.Status == http.StatusBadGateway || r.Status == http.StatusGatewayTimeout
}

// Transient reports whether another try may well succeed.
func (r *Result) Transient() bool { return r.busy() || r.failure().Transient }
