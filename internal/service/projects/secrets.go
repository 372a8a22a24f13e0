package projects

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/site"
)

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// Secrets checks the names of the environment variables that hold a project's logins, and ties them to the origin of its
// current start URL.
func Secrets(project *accounts.Project, secrets accounts.SiteSecrets) (accounts.SiteSecrets, error) {
	secrets.Origin, secrets.Insecure = originOf(project.StartURL), project.Options.Insecure
	for _, name := range secrets.Variables() {
		if !variableName.MatchString(name) { // not quoted, since it may be the secret itself
			return secrets, site.Errorf(site.Invalid, "give the name of an environment variable, and not its value")
		}
	}
	if !maySend(secrets, project.StartURL, project.Options) {
		return secrets, site.Errorf(site.Conflict,
			"secrets go to one host, but project %d has a folder, more hosts or subdomains; change that first", project.ID)
	}
	return secrets, nil
}

// originOf returns a start URL's origin. It returns "" for a folder, and for any text that the engine might take for
// one.
func originOf(start string) string {
	url, _, err := weburl.Start(start)
	if err != nil || filepath.IsAbs(start) || strings.HasPrefix(start, ".") {
		return ""
	}
	return weburl.Split(url).Origin()
}

// maySend reports whether a crawl would send the secrets only to the origin that they are tied to. The engine sends a
// login to the start URL's host, and to the hosts that the options add.
func maySend(secrets accounts.SiteSecrets, start string, o site.Options) bool {
	return secrets.Origin != "" && originOf(start) == secrets.Origin && o.Base == "" &&
		len(o.Hosts) == 0 && !o.Subdomains && (secrets.Insecure || !o.Insecure)
}

// SuppliesLogin reports whether a crawl is resumed with its project's secrets. The project may be nil.
func SuppliesLogin(project *accounts.Project, crawl site.Crawl) bool {
	if project == nil {
		return false
	}
	login, err := loginFor(project.Secrets, crawl.StartURL, crawl.Plan.Options)
	return err == nil && len(login.Flags()) > 0
}

// loginFor reads the variables that are named for a project, if any, for a crawl with that start and options.
func loginFor(secrets accounts.SiteSecrets, start string, options site.Options) (login site.Login, err error) {
	if secrets.Origin == "" {
		return login, nil
	} else if !maySend(secrets, start, options) {
		return login, site.Errorf(site.Conflict, "the project's secrets are for %s alone; undo the change to its "+
			"URL, hosts, subdomains or insecure, or ask an operator to name them again", secrets.Origin)
	}
	if secrets.Auth != "" {
		user, password, err := readPair(secrets.Auth, "USER:PASSWORD")
		if err != nil {
			return login, err
		}
		login.User = url.UserPassword(user, password)
	}
	login.Header = http.Header{}
	for _, variable := range secrets.Headers {
		name, value, err := readPair(variable, "Name: value")
		if err != nil {
			return login, err
		}
		login.Header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	return login, nil
}

func readPair(variable, form string) (name, value string, err error) {
	name, value, found := strings.Cut(os.Getenv(variable), ":")
	if !found {
		err = site.Errorf(site.Conflict, "the server's variable %s must hold %q; ask an operator to set it", variable, form)
	}
	return name, value, err
}
