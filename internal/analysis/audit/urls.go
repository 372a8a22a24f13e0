package audit

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// urlChecks are about how the site's URLs are written.
var urlChecks = []*Check{
	{
		Name: "uppercase-url", Severity: Info, Categories: SEO, find: uppercaseURLs,
		Why:    "On a site whose other URLs are in lower case, people will type and link this one wrongly.",
		Advice: "Use lower case in new URLs. If you rename this one, redirect the old spelling.",
	},
	{
		Name: "space-in-url", Severity: Info, Categories: SEO | Technical, find: spacesInURLs,
		Why:    "A space cuts the URL short when it is pasted into a mail or a chat.",
		Advice: "Part the words of a URL with hyphens, and redirect the old one.",
	},
	{
		Name: "double-slash-in-url", Severity: Warning, Categories: SEO | Technical, find: doubleSlashes,
		Why:    "Most servers answer with the same page, which then has two URLs.",
		Advice: "Mend the template that joins a base that ends in a slash to a path that starts with one.",
	},
	{
		Name: "long-url", Severity: Info, Categories: SEO, find: longURLs,
		Limit: 200, LimitUnit: "characters",
		Why:    "A very long URL is hard to share, and often a sign of stacked filters or repeated folders.",
		Advice: "Shorten the path to the words that tell the page apart, and drop needless parameters.",
	},
	{
		Name: "session-id-in-url", Severity: Warning, Categories: SEO | Technical, find: sessionIDs,
		Why:    "Each visit makes new URLs for the same pages, and a shared link can hand over the session.",
		Advice: "Keep the session in a cookie, and turn off the rewriting of URLs.",
	},
	{
		Name: "tracking-parameter", Severity: Warning, Categories: SEO, find: trackingParameters,
		Why:    "On an internal link it overwrites where the visit came from, and gives the page a second URL.",
		Advice: "Take campaign parameters off internal links, and measure the clicks as events.",
	},
	{
		Name: "twin-urls", Severity: Warning, Categories: SEO, find: twinURLs,
		Why:    "One page answers under several URLs, which split its links and rank.",
		Advice: "Choose one spelling, link only to that, and redirect the others to it.",
	},
}

func (p *pass) indexableURLs(matches func(weburl.Parts) bool) (pages []*site.Page) {
	p.needsIndexable()
	for _, page := range p.live {
		if standsAlone(page) && matches(weburl.Split(page.URL())) {
			pages = append(pages, page)
		}
	}
	return pages
}

// A capital on its own is a label, as in an index from A to Z.
var capitalInWord = regexp.MustCompile(`[A-Z][A-Za-z]|[a-z][A-Z]`)

// uppercaseURLs reports nothing if over a fifth of the pages have capitals, because that is then the site's convention,
// as in a wiki.
func uppercaseURLs(p *pass) {
	pages := p.indexableURLs(func(url weburl.Parts) bool {
		path := weburl.Unescape(url.Path)
		return strings.ToLower(path) != path && capitalInWord.MatchString(path)
	})
	if len(pages) > 0 && 5*len(pages) <= lo.CountBy(p.Nodes(), (*site.Page).Indexable) {
		p.reportPages(pages, func(*site.Page) string { return "its path has capitals, unlike most on the site" })
	}
}

func spacesInURLs(p *pass) {
	pages := p.indexableURLs(func(url weburl.Parts) bool { return strings.Contains(url.Path, "%20") })
	p.reportPages(pages, func(*site.Page) string { return "its path has a space" })
}

// doubleSlashes lets a path hold another URL, as an archive's or a proxy's does.
func doubleSlashes(p *pass) {
	p.reportLinks(onSite(func(to *site.Page) string {
		path := weburl.Split(to.URL()).Path
		return when(strings.Count(path, "//") > strings.Count(path, "://"), "has two slashes in a row")
	}), site.Anchor)
}

// longURLs measures the decoded URL, as a browser shows it. Otherwise a non-Latin character could count as nine.
func longURLs(p *pass) {
	for _, page := range p.indexableURLs(func(weburl.Parts) bool { return true }) {
		if length := utf8.RuneCountInString(weburl.Unescape(page.URL())); length > p.limit {
			p.report(page, "its URL has %d characters", length)
		}
	}
}

var (
	// The value must be long, since sid also numbers stories and shops.
	sessionParameter = regexp.MustCompile(
		`(?i)[?&;](phpsessid|jsessionid|aspsessionid\w*|cftoken|oscsid|zenid|session_?id|sessid|sid)=[\w.%-]{16}`)
	campaignParameter = regexp.MustCompile(`(?i)[?&]((?:utm|mtm)_[a-z]+|pk_campaign|gclid|fbclid|msclkid|mc_[ce]id)=`)
)

func sessionIDs(p *pass) {
	for _, page := range p.Nodes() {
		if page.SessionIDs() {
			p.report(page, "its links have a session id, which the crawl took out")
		}
	}
	p.linksWithParameter(sessionParameter, "session id")
}

func trackingParameters(p *pass) {
	p.linksWithParameter(campaignParameter, "tracking parameter")
}

func (p *pass) linksWithParameter(parameter *regexp.Regexp, what string) {
	p.reportLinks(onSite(func(to *site.Page) string {
		if strings.Contains(to.URL(), "=") {
			if match := parameter.FindStringSubmatch(to.URL()); match != nil {
				return "has the " + what + " " + match[1]
			}
		}
		return ""
	}), site.Anchor)
}

// twinURLs reports every variant of a URL except the one to keep. The checks for duplicates skip these pages.
func twinURLs(p *pass) {
	p.needsIndexable()
	versions := p.versions()
	for _, page := range p.live {
		if keep := versions.Spelling(page); keep != page && !isView(page) {
			p.report(page, "is another spelling of %s, and both are indexable", keep.URL())
		}
	}
}
