package engine

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/errgroup"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/crawl/fleet"
	"sitegraph/internal/crawl/render"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

const (
	workerFetches = 256 // at once, over all crawls; in practice each crawl's own pace is the limit
	workerCrawls  = 8   // whose connections and caches are kept
)

// WorkerOptions says whom a worker serves, and with what.
type WorkerOptions struct {
	NATS     site.NATS
	Login    site.Login // goes where each crawl's own would; it may not have a CookieFile
	Sites    []string   // if any, the Login serves only crawls that start on these hosts
	Chromium string     // "" for the one on the PATH; without any, the worker doesn't render
	Log      func(message string)
}

// Work fetches, renders and parses pages for the crawls that use the same broker, until ctx ends.
func Work(ctx context.Context, options WorkerOptions) error {
	w, err := NewWorker(options)
	if err != nil {
		return err
	}
	defer w.Close()
	return w.Run(ctx)
}

// Worker does the jobs of crawls. Its state may be asked for while it runs.
type Worker struct {
	WorkerOptions
	// Observe is called as each job begins, and the function that it returns as the job ends. Set it before Run.
	Observe func(fleet.Queue) func(JobOutcome)

	browser  *render.Browser            // nil without Chromium
	conn     atomic.Pointer[fleet.Conn] // nil until Run has connected
	stopping atomic.Bool

	mu      sync.Mutex
	clients *simplelru.LRU[string, *client] // by setup
}

// client is what a worker keeps for one crawl.
type client struct {
	*scope
	transport *http.Transport
	requests  fetch.Fetcher
	pages     *fetch.Parser
	cache     *render.Cache
}

// NewWorker checks the options, and returns a worker that must be closed.
func NewWorker(options WorkerOptions) (_ *Worker, err error) {
	w := &Worker{WorkerOptions: options}
	w.Observe = func(fleet.Queue) func(JobOutcome) { return func(JobOutcome) {} }
	if w.Log == nil {
		w.Log = func(string) {}
	}
	switch {
	case w.NATS.URL == "":
		return nil, site.Errorf(site.Invalid, "a worker needs its broker, as in %s nats://127.0.0.1:4222", option.NATS)
	case w.Login.CookieFile != "":
		return nil, site.Errorf(site.Invalid, "a worker keeps no cookies; give a session with %s 'Cookie: NAME=VALUE'", option.Header)
	case !w.Login.ValidHeader():
		return nil, site.Errorf(site.Invalid, "a %s holds a character that no header can", option.Header)
	}
	if w.Sites, err = plainHosts(option.WorkerSite, w.Sites); err != nil {
		return nil, err
	}
	if path, err := render.Find(w.Chromium); err == nil {
		w.browser = render.New(path)
	} else if w.Chromium != "" {
		return nil, err
	}
	w.clients, err = simplelru.NewLRU(workerCrawls, func(_ string, c *client) { c.transport.CloseIdleConnections() })
	return w, err
}

// Close ends the worker's browser and its connections to sites.
func (w *Worker) Close() {
	if w.clients.Purge(); w.browser != nil {
		w.browser.Close()
	}
}

// Run connects to the broker, and does jobs until ctx ends.
func (w *Worker) Run(ctx context.Context) error {
	conn, err := fleet.Connect(ctx, w.NATS, w.Log)
	if err != nil {
		return err
	}
	defer conn.Close()
	w.conn.Store(conn)
	group, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, func() { w.stopping.Store(true) })
	for queue, slots := range w.Slots() {
		if slots > 0 {
			group.Go(func() error { return conn.Work(ctx, queue, slots, w.handler(queue)) })
		}
	}
	abilities := "It has no Chromium, so it doesn't render."
	if w.browser != nil {
		abilities = fmt.Sprintf("It renders %d pages at once.", render.Tabs())
	}
	w.Log("This worker serves the crawls at " + fleet.Public(w.NATS.URL) + ". " + abilities)
	return group.Wait()
}

func (w *Worker) handler(queue fleet.Queue) fleet.Handler {
	return func(ctx context.Context, payload []byte, ask fleet.Ask) []byte {
		ended := w.Observe(queue)
		r, fetched := w.do(ctx, payload, ask)
		ended(outcomeOf(ctx, r, fetched))
		return fetch.Encode(r)
	}
}

// do does a job, and also returns how many bytes of a body it fetched.
func (w *Worker) do(ctx context.Context, payload []byte, ask fleet.Ask) (_ report, fetched int) {
	var o order
	if fetch.Decode(payload, &o) != nil || o.Version != ownVersion {
		return report{Refusal: "a worker runs another version of sitegraph; give all the same"}, 0
	}
	c, err := w.clientFor(o.Setup)
	if err != nil {
		return report{Refusal: err.Error()}, 0
	}
	req, result := o.Request, o.Page
	if result == nil {
		result = c.requests.Fetch(ctx, req)
		fetched = len(result.Body)
	} else {
		s := render.Site{Resources: c.cache.Wrap(fromCrawl(ask)), UserAgent: c.UserAgent, Timeout: c.Timeout}
		w.browser.Render(ctx, req.URL, result, s)
	}
	toBeRendered := o.Page == nil && c.Render && render.Wanted(req, result)
	if (req.Mode == fetch.Page || req.Mode == fetch.Status) && !toBeRendered {
		c.pages.Parse(req, result)
	}
	return report{Result: result, Login: len(c.Login.Flags()) > 0}, fetched
}

// fromCrawl returns a Fetcher that forwards a browser's requests to the crawl.
func fromCrawl(ask fleet.Ask) fetch.Fetcher {
	return fetch.Func(func(ctx context.Context, req fetch.Request) *fetch.Result {
		result := &fetch.Result{}
		answer, err := ask(ctx, fetch.Encode(req))
		if err == nil {
			err = fetch.Decode(answer, result)
		}
		result.Err = cmp.Or(err, result.Err)
		return result
	})
}

func (w *Worker) clientFor(encoded []byte) (*client, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if c, known := w.clients.Get(string(encoded)); known {
		return c, nil
	}
	var s setup
	if err := fetch.Decode(encoded, &s); err != nil {
		return nil, err
	}
	login, err := w.loginFor(&s.Plan)
	if err != nil {
		return nil, err
	}
	s.Plan.Login = login
	scope, err := newScope(&plan{s.Plan, s.Rule})
	if err != nil {
		return nil, err
	}
	scope.home = s.Home
	c := &client{scope: scope, transport: fetch.NewTransport(scope.Concurrency, scope.Insecure), pages: scope.parser(), cache: render.NewCache()}
	c.requests = scope.client(c.transport, &fetch.Login{Header: login.Header, User: login.User, Trusted: scope.trusted})
	w.clients.Add(string(encoded), c)
	w.Log("Fetching for a crawl of " + s.Home)
	return c, nil
}

// loginFor refuses a crawl that was started with a secret that this worker lacks: it would store a sign-in page.
func (w *Worker) loginFor(p *site.Plan) (login site.Login, err error) {
	host := weburl.Split(p.Start).Host
	if len(w.Sites) == 0 || slices.ContainsFunc(w.Sites, func(own string) bool { return weburl.Twins(own, host) }) {
		login = w.Login
	}
	for _, flag := range p.Logins {
		if !slices.ContainsFunc(login.Flags(), func(own string) bool { return strings.EqualFold(own, flag) }) {
			return login, fmt.Errorf("a worker lacks the crawl's %s; give it to every worker", flag)
		}
	}
	return login, nil
}
