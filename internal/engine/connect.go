package engine

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"os"
	"time"

	"golang.org/x/net/publicsuffix"

	"sitegraph/internal/base/english"
	"sitegraph/internal/crawl/cookiefile"
	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site/option"
)

// connect builds the stack of fetchers that every request goes through. From the outside in, these are robots.txt, the
// folder, cookie gates, giving up on external hosts, retries, HEAD before GET, the pace, and the client or a worker.
func (c *crawl) connect() error {
	login, err := c.newLogin()
	if err != nil {
		return err
	}
	c.transport, c.login = fetch.NewTransport(c.plan.Concurrency, c.plan.Insecure), login
	pace, client := fetch.NewPace(c.plan.Concurrency, c.plan.Rate, c.notes.warn), c.plan.client(c.transport, login)
	if c.plan.Broker != "" {
		client = fetch.Func(c.fetchByWorker)
	}
	requests := fetch.GiveUp(fetch.Retry(c.watch.tries(fetch.HeadFirst(pace.Wrap(client))), *c.plan.Retries))
	if c.plan.Cookies {
		requests = fetch.PassCookieGates(requests)
	}
	if c.scope.folder != nil {
		requests = c.folderFirst(requests)
	}
	c.files = fetch.Files{Fetcher: requests, Rewrite: c.scope.unalias}
	c.robots = &fetch.Robots{Files: c.files, Agent: c.plan.RobotsAgent}
	if !c.plan.IgnoreRobots {
		if c.scope.folder == nil {
			c.robots.OnDelay = pace.KeepDelay
		}
		requests = c.robots.Guard(requests)
	}
	c.requests = requests
	return nil
}

func (p *plan) client(transport *http.Transport, login *fetch.Login) fetch.Fetcher {
	client := &fetch.Client{Transport: transport, Timeout: p.Timeout, UserAgent: p.UserAgent, Login: login}
	if p.rule != nil {
		client.Transport = p.rule.Guard(transport)
	}
	if len(p.Login.Params) > 0 {
		return fetch.SendParams(client, p.Login.Params, p.Start, login.Trusted)
	}
	return client
}

// attach reaches the broker or starts the browser, if the crawl has one. It must come before the first request.
func (c *crawl) attach(ctx context.Context) error {
	switch {
	case c.plan.Broker != "":
		return c.joinFleet(ctx)
	case c.plan.Render:
		return c.startBrowser()
	}
	return nil
}

// folderFirst reads the folder's URLs from disk. If the folder lies below its host's root, it has no robots.txt.
func (c *crawl) folderFirst(network fetch.Fetcher) fetch.Fetcher {
	disk := &fetch.Client{Transport: c.scope.folder, Timeout: c.plan.Timeout}
	return fetch.Func(func(ctx context.Context, req fetch.Request) *fetch.Result {
		switch {
		case c.scope.folder.Contains(req.URL):
			return disk.Fetch(ctx, req)
		case c.scope.isFolderRobots(req.URL):
			return &fetch.Result{Status: http.StatusNotFound}
		}
		return network.Fetch(ctx, req)
	})
}

// parser returns a Fetcher of parsed pages. It caches resolved URLs, so it is valid only until the scope's home
// changes.
func (c *crawl) parser() fetch.Fetcher {
	if c.plan.Render {
		return c.scope.parser().Wrap(fetch.Func(c.fetchRendered))
	}
	return c.scope.parser().Wrap(c.headStart.wrap(c.requests))
}

func (s *scope) parser() *fetch.Parser {
	options := extract.Options{Agent: s.RobotsAgent, IgnoreNoindex: s.IgnoreNoindex, Rewrite: s.rewrite, Extractions: s.extractions}
	return fetch.NewParser(options, s.signedIn)
}

func (c *crawl) newLogin() (*fetch.Login, error) {
	given := c.plan.Login
	login := &fetch.Login{Header: given.Header, User: given.User, Trusted: c.scope.trusted, Internal: c.scope.internal}
	if !c.plan.Cookies {
		return login, nil
	}
	jar, err := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	if login.Jar = jar; err != nil || given.CookieFile == "" {
		return login, err
	}
	return login, c.loadCookies(jar, given.CookieFile)
}

func (c *crawl) loadCookies(jar http.CookieJar, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return fmt.Errorf("%s: %w", option.CookieFile, err)
	}
	defer file.Close()
	loaded, expired, err := cookiefile.Load(file, jar, time.Now())
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if loaded == 0 {
		c.notes.close(fmt.Sprintf("The cookie file has no cookie that is still valid (%s expired); export it again.",
			english.Number(expired)))
	}
	return nil
}
