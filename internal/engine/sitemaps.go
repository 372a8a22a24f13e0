package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/samber/lo/parallel"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/crawl/sitemap"
	"sitegraph/internal/site"
)

// These limits stop sitemaps that never end. The protocol allows 50 MiB in a file, and 50,000 files in an index.
const (
	maxSitemapBytes = 64 << 20
	maxSitemaps     = 50_000
	maxSitemapLevel = 10
	maxIndexes      = 500
	maxSitemapURLs  = 10_000_000

	sitemapsAtOnce = 4
	maxWithheld    = 12 // in a row, after which the rest are not asked for

	protocolEntries = 50_000 // the most that search engines read from one file
)

// sitemapFile is a sitemap that has been downloaded and read.
type sitemapFile struct {
	url      string
	pages    []sitemap.Entry
	children []string
	err      error
	absent   bool // what answered is no sitemap at all
	withheld bool // it answered 429, 5xx or not at all
}

// sitemapWalk is a breadth-first traversal of sitemaps and their indexes. It reads each file once.
type sitemapWalk struct {
	*crawl
	guessed  string // the one that nobody named, and that may well not exist
	seen     map[string]bool
	next     []string
	cutShort bool

	indexes, listed, foreign int
	withheldInARow           int
	foreignHost              string
}

// sitemapNote begins the warning about a sitemap that could not be read.
const sitemapNote = "The sitemap "

// lacksSitemap reports whether a stored crawl should read its sitemaps again, since one could not be read.
func (c *crawl) lacksSitemap(retry bool) bool {
	return slices.ContainsFunc(c.info.SitemapFaults, func(fault site.SitemapFault) bool { return fault.Withheld }) ||
		retry && slices.ContainsFunc(c.plan.Warnings, func(note string) bool { return strings.HasPrefix(note, sitemapNote) })
}

// takeSitemaps reads the sitemaps, unless an earlier run has. Sitemaps with hreflang links are read again on a resume,
// since those links are stored only with the pages that have been fetched. It fails only if the store does.
func (c *crawl) takeSitemaps(ctx context.Context) (err error) {
	first := !c.plan.SitemapsRead
	if c.before != nil || !first && (!c.plan.SitemapHreflang || c.frontier.queued == 0) {
		return nil
	}
	c.info.SitemapFaults = nil
	c.notes.withdraw(sitemapNote)
	c.readSitemaps(ctx)
	if first && ctx.Err() == nil {
		if err = c.amendEarlierPages(ctx); ctx.Err() != nil {
			err = nil
		}
	}
	c.plan.SitemapsRead = ctx.Err() == nil && err == nil
	c.plan.SitemapHreflang = c.plan.SitemapHreflang || len(c.alternates) > 0
	c.flush(new(c.describe()))
	return err
}

func (c *crawl) readSitemaps(ctx context.Context) {
	if c.plan.NoSitemaps || c.plan.NoFollow {
		return
	}
	c.report("reading sitemaps")
	w := &sitemapWalk{crawl: c, seen: map[string]bool{}}
	w.findFirst(ctx)
	if w.walk(ctx); ctx.Err() == nil {
		w.warnOfForeign()
	}
}

func (w *sitemapWalk) walk(ctx context.Context) {
	for level := 0; len(w.next) > 0; level++ {
		urls := w.next
		w.next = nil
		for some := range slices.Chunk(urls, sitemapsAtOnce) {
			if level > maxSitemapLevel || w.indexes > maxIndexes || w.listed > maxSitemapURLs {
				w.warnOfEndless(some[0])
				return
			}
			if w.withheldInARow >= maxWithheld {
				return
			}
			files := parallel.Map(some, func(url string, _ int) sitemapFile { return w.read(ctx, url) })
			if ctx.Err() != nil {
				return
			}
			w.take(files)
		}
	}
}

func (w *sitemapWalk) findFirst(ctx context.Context) {
	for _, url := range w.plan.Sitemaps {
		w.enqueue(url)
	}
	if len(w.next) > 0 {
		return
	}
	root := w.scope.home
	if rules, err := w.robots.Rules(ctx, root); err == nil {
		for _, href := range rules.Sitemaps {
			w.follow(weburl.Split(root).Origin()+"/robots.txt", href)
		}
	}
	if len(w.next) == 0 {
		if w.guessed = weburl.Split(root).Origin() + "/sitemap.xml"; w.scope.folder != nil {
			w.guessed = w.plan.Base + "sitemap.xml"
		}
		w.enqueue(w.guessed)
	}
}

// follow queues a sitemap that another file names.
func (w *sitemapWalk) follow(from, href string) {
	url, err := weburl.Resolve(from, href)
	if err != nil {
		w.notes.warn(fmt.Sprintf("%s names the sitemap %q, which is no URL.", from, shorten(weburl.Redact(href))))
		return
	}
	// A folder crawl makes no network request unless the user asked for it, and it has all of the folder's pages
	// anyway.
	asked := !w.scope.internal(from) && len(w.plan.Sitemaps) > 0
	if url = w.scope.unalias(url); w.scope.folder == nil || w.scope.internal(url) || asked {
		w.enqueue(url)
	}
}

func (w *sitemapWalk) enqueue(url string) {
	switch {
	case w.seen[url]:
	case len(w.seen) < maxSitemaps:
		w.seen[url], w.next = true, append(w.next, url)
	default:
		w.warnOfEndless(url)
	}
}

func (w *sitemapWalk) warnOfEndless(first string) {
	if !w.cutShort {
		w.cutShort = true
		w.notes.warn("The sitemaps seem to have no end, so " + shorten(first) + " and those after it were not read.")
	}
}

func (w *sitemapWalk) read(ctx context.Context, url string) sitemapFile {
	file, result := sitemapFile{url: url}, w.files.Download(ctx, url, maxSitemapBytes)
	switch {
	case result.Err != nil:
		_, failed := errors.AsType[*fetch.Failure](result.Err)
		file.err, file.withheld = result.Err, failed && result.Status == 0 || result.Transient()
	case result.Status/100 != 2:
		file.err = fmt.Errorf("it answered %d", result.Status)
		file.withheld = result.Status >= 500 || result.Status == http.StatusTooManyRequests
		file.absent = !file.withheld
	default:
		file.err = sitemap.Read(bytes.NewReader(result.Body), func(entry sitemap.Entry) {
			if page, err := weburl.Resolve(url, entry.URL); err == nil {
				entry.URL = w.scope.rewrite(page)
				file.pages = append(file.pages, entry)
			}
		}, func(child string) { file.children = append(file.children, child) })
		file.absent = errors.Is(file.err, sitemap.ErrNotSitemap)
	}
	return file
}

func (w *sitemapWalk) take(files []sitemapFile) {
	for _, file := range files {
		w.noteFaults(file)
		switch {
		case file.absent && file.url == w.guessed: // the crawl's completeness says so
		case file.err != nil:
			w.notes.warn(fmt.Sprintf("%s%s could not be read: %v.", sitemapNote, shorten(file.url), file.err))
		}
		for _, entry := range file.pages {
			w.list(file.url, entry)
		}
		w.indexes += min(len(file.children), 1)
		for _, child := range file.children {
			w.follow(file.url, child)
		}
	}
	w.flush(nil)
	w.report("reading sitemaps")
}

func (w *sitemapWalk) noteFaults(file sitemapFile) {
	fault := site.SitemapFault{URL: file.url, Withheld: file.withheld}
	if entries := len(file.pages) + len(file.children); entries > protocolEntries {
		fault.Entries = entries
	}
	if fault.Withheld || fault.Entries > 0 {
		w.info.SitemapFaults = append(w.info.SitemapFaults, fault)
	}
	if w.withheldInARow++; !file.withheld {
		w.withheldInARow = 0
	}
}

func (w *sitemapWalk) list(sitemapURL string, entry sitemap.Entry) {
	n := w.frontier.addSource(entry.URL, site.FromSitemap)
	for _, link := range entry.Alternates {
		if url, err := weburl.Resolve(sitemapURL, link.URL); err == nil && n.Internal {
			w.alternates.add(entry.URL, w.scope.rewrite(url), link.Hreflang)
		}
	}
	if n.lastmod == (stretch{}) && entry.Lastmod != "" {
		n.lastmod = w.frontier.keepText(entry.Lastmod)
		w.frontier.markChanged(n)
	}
	if w.listed++; !n.Internal {
		w.foreign, w.foreignHost = w.foreign+1, weburl.Split(entry.URL).Host
	}
}

func (w *sitemapWalk) warnOfForeign() {
	if w.foreign > 0 && w.scope.folder == nil {
		w.notes.warn(fmt.Sprintf("The sitemaps list %s outside the site, as on %s. %s",
			english.Count(w.foreign, "URL"), w.foreignHost, w.hostAdvice(w.foreignHost)))
	}
}
