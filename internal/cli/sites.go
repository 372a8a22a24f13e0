package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"sitegraph/internal/base/english"
	"sitegraph/internal/service/access"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/service/question"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

func sitesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sites",
		Short: "List the sites that keep imports, keywords, segments and tasks",
		Long: "List the sites. A site keeps its imports, keywords, segments and tasks for its\n" +
			"next crawl, also when its crawls are deleted.",
		Example: `  sitegraph sites
  sitegraph sites delete shop.example`,
		Args: needs(),
	}
	a.addAccountsFlag(cmd.PersistentFlags())
	out := newList(a, cmd, access.SiteFields)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		_, view, err := a.view(cmd.Context())
		if err != nil {
			return err
		}
		sites, err := view.Sites()
		if err != nil {
			return err
		}
		return out.print(cmd.Context(), question.Table{
			Rows: question.Sorted(access.SiteFields, sites, out.Sort), Columns: access.SiteFields.Names(),
			Empty: shownDB(a.dbName()) + " holds no site yet; make one with: " + a.suggest("crawl URL"),
		})
	}
	cmd.AddCommand(deleteSiteCommand(a), letterheadCommand(a))
	return cmd
}

func deleteSiteCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "delete ID",
		Short:   "Delete a site with its crawls and all that it keeps",
		Example: "  sitegraph sites delete shop.example",
		Args:    needs("a site's ID"),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.deleteSite(cmd.Context(), args[0]) },
	}
}

func (a *app) deleteSite(ctx context.Context, id string) error {
	service, view, err := a.view(ctx)
	if err != nil {
		return err
	}
	deleted, err := view.Site(id)
	if site.CodeOf(err) == site.NotFound {
		return site.Errorf(site.NotFound, "there is no site %q; list them with: %s", id, a.suggest("sites"))
	}
	if err == nil {
		err = service.AssignSites(ctx)
	}
	if err == nil {
		err = service.DeleteSite(ctx, a.db.Library(), deleted)
	}
	if err == nil {
		a.say("Deleted the site %s and its %s", deleted.Name(), english.Count(len(deleted.Crawls), "crawl"))
	}
	return err
}

// projectService returns the projects of the database, without a server to run crawls in.
func (a *app) projectService(ctx context.Context) (projects.Service, error) {
	db, err := a.open(ctx)
	if err != nil {
		return projects.Service{}, err
	}
	err = a.openAccounts()
	return projects.Service{Accounts: a.accounts, Crawls: db.Library().Store()}, err
}

// view returns all crawls, projects and sites.
func (a *app) view(ctx context.Context) (projects.Service, *access.View, error) {
	service, err := a.projectService(ctx)
	if err != nil {
		return service, nil, err
	}
	view, err := access.Load(ctx, service.Crawls, service.Accounts)
	return service, view, err
}

// snapToChange is like snap, for a command that changes the crawl's site.
func (a *app) snapToChange(ctx context.Context) (*snapshot.Snapshot, error) {
	if err := a.assignSites(ctx); err != nil {
		return nil, err
	}
	return a.snap(ctx)
}

// assignSites comes before a change to a site, since only the accounts file knows the project of a crawl that the first
// release made.
func (a *app) assignSites(ctx context.Context) error {
	db, err := a.open(ctx)
	if err != nil {
		return err
	}
	crawls, err := db.Library().Store().Crawls(ctx)
	if err != nil || !slices.ContainsFunc(crawls, func(crawl site.Crawl) bool { return !crawl.SiteHasImports }) {
		return err
	}
	service, err := a.projectService(ctx)
	if err != nil {
		return err
	}
	return service.AssignSites(ctx)
}
