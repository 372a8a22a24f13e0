package engine

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"sitegraph/internal/crawl/privacy"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/site/sitedata"
)

// A new crawl recalls the pages and figures of its site's earlier imports. Nobody named those pages for this crawl, so
// its filters and limits hold for them as they do for a sitemap's.

// recalls reports whether this run is to take in the site's imports. An import leaves that to the next resume.
func (c *crawl) recalls() bool { return c.plan.Recall && c.before == nil }

// findImports tells the user which imports the crawl starts with, or finds that there is nothing to recall.
func (c *crawl) findImports(ctx context.Context) error {
	if !c.recalls() {
		return nil
	}
	data, err := c.runner.Library.UpgradeSite(ctx, c.claimed)
	var imports []site.Import
	if err == nil {
		imports, err = data.Imports(ctx)
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // The crawl pauses, and looks again when it is resumed.
	}
	if err != nil {
		return err
	}
	if note := importsNote(imports); note != "" {
		c.notes.withdraw(importsNoteStart)
		c.notes.warn(note)
	} else {
		c.plan.Recall = false
	}
	return nil
}

const importsNoteStart = "The crawl has the site's imports: "

// importsNote gives the date of each import that named pages, or returns "" if none did.
func importsNote(imports []site.Import) string {
	var dated []string
	for _, upload := range imports {
		if upload.PageCount > 0 {
			dated = append(dated, fmt.Sprintf("%s (%s)", upload.Kind.Noun(), upload.At.Format(time.DateOnly)))
		}
	}
	if len(dated) == 0 {
		return ""
	}
	return importsNoteStart + strings.Join(dated, ", ") + ". " + option.Fresh + " leaves them out."
}

// recall gives the crawl its site's figures in place of any that it has, so it can be repeated. It reports whether it
// has added the site's imported pages too. A crawl that was interrupted gets them when it is resumed.
func (c *crawl) recall(ctx context.Context) (added bool, err error) {
	if !c.recalls() {
		return false, nil
	}
	goesOn := ctx.Err() == nil && c.paused == nil
	ctx = context.WithoutCancel(ctx)
	data, err := c.runner.Library.SiteOf(ctx, c.claimed)
	if err != nil {
		return false, err
	}
	imports, err := data.Imports(ctx)
	if err != nil {
		return false, err
	}
	pages, err := c.publicPages(ctx, data, imports)
	if err != nil {
		return false, err
	}
	added = goesOn && !c.plan.NoFollow
	c.frontier.replaceFigures(func(site.Figures) site.Figures { return site.Figures{} })
	for _, page := range pages {
		c.frontier.addRecalled(page, added)
	}
	c.plan.Analytics, c.plan.Recall = sitedata.Has(imports, site.ImportAnalytics), !goesOn
	c.flush(new(c.describe()))
	return added, nil
}

// publicPages returns the site's imported pages under this crawl's names for them. Visitors' URLs are judged anew, since
// the site may have changed, and this crawl may have a login.
func (c *crawl) publicPages(ctx context.Context, data sitedata.Site, imports []site.Import) (pages []site.Entry, err error) {
	filter := sync.OnceValue(func() *privacy.Filter { return privacy.NewFilter(c.siteToExtend().Site) })
	for _, upload := range imports {
		err := data.Pages(ctx, upload.Kind, func(page site.ImportedPage) {
			url, public, err := c.scope.imported(page.URL)
			if public && upload.Kind.FromVisitors() {
				url, public = filter().Admit(url)
			}
			if public && err == nil {
				figures := sitedata.Standing(page.Figures, upload.Kind, imports)
				pages = append(pages, site.Entry{URL: url, Sources: upload.Kind.Source(), Figures: figures})
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return pages, nil
}

// addRecalled gives a page its figures. With follow, it also lists the page, which may be new to the crawl.
func (f *frontier) addRecalled(page site.Entry, follow bool) {
	if !follow && f.lookup(page.URL) == nil {
		return
	}
	n := f.at(f.number(page.URL))
	f.addFigures(n, page.Figures)
	if follow && n.Cause != site.CauseAction {
		f.setSources(n, n.Sources|page.Sources, n.Recalled|page.Sources&^n.Sources)
	}
}
