package audit

import (
	"net/netip"
	"slices"
	"strings"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// transportChecks are about how safely and how fast pages reach a browser.
var transportChecks = []*Check{
	{
		Name: "no-https", Severity: Warning, Categories: SEO | Technical, find: noHTTPS,
		Why:    "Browsers mark the site as not secure, and anyone on the way can read or change its pages.",
		Advice: "Get a certificate, and redirect every http URL to https.",
	},
	{
		Name: "mixed-content", Severity: Error, Categories: Technical, find: mixedContent,
		Why:    "On an https page, browsers block scripts, styles and frames that come over http, and may drop images.",
		Advice: "Load it over https, or host a copy on the site.",
	},
	{
		Name: "http-link", Severity: Warning, Categories: SEO | Technical, find: httpLinks,
		Why:    "The link takes a visitor off https, if only until a redirect brings them back.",
		Advice: "Write the link with https, or as a path without a host.",
	},
	{
		Name: "insecure-form", Severity: Error, Categories: Technical, find: insecureForms,
		Why:    "What visitors type travels unencrypted, and browsers warn them against sending it.",
		Advice: "Serve the form's page over https, and give it an https action.",
	},
	{
		Name: "slow-page", Severity: Warning, Categories: SEO | Technical, find: slowPages,
		Limit: 1500, LimitUnit: "milliseconds",
		Why:    "Nothing shows until the server answers, and search engines crawl a slow site less.",
		Advice: "Cache the page or speed up its queries. To rule out the crawl's own load, use a lower " + option.Concurrency + ".",
	},
	{
		Name: "heavy-page", Severity: Warning, Categories: SEO | Technical, find: heavyPages,
		Limit: 2000, LimitUnit: "kB",
		Why:    "So much HTML is slow on a phone, and search engines read only the start of a very large file.",
		Advice: "Split the page, and move inline scripts, styles and data into files of their own.",
	},
	{
		Name: "uncompressed-page", Severity: Warning, Categories: Technical, find: uncompressedPages,
		Limit: 10, LimitUnit: "kB",
		Why:    "Compression makes HTML several times smaller, at almost no cost.",
		Advice: "Turn on gzip or Brotli for text/html in the server or the CDN.",
	},
}

const kB = 1000

func isHTTPS(url string) bool { return strings.HasPrefix(url, "https:") }

func sameHost(a, b string) bool {
	return strings.TrimPrefix(weburl.Split(a).Hostname(), "www.") == strings.TrimPrefix(weburl.Split(b).Hostname(), "www.")
}

// isExposed reports whether a URL is requested unencrypted over a public network, unlike a developer's own server.
func isExposed(url string) bool {
	if !strings.HasPrefix(url, "http:") {
		return false
	}
	host := weburl.Split(url).Hostname()
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsGlobalUnicast() && !address.IsPrivate()
	}
	return strings.Contains(host, ".") && !strings.HasSuffix(host, ".localhost") && !strings.HasSuffix(host, ".local")
}

func noHTTPS(p *pass) {
	home := p.Lookup(p.Home())
	p.settled = home != nil && home.Live()
	if p.settled && isExposed(home.URL()) {
		p.report(home, "is served over http, with no redirect to https")
	}
}

func isOnHTTP(page *site.Page) string { return when(!isHTTPS(page.URL()), "is not on https") }

func mixedContent(p *pass) {
	p.hasMarkup()
	p.reportLinksFromHTTPS(func(_ *site.Page, link site.Link) bool { return link.Kind.Asset() || link.Kind == site.Frame })
}

// httpLinks leaves out links to other sites, which may have no https.
func httpLinks(p *pass) {
	p.reportLinksFromHTTPS(func(from *site.Page, link site.Link) bool {
		return link.Kind == site.Anchor && sameHost(from.URL(), p.At(link.To).URL())
	})
}

// reportLinksFromHTTPS reports the links that matter among those from https to http.
func (p *pass) reportLinksFromHTTPS(matters func(from *site.Page, link site.Link) bool) {
	if slices.ContainsFunc(p.Nodes(), func(page *site.Page) bool { return isHTTPS(page.URL()) }) {
		p.reportLinksIf(func(from *site.Page, link site.Link) bool { return isHTTPS(from.URL()) && matters(from, link) }, isOnHTTP)
	}
}

func insecureForms(p *pass) {
	p.hasMarkup()
	p.eachDocument(func(page *site.Page, document *site.Document) {
		for _, form := range document.Markup.Forms {
			if form.Password && isExposed(page.URL()) {
				p.report(page, "asks for a password over http")
			} else if isExposed(form.Action) && (form.Password || isHTTPS(page.URL())) {
				p.reportTarget(page, strings.Clone(form.Action), "has a form that is sent unencrypted to %s", form.Action)
			}
		}
	})
}

func slowPages(p *pass) {
	if p.needsServer() {
		p.reportPages(p.live, func(page *site.Page) string {
			return when(page.Millis() > p.limit, "the server took %s ms to answer", english.Number(page.Millis()))
		})
	}
}

func heavyPages(p *pass) {
	p.hasMarkup()
	p.reportPages(p.live, func(page *site.Page) string {
		return when(page.Size()/kB > p.limit, "has %s kB of HTML", english.Number(page.Size()/kB))
	})
}

// uncompressedPages reports a server that compresses nothing as a single finding, because one setting fixes it.
func uncompressedPages(p *pass) {
	if !p.needsServer() {
		return
	}
	var plain []*site.Page
	compresses := false
	for _, page := range p.live {
		if page.Encoding() != "" && !strings.EqualFold(page.Encoding(), "identity") {
			compresses = true
		} else if page.Size()/kB > p.limit {
			plain = append(plain, page)
		}
	}
	if home := p.Lookup(p.Home()); home != nil && !compresses && len(plain) > 0 {
		p.report(home, "the server compresses no page, and sent %s of over %d kB", english.Count(len(plain), "page"), p.limit)
		return
	}
	p.reportPages(plain, func(page *site.Page) string { return "its " + english.Number(page.Size()/kB) + " kB came uncompressed" })
}
