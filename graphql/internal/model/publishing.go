package model

import (
	"context"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/publish"
	"sitegraph/internal/publish/wordpress"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// Publishing is the ways to a site's texts, and the work that waits.
type Publishing struct {
	TakesAccess  bool
	Destinations []string

	snap *snapshot.Snapshot
}

// Publishing says how the caller can write the tasks of the crawl's site into it.
func (c *Crawl) Publishing(ctx context.Context) (*Publishing, error) {
	catalog := CatalogOf(ctx)
	view, err := catalog.View()
	if err != nil {
		return nil, err
	}
	s, err := c.load()
	if err != nil || catalog.service.Jobs == nil {
		return &Publishing{snap: s}, err
	}
	p := &Publishing{TakesAccess: catalog.service.Jobs.Confinement(ctx) == nil, snap: s}
	if project := view.ProjectOf(c.stored); project != nil {
		p.Destinations = destinationsOf(project)
	}
	if _, err := wordpress.LoginFromEnv(); err == nil && p.TakesAccess {
		p.Destinations = lo.Union(p.Destinations, []string{"WORDPRESS"})
	}
	return p, nil
}

// PasswordsURL returns the page where WordPress makes an application password, or nil for another kind of site.
func (p *Publishing) PasswordsURL(ctx context.Context) (*string, error) {
	url, err := tasks.PasswordsURL(ctx, p.snap)
	return unlessZero(url), err
}

// Due lists the tasks that a run would take, by page.
func (p *Publishing) Due(ctx context.Context, undo bool) ([][]string, error) {
	all, err := p.snap.Site().Tasks(ctx)
	return lo.Map(publish.Due(all, publish.Options{Undo: undo}), func(page []site.TaskID, _ int) []string {
		return lo.Map(page, func(id site.TaskID, _ int) string { return string(id) })
	}), err
}
