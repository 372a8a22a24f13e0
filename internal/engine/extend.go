package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/privacy"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/site/sitedata"
)

var (
	skipNoFetch    = verdict{site.CauseNoFollowFlag, "imported with " + option.NoFetch}
	skipUnimported = verdict{site.CauseNoFollowFlag, "links are not followed in a crawl that was made from a file"}
)

// Site is what an importer needs to know of a crawl.
type Site struct {
	privacy.Site
	Home         string
	HasAnalytics bool          // its visits came from Analytics
	Imports      []site.Import // the site's earlier ones; only an Extension is given them
	// Locate returns the page that an imported URL or path stands for under the crawl's options.
	Locate func(typed string) (url string, internal bool, err error)
}

// Addition is what an import changes.
type Addition struct {
	Pages     []site.Entry                    // with URL, Sources and Figures, in the order to fetch them in
	Keep      func(site.Figures) site.Figures // returns those of a page's earlier figures that stay
	Analytics bool                            // the visits come from Analytics
	Uploads   []sitedata.Upload               // what the site keeps for its later crawls
}

// ErrServerStops is the cause to cancel an unattended import with, if the next server is to go on with it.
var ErrServerStops = fmt.Errorf("the server is stopping: %w", context.Canceled)

// Extension describes an import into a stored crawl.
type Extension struct {
	Crawl   string // its ID; empty for the newest
	NoFetch bool
	// Unattended says that nobody is there to resume the crawl. If the import is cut short, the crawl gets back the state
	// that it had, with the unread pages still queued. Only if its process ends first is a finished crawl left for the
	// next server to resume.
	Unattended bool
	Choose     func(Site) Addition // called once, after the crawl is claimed and before anything is written
}

// Extend adds imported pages to a stored crawl. It requests those pages and what they newly lead to, and leaves the
// crawl's other unfinished work to Resume. The page limit counts from zero again.
func (r Runner) Extend(ctx context.Context, extension Extension, options site.ResumeOptions) (Result, error) {
	writer, err := r.claim(ctx, extension.Crawl)
	if err != nil {
		return Result{}, err
	}
	defer writer.Close() // if this fails, the claim ends with the process
	plan, err := planToExtend(writer.Crawl(), options)
	if err != nil {
		return Result{}, err
	}
	if plan.confine(r.Confine); !extension.NoFetch {
		if err := plan.checkFiles(); err != nil {
			return Result{}, err
		}
	}
	c, err := newCrawl(r, plan)
	if err != nil {
		return Result{}, err
	}
	defer c.close()
	c.before, c.unattended = new(writer.Crawl().CrawlInfo), extension.Unattended
	plan.Served = plan.Served || c.unattended && c.before.State == site.CrawlFinished
	c.frontier.holds = func(n *node) bool { return extension.NoFetch || plan.FromFile || c.frontier.isUndone(n) }
	if err := c.restore(ctx, writer, false); err != nil {
		return Result{}, err
	}
	return c.extend(ctx, extension, options)
}

// planToExtend returns the plan for an import, and makes one up for a crawl that was read from a file. A page limit
// that is given for the import is not stored.
func planToExtend(stored site.Crawl, options site.ResumeOptions) (*plan, error) {
	options.Pace.MaxPages = min(options.Pace.MaxPages, 0)
	if !stored.Plan.IsZero() {
		return storedPlan(stored, options)
	}
	p := &plan{Plan: site.Plan{Start: stored.StartURL, FromFile: true, SitemapsRead: true, Warnings: stored.Notes}}
	p.Reached = []string{weburl.Split(cmp.Or(stored.HomeURL, stored.StartURL)).Host}
	return p, p.adopt(options)
}

// isUndone reports whether resuming would request a page.
func (f *frontier) isUndone(n *node) bool {
	return n.State == site.Queued || f.why(n).reason == skipMaxPages.reason || n.givenSources().Has(named)
}

func (c *crawl) extend(ctx context.Context, extension Extension, options site.ResumeOptions) (Result, error) {
	f := c.frontier
	data, err := c.runner.Library.UpgradeSite(ctx, c.writer.Crawl())
	if err != nil {
		return Result{}, err
	}
	seen := c.siteToExtend()
	if seen.Imports, err = data.Imports(ctx); err != nil {
		return Result{}, err
	}
	addition := extension.Choose(seen)
	if len(addition.Pages) == 0 {
		return Result{ID: strconv.FormatInt(int64(c.writer.Crawl().ID), 10)}, c.remember(ctx, data, addition.Uploads)
	}
	c.plan.Analytics = c.plan.Analytics || addition.Analytics
	f.requested, f.done, f.errors, f.limit = 0, 0, 0, cmp.Or(options.Pace.MaxPages, f.limit)
	f.replaceFigures(addition.Keep)
	for _, page := range addition.Pages {
		f.addImported(page, extension.NoFetch)
	}
	if len(f.filter(func(n *node) bool { return n.wanted && n.State == site.Queued })) > 0 {
		if err := c.plan.checkLogin(c.writer.Crawl().ID); err != nil {
			return Result{}, err
		}
		if err := c.reenter(ctx); err != nil {
			return Result{}, err
		}
	}
	if err := c.remember(ctx, data, addition.Uploads); err != nil {
		return Result{}, err
	}
	return c.run(ctx)
}

// restoresState reports whether a run is an import that gives the crawl back its earlier state, although it was cut short.
func (c *crawl) restoresState(ctx context.Context) bool {
	handedOn := c.plan.Served && c.paused == nil && errors.Is(context.Cause(ctx), ErrServerStops)
	return c.unattended && !handedOn
}

// remember saves an import to the crawl's site.
func (c *crawl) remember(ctx context.Context, data sitedata.Site, uploads []sitedata.Upload) error {
	if len(uploads) == 0 {
		return nil
	}
	c.info.SiteHasImports = true
	return data.Save(ctx, uploads...)
}

// addLatePages reports whether Runner.LatePages had more pages for the crawl.
func (c *crawl) addLatePages(ctx context.Context) bool {
	choose := c.runner.LatePages
	if choose == nil {
		return false
	} else if ctx.Err() != nil || c.paused != nil {
		c.notes.warn("The crawl stopped before it took in its log or Analytics file, whose URLs are not stored; import that file.")
		return false
	}
	pages := choose(c.siteToExtend())
	for _, page := range pages {
		c.frontier.addSource(page.URL, page.Sources)
	}
	return len(pages) > 0
}

func (c *crawl) siteToExtend() Site {
	f := c.frontier
	whether := func(test func(*node) bool) func(string) bool {
		return func(url string) bool { return f.lookup(url) != nil && test(f.lookup(url)) }
	}
	seen := privacy.Site{
		Knows:     whether(func(*node) bool { return true }),
		Requested: whether(func(n *node) bool { return n.begun }),
		IsAction:  whether(func(n *node) bool { return n.Cause == site.CauseAction }),
		Published: func(yield func(string) bool) {
			for n := range f.all() {
				if n.Internal && (n.known.has(asLinked) || n.Sources.Has(site.FromSitemap)) && !yield(f.url(n)) {
					return
				}
			}
		},
	}
	return Site{Site: seen, Home: c.scope.home, HasAnalytics: c.plan.Analytics, Locate: c.scope.imported}
}

func (f *frontier) addImported(page site.Entry, noFetch bool) {
	isNew := f.lookup(page.URL) == nil
	n := f.at(f.number(page.URL))
	if isNew && noFetch {
		n.leftAlone = true
		f.setState(n, site.Skipped, skipNoFetch)
	}
	f.addFigures(n, page.Figures)
	if f.addSource(page.URL, page.Sources); !noFetch {
		f.want(n)
	}
}

// wantImported marks the pages of earlier imports as wanted, so that resuming a crawl that was made from a file
// requests them.
func (f *frontier) wantImported() {
	for n := range f.all() {
		if n.Sources.Has(site.FromList | site.FromLog) {
			f.want(n)
		}
	}
}

// want lets an imported page be requested, and those that its redirects and canonicals lead to.
func (f *frontier) want(n *node) {
	for ; n != nil && n.Internal && !n.wanted; n = f.leadsTo(n) {
		n.wanted = true
		f.judge(n)
	}
}

// imported returns the page that a row of an imported file stands for. The site's other scheme, and its host with or
// without www, count as the site.
func (s *scope) imported(typed string) (url string, internal bool, err error) {
	if url, err = s.typedFile(typed); err != nil {
		return "", false, err
	}
	parts, home := weburl.Split(url), weburl.Split(s.home)
	isTwin := func(host string) bool { return weburl.Twins(parts.Host, host) }
	if parts.Host == home.Host || isTwin(home.Host) && !slices.Contains(s.hosts, parts.Host) ||
		slices.ContainsFunc(s.aliases, isTwin) {
		parts.Scheme, parts.Host = home.Scheme, home.Host
	}
	url = s.rewrite(parts.String())
	return url, s.internal(url), nil
}
