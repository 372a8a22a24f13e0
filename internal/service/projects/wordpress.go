package projects

import (
	"context"
	"net/url"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/publish/wordpress"
	"sitegraph/internal/service/access"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/snapshot"
)

// OpenWordPress returns the WordPress of a crawl's site, with the login that an operator named for its project. Only the
// machine's own user may give a login, or else gets the one in the environment. The project is nil for a crawl that is in none.
func (s Service) OpenWordPress(ctx context.Context, project *accounts.Project, crawl *snapshot.Snapshot, given *url.Userinfo, warn func(string)) (
	*wordpress.Target, error,
) {
	config := wordpress.Config{
		Site: crawl.Home(), Options: crawl.Crawl.Plan.Options, Rule: s.Jobs.Confinement(ctx), Originals: crawl.Site(), Warn: warn,
	}
	var err error
	switch {
	case given != nil && config.Rule == nil:
		config.Login = given
	case given != nil:
		err = access.Denied("on this server only an operator names a WordPress login, with: sitegraph projects secrets")
	case project != nil && project.Secrets.WordPress != "":
		config.Login, config.Gate, err = wordPressLogin(project.Secrets, config.Site)
	case config.Rule == nil:
		config.Login, err = wordpress.LoginFromEnv()
	case project == nil:
		err = site.Errorf(site.Conflict, "the crawl is in no project, so no WordPress login is named for it")
	default:
		err = site.Errorf(site.Conflict, "the project has no WordPress login; an operator can name one with: "+
			"sitegraph projects secrets %d %s VARIABLE", project.ID, option.WordPressFrom)
	}
	if err != nil {
		return nil, err
	}
	return wordpress.New(config)
}

// wordPressLogin reads a project's secrets for the site at home, which is where its crawl arrived and not where it
// started. An admin chooses the one, and a redirect the other.
func wordPressLogin(secrets accounts.SiteSecrets, home string) (login *url.Userinfo, gate site.Login, err error) {
	if at := weburl.Split(home); !weburl.Twins(at.Host, weburl.Split(secrets.Origin).Host) {
		return nil, gate, site.Errorf(site.Conflict, "the project's WordPress login is for %s alone, and the crawl is of %s",
			secrets.Origin, at.Origin())
	}
	user, password, err := readPair(secrets.WordPress, "USER:PASSWORD")
	if err != nil {
		return nil, gate, err
	}
	gate, err = loginFor(secrets, secrets.Origin, site.Options{})
	return url.UserPassword(user, password), gate, err
}
