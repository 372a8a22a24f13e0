package model

import (
	"cmp"
	"context"

	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/site"
)

var errCrawlsNeedServer = site.Errorf(site.Conflict, "that needs a server to run crawls in; use: sitegraph serve")

// StartCrawl starts a crawl in the server.
func (c *Catalog) StartCrawl(ctx context.Context, url *string, options map[string]any, login *LoginInput,
	projectID, since *string,
) (*Crawl, error) {
	if c.service.Jobs == nil {
		return nil, errCrawlsNeedServer
	}
	given, err := readOptions(options)
	spec := jobs.Spec{URL: orZero(url), Options: given}
	if err == nil {
		spec.Options.Login, err = login.login()
	}
	if err == nil && since != nil {
		spec.Options.Since = *since
		_, err = c.managed(*since) // the crawler would take any crawl of the store
	}
	var crawl site.Crawl
	switch {
	case err != nil:
	case projectID != nil:
		crawl, err = c.startInProject(ctx, *projectID, spec, options != nil)
	case spec.URL == "":
		err = site.Errorf(site.Invalid, "give the `url` to start from, or a `project`")
	default:
		crawl, err = c.service.Jobs.Start(ctx, spec)
	}
	if err != nil {
		return nil, err
	}
	return c.newCrawl(ctx, crawl), nil
}

// startInProject fills in from the project what was not given.
func (c *Catalog) startInProject(ctx context.Context, id string, spec jobs.Spec, hasOptions bool) (site.Crawl, error) {
	project, err := c.project(id)
	if err != nil {
		return site.Crawl{}, err
	}
	if spec.URL = cmp.Or(spec.URL, project.StartURL); !hasOptions {
		given := spec.Options
		spec.Options = project.Options
		spec.Options.Login, spec.Options.Since = given.Login, given.Since
	}
	return c.service.Start(ctx, project, spec)
}

// Trouble says why the crawl has failed, or was paused by no user.
func (c *Crawl) Trouble() *string { return unlessZero(jobs.Trouble(c.stored)) }

// NeedsLogin reports whether the user must give the site's login to go on with the crawl.
func (c *Crawl) NeedsLogin(ctx context.Context) (bool, error) {
	view, err := CatalogOf(ctx).View()
	if err != nil {
		return false, err
	}
	plan := c.stored.Plan
	return len(plan.Logins) > 0 && plan.Broker == "" && !projects.SuppliesLogin(view.ProjectOf(c.stored), c.stored), nil
}

// PauseCrawl interrupts a crawl.
func (c *Catalog) PauseCrawl(ctx context.Context, id string) (*Crawl, error) {
	return c.control(ctx, id, c.service.Jobs.Pause)
}

// StopCrawl ends a crawl early.
func (c *Catalog) StopCrawl(ctx context.Context, id string) (*Crawl, error) {
	return c.control(ctx, id, c.service.Jobs.Stop)
}

// ResumeCrawl goes on with a crawl.
func (c *Catalog) ResumeCrawl(ctx context.Context, id string, retry *bool, input *LoginInput) (*Crawl, error) {
	login, err := input.login()
	if err != nil {
		return nil, err
	}
	return c.control(ctx, id, func(ctx context.Context, id site.CrawlID) (site.Crawl, error) {
		return c.service.Jobs.Resume(ctx, id, orZero(retry), login)
	})
}

// DeleteCrawl removes a crawl, and returns its ID.
func (c *Catalog) DeleteCrawl(ctx context.Context, id string) (string, error) {
	crawl, err := c.managed(id)
	if err != nil {
		return "", err
	}
	if err := c.service.Jobs.Delete(ctx, crawl.ID); err != nil {
		return "", err
	}
	if store := c.service.Accounts; store != nil {
		err = forgetCrawl(ctx, store, crawl)
	}
	return c.newCrawl(ctx, crawl).ID(), err
}

// forgetCrawl writes only if it must, since the first write creates the accounts' file.
func forgetCrawl(ctx context.Context, store *accounts.Store, crawl site.Crawl) error {
	if project, err := store.ProjectOf(ctx, crawl); project == nil {
		return err
	}
	return store.ForgetCrawl(ctx, crawl)
}

type crawlAction func(context.Context, site.CrawlID) (site.Crawl, error)

func (c *Catalog) control(ctx context.Context, id string, act crawlAction) (*Crawl, error) {
	crawl, err := c.managed(id)
	if err != nil {
		return nil, err
	}
	if crawl, err = act(ctx, crawl.ID); err != nil {
		return nil, err
	}
	return c.newCrawl(ctx, crawl), nil
}

// managed returns a crawl that the caller may see, for the server to control.
func (c *Catalog) managed(id string) (site.Crawl, error) {
	if c.service.Jobs == nil {
		return site.Crawl{}, errCrawlsNeedServer
	}
	view, err := c.View()
	if err != nil {
		return site.Crawl{}, err
	}
	return view.Crawl(&id)
}
