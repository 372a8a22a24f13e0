package model

import (
	"context"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"sitegraph/internal/service/access"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/service/schedule"
	"sitegraph/internal/site"
)

// Project is a site's settings and crawls.
type Project struct {
	ID, Name, StartURL, Role       string
	Revision                       string
	ScheduleZone                   *string
	Options                        map[string]any
	Schedule, NextRunAt, LastError *string
	KeepCrawls, PageQuota          *int
	Members                        []Member
	Webhook                        *Webhook
	SearchConsole                  *SearchConsoleImport
	Destinations                   []string

	crawlKeys []string
}

// Member is an account with a role in a project.
type Member struct{ Name, Role string }

func newProject(view *access.View, stored *accounts.Project) *Project {
	if stored == nil {
		return nil
	}
	return &Project{
		ID: strconv.FormatInt(stored.ID, 10), Name: stored.Name, StartURL: projects.PublicURL(stored.StartURL),
		Role: view.Role(stored).String(), Options: showOptions(stored.Options), LastError: unlessZero(stored.LastError),
		Schedule: unlessZero(stored.Schedule), NextRunAt: optionalTime(stored.NextRunAt),
		KeepCrawls: unlessZero(stored.KeepCrawls), PageQuota: unlessZero(stored.PageQuota), crawlKeys: stored.CrawlKeys,
		Members: lo.Map(stored.Members, func(m accounts.Member, _ int) Member { return Member{m.Name, m.Role.String()} }),
		Webhook: newWebhook(stored), SearchConsole: newSearchConsoleImport(stored),
		Revision: stored.Revision(), ScheduleZone: unlessZero(schedule.Zone(stored.Schedule)),
		Destinations: destinationsOf(stored),
	}
}

// Crawls lists the project's crawls, newest first.
func (p *Project) Crawls(ctx context.Context) ([]*Crawl, error) {
	crawls, err := CatalogOf(ctx).Crawls()
	elsewhere := func(c *Crawl) bool { return !slices.Contains(p.crawlKeys, c.stored.Key) }
	return slices.DeleteFunc(slices.Clone(crawls), elsewhere), err
}

// Project returns the project that the crawl is in, or nil.
func (c *Crawl) Project(ctx context.Context) (*Project, error) {
	view, err := CatalogOf(ctx).View()
	if err != nil {
		return nil, err
	}
	return newProject(view, view.ProjectOf(c.stored)), nil
}

// CanRun reports whether the caller may change or delete the crawl.
func (c *Crawl) CanRun(ctx context.Context) (bool, error) {
	view, err := CatalogOf(ctx).View()
	return err == nil && view.CanRun(c.stored), err
}

// Projects lists the projects, by name.
func (c *Catalog) Projects() ([]*Project, error) {
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	return lo.Map(view.Projects, func(stored *accounts.Project, _ int) *Project { return newProject(view, stored) }), nil
}

// ProjectInput is a project's settings.
type ProjectInput struct {
	Name, StartURL        string
	Options               map[string]any
	Schedule              *string
	KeepCrawls, PageQuota *int
}

// Quota implements access.Settings.
func (in ProjectInput) Quota() int { return orZero(in.PageQuota) }

func (in ProjectInput) settings() (accounts.ProjectSettings, error) {
	options, err := readOptions(in.Options)
	if valueOr(in.KeepCrawls, 1) < 1 || valueOr(in.PageQuota, 1) < 1 {
		err = site.Errorf(site.Invalid, "`keepCrawls` and `pageQuota` must be 1 or more; leave one out for no limit")
	}
	return accounts.ProjectSettings{
		Name: in.Name, StartURL: in.StartURL, Options: options, Schedule: orZero(in.Schedule),
		KeepCrawls: orZero(in.KeepCrawls), PageQuota: in.Quota(),
	}, err
}

// CreateProject makes a project that the caller owns.
func (c *Catalog) CreateProject(ctx context.Context, input ProjectInput) (*Project, error) {
	if c.service.Jobs == nil {
		return nil, errProjectsNeedServer
	}
	settings, err := input.settings()
	if err != nil {
		return nil, err
	}
	id, err := c.service.Create(ctx, settings)
	if err != nil {
		return nil, err
	}
	return c.reloadProject(strconv.FormatInt(id, 10))
}

// UpdateProject replaces a project's settings.
func (c *Catalog) UpdateProject(ctx context.Context, id string, input ProjectInput, ifRevision *string) (*Project, error) {
	return c.changeProject(id, func(project *accounts.Project) error {
		settings, err := input.settings()
		if err != nil {
			return err
		}
		return c.service.Update(ctx, project, settings, ifRevision)
	})
}

// DeleteProject deletes a project and its crawls.
func (c *Catalog) DeleteProject(ctx context.Context, id string) (string, error) {
	project, err := c.project(id)
	if err != nil {
		return "", err
	}
	return id, c.service.Delete(ctx, project)
}

// SetMember gives an account a role in a project.
func (c *Catalog) SetMember(ctx context.Context, id, name, role string) (*Project, error) {
	return c.changeProject(id, func(project *accounts.Project) error {
		number := slices.Index(accounts.RoleNames, role) // exactly as the access rule read it
		if number <= int(accounts.NoRole) {
			return site.Errorf(site.Invalid, "`role` must be OWNER, ADMIN or USER")
		}
		return c.service.Accounts.SetMember(ctx, project, name, accounts.Role(number))
	})
}

// RemoveMember takes an account's role in a project away.
func (c *Catalog) RemoveMember(ctx context.Context, id, name string) (string, error) {
	project, err := c.project(id)
	if err != nil {
		return "", err
	}
	return id, c.service.Accounts.RemoveMember(ctx, project, name)
}

var errProjectsNeedServer = site.Errorf(site.Conflict, "projects need a server; start one with: sitegraph serve")

// project returns a project that the caller may see, for the server to change.
func (c *Catalog) project(id string) (*accounts.Project, error) {
	if c.service.Jobs == nil {
		return nil, errProjectsNeedServer
	}
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	return view.Project(&id)
}

// changeProject applies a change to a project, and returns the project as it is afterwards.
func (c *Catalog) changeProject(id string, change func(*accounts.Project) error) (*Project, error) {
	project, err := c.project(id)
	if err == nil {
		err = change(project)
	}
	if err != nil {
		return nil, err
	}
	return c.reloadProject(id)
}

func (c *Catalog) reloadProject(id string) (*Project, error) {
	c.Refresh()
	view, err := c.View()
	if err != nil {
		return nil, err
	}
	stored, err := view.Project(&id)
	return newProject(view, stored), err
}
