package engine

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/action"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/crawl/folder"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// scope says which URLs belong to the site, and what the user's options make of each. Once the start URL's
// redirects have been followed it no longer changes, and is safe for concurrent use.
type scope struct {
	*plan
	home     string       // where the start URL's redirects end
	folder   *folder.Site // nil unless the site is a folder
	signedIn bool         // requests carry a login or cookies, so a link may act in the user's name

	start                   weburl.Parts
	hosts, aliases          []string
	extensions, connectOnly []string

	extractions []extract.Extraction
}

func newScope(p *plan) (*scope, error) {
	s := &scope{
		plan: p, home: p.Start, start: weburl.Split(p.Start),
		signedIn:   p.Cookies || p.hasLogin(),
		extensions: plainExtensions(p.Extensions), connectOnly: plainExtensions(p.ConnectOnly),
	}
	var err error
	if s.hosts, err = plainHosts(option.Hosts, p.Hosts); err != nil {
		return nil, err
	}
	if s.aliases, err = plainHosts(option.Aliases, p.Aliases); err != nil {
		return nil, err
	}
	if s.extractions, err = extract.ParseExtractions(p.Extract); err != nil {
		return nil, err
	}
	if p.Folder != "" {
		s.folder, err = folder.Open(p.Folder, p.Base, p.CleanURLs, p.mayRead)
	}
	return s, err
}

func plainHosts(flag string, typed []string) ([]string, error) {
	hosts, err := lo.MapErr(typed, func(text string, _ int) (string, error) { return weburl.Host(text) })
	if err != nil {
		return nil, site.Errorf(site.Invalid, "%s: %v", flag, err)
	}
	return hosts, nil
}

// plainExtensions turns "html, .PDF" and "*.zip" into html, pdf and zip.
func plainExtensions(typed []string) []string {
	list := strings.ToLower(strings.Join(typed, ","))
	return strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(",; .*", r) })
}

// moveHome makes the target of one of the start URL's redirects the home, and its host internal.
func (s *scope) moveHome(url string) {
	s.home = url
	if host := weburl.Split(url).Host; !s.internal(url) {
		s.Reached = append(s.Reached, host)
	}
}

func (s *scope) internal(url string) bool {
	host := weburl.Split(url).Host
	if host == s.start.Host {
		return s.folder == nil || s.folder.Contains(url)
	}
	return slices.Contains(s.Reached, host) || s.addedByFlag(host)
}

func (s *scope) addedByFlag(host string) bool {
	domain := strings.TrimPrefix(s.start.Host, "www.")
	return slices.Contains(s.hosts, host) || s.Subdomains && (host == domain || strings.HasSuffix(host, "."+domain))
}

// trusted reports whether a URL may be sent the login: it is on a host that the user named, and the login was
// not given for HTTPS only to go out in the clear.
func (s *scope) trusted(url string) bool {
	parts := weburl.Split(url)
	if s.start.Scheme == "https" && parts.Scheme != "https" {
		return false
	}
	return weburl.Twins(parts.Host, s.start.Host) || s.addedByFlag(parts.Host)
}

func (s *scope) isFolderRobots(url string) bool {
	parts := weburl.Split(url)
	return parts.Host == s.start.Host && parts.Path == "/robots.txt"
}

// rewrite returns the URL that a link is recorded under.
func (s *scope) rewrite(url string) string {
	url = weburl.StripParams(s.unalias(url), s.StripParams)
	if s.folder != nil {
		return s.folder.Name(url)
	}
	return url
}

func (s *scope) unalias(url string) string {
	if len(s.aliases) == 0 {
		return url
	}
	parts := weburl.Split(url)
	if !slices.Contains(s.aliases, parts.Host) {
		return url
	}
	home := weburl.Split(s.home)
	parts.Scheme, parts.Host = home.Scheme, home.Host
	return parts.String()
}

// typed returns the URL of the page that a user's text stands for, as it is recorded.
func (s *scope) typed(text string) (string, error) {
	url, err := s.typedFile(text)
	return s.rewrite(url), err
}

// typedFile returns the URL that a user means. Text such as "guide.html" reads as another site's host, so it is
// tried as a relative link too; and in a folder, a path may start at the folder.
func (s *scope) typedFile(text string) (string, error) {
	if len(s.Login.Params) > 0 { // they are added to the requests that need them
		text = weburl.StripParams(text, slices.Collect(maps.Keys(s.Login.Params)))
	}
	url, err := weburl.Typed(text, s.home)
	if url = s.unalias(url); err == nil && s.internal(url) || strings.Contains(text, "//") {
		return url, err
	}
	text = strings.TrimSpace(text)
	if s.folder != nil {
		return weburl.Resolve(s.Base, "./"+strings.TrimPrefix(text, "/"))
	}
	if first, _, _ := strings.Cut(text, "/"); isFileName(first) {
		return weburl.Resolve(s.home, "./"+text)
	}
	return url, err
}

func isFileName(name string) bool {
	return !strings.ContainsAny(name, ".:") ||
		slices.Contains([]string{"html", "htm", "php", "asp", "aspx", "jsp", "xml", "txt", "gz"}, extension(name))
}

// extension returns a path's extension in lower case, or "". The end of "/v1.2" or "/st.-john" is none.
func extension(urlPath string) string {
	ext := strings.ToLower(strings.TrimPrefix(path.Ext(urlPath), "."))
	if len(ext) > 6 || strings.Trim(ext, "0123456789") == "" ||
		strings.ContainsFunc(ext, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }) {
		return ""
	}
	return ext
}

// filter says why the user's filters leave out a URL, or returns "".
func (s *scope) filter(url string) string {
	for _, text := range s.Exclude {
		if text != "" && contains(url, text) {
			return "excluded by " + option.Exclude + " " + text
		}
	}
	for _, text := range s.Include {
		if !contains(url, text) {
			return fmt.Sprintf("lacks the text of %s %s", option.Include, text)
		}
	}
	if len(s.extensions) > 0 {
		ext := extension(weburl.Split(url).Path)
		if ext != "" && !slices.Contains(s.extensions, ext) && !slices.Contains(s.connectOnly, ext) {
			return "its extension is not among " + option.Extensions
		}
	}
	return ""
}

// isAction reports whether a request for the URL would probably change something. A folder's files can't.
func (s *scope) isAction(url string) bool {
	if s.AllowActions || s.folder != nil && s.internal(url) {
		return false
	}
	kind := action.OfURL(url)
	return kind == action.ForAnyone || kind == action.WithLogin && s.signedIn && s.internal(url)
}

// contains reports whether a URL contains text. It also tries the unescaped URL, since people copy what a browser
// shows.
func contains(url, text string) bool {
	return strings.Contains(url, text) || strings.Contains(weburl.Unescape(url), text)
}

func (s *scope) isConnectOnly(url string) bool {
	return slices.Contains(s.connectOnly, extension(weburl.Split(url).Path))
}
