package crawler

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"os"
	"time"

	"golang.org/x/net/publicsuffix"

	"sitegraph/internal/cookiefile"
	"sitegraph/internal/extract"
	"sitegraph/internal/fetch"
	"sitegraph/internal/words"
)

// connect stacks the layers that every request goes through.
func (c *crawl) connect() error {
	login, err := c.login()
	if err != nil {
		return err
	}
	c.transport = fetch.NewTransport(c.plan.Concurrency, c.plan.Insecure)
	pace := fetch.NewPace(c.plan.Concurrency, c.plan.Rate, c.notes.warn)
	client := &fetch.Client{Transport: c.transport, Timeout: c.plan.Timeout, UserAgent: c.plan.UserAgent, Login: login}
	if c.plan.rule != nil {
		client.Transport = c.plan.rule.Guard(c.transport)
	}
	requests := fetch.GiveUp(fetch.Retry(fetch.HeadFirst(pace.Wrap(client)), *c.plan.Retries))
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

// parser returns the Fetcher of parsed pages. It caches URLs, so it holds only while the scope's home does.
func (c *crawl) parser() fetch.Fetcher {
	options := extract.Options{Agent: c.plan.RobotsAgent, IgnoreNoindex: c.plan.IgnoreNoindex, Rewrite: c.scope.rewrite}
	return fetch.Parse(c.requests, options, c.scope.inSession)
}

func (c *crawl) login() (*fetch.Login, error) {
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
		return fmt.Errorf("--cookie-file: %w", err)
	}
	defer file.Close()
	loaded, expired, err := cookiefile.Load(file, jar, time.Now())
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if loaded == 0 {
		c.notes.close(fmt.Sprintf("The cookie file has no cookie that is still valid (%s expired); export it again.",
			words.Number(expired)))
	}
	return nil
}
