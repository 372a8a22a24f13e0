package pagedata

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/confine"
	"sitegraph/internal/crawl/privacy"
	"sitegraph/internal/engine"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/site/sitedata"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/library"
)

const otherHosts = "for other hosts"

// Options says which crawl an import goes to, and how its pages are fetched.
type Options struct {
	Crawl   string // its ID; empty for the newest
	NoFetch bool
	Fetch   site.ResumeOptions
	Confine *confine.Rule // nil unless a server confines the requests

	Unattended bool // see engine.Extension
}

// Result says what an import did.
type Result struct {
	Files    []*File
	Snapshot *snapshot.Snapshot // the crawl afterwards
	Warnings []string

	PageCount    int // distinct pages that the files name
	NewPageCount int // those that the crawl did not know
}

// Apply adds the files from Read to a crawl, fetches the pages that were not requested yet, and analyses the crawl
// again. If ctx is cancelled during fetching, the rows are still stored, and Apply returns both the Result and the
// error.
func Apply(ctx context.Context, library *library.Library, files []*File, options Options) (*Result, error) {
	result := &Result{Files: files}
	var pages []site.Entry
	stored, err := engine.Runner{Library: library, Confine: options.Confine}.Extend(ctx, engine.Extension{
		Crawl: options.Crawl, NoFetch: options.NoFetch, Unattended: options.Unattended,
		Choose: func(s engine.Site) engine.Addition {
			addition := result.choose(s)
			pages = addition.Pages
			return addition
		},
	}, options.Fetch)
	if stored.ID == "" || err != nil && ctx.Err() == nil {
		return nil, err
	}
	snap, loadErr := library.Open(context.WithoutCancel(ctx), stored.ID)
	if loadErr != nil {
		return nil, loadErr
	}
	result.Snapshot = snap
	result.noteUnread(pages)
	return result, err
}

// usableFiles maps the files' rows to pages of the site, and returns the files that have any left. One for another site
// must replace nothing.
func usableFiles(files []*File, s engine.Site) (used []*File) {
	filter := sync.OnceValue(func() *privacy.Filter { return privacy.NewFilter(s.Site) })
	for _, file := range files {
		if file.locate(s); file.fromVisitors {
			file.dropPrivate(filter())
		}
		if file.mergeSpellings(); file.Kind == Backlinks {
			file.dropOwnLinks(s)
		}
		switch {
		case file.Used > 0:
			used = append(used, file)
		case file.unused[otherHosts] != nil && len(file.rows) == 0:
			file.warn("No row is a page of %s, so it changes nothing.", weburl.Split(s.Home).Host)
		default:
			file.warn("No row can be used, so it changes nothing.")
		}
	}
	return used
}

// choose totals the files' figures for each page of the site.
func (r *Result) choose(s engine.Site) engine.Addition {
	used := usableFiles(r.Files, s)
	settleDetails(used)
	kept := uploads(used, time.Now())
	clicksKind := r.chooseClicks(used, s.Imports)
	analytics := hasKind(used, Analytics)
	logVisits := !analytics && !s.HasAnalytics
	if hasKind(used, Log) && !logVisits {
		r.Warnings = append(r.Warnings, "The visits are those of Analytics, so the log gives only botHits.")
	}
	addition := engine.Addition{
		Pages: addUp(used, logVisits), Analytics: analytics, Keep: figuresToKeep(used, clicksKind, logVisits), Uploads: kept,
	}
	r.PageCount = len(addition.Pages)
	for _, page := range addition.Pages {
		if !s.Knows(page.URL) {
			r.NewPageCount++
		}
	}
	return addition
}

// chooseClicks returns the kind of import that gives the pages their clicks from now on, and takes the clicks and
// impressions out of the other files.
func (r *Result) chooseClicks(files []*File, earlier []site.Import) Kind {
	imports := slices.Clone(earlier)
	for _, file := range files {
		imports = append(imports, site.Import{Kind: file.Kind})
	}
	kind := sitedata.ClicksKind(imports)
	for _, file := range files {
		for i := 0; file.Kind != kind && i < len(file.rows); i++ {
			file.rows[i].figures.Clicks, file.rows[i].figures.Impressions = nil, nil
		}
	}
	if kind != SearchConsole && hasKind(files, kind) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Until Search Console's Pages export is imported, a page's clicks "+
			"and impressions are the sums of these %s.", strings.ToLower(string(kind))))
	}
	return kind
}

// figuresToKeep returns a function that removes from a page's old figures those that the files replace.
func figuresToKeep(files []*File, clicksKind Kind, logVisits bool) func(site.Figures) site.Figures {
	console, analytics, log := hasKind(files, clicksKind), hasKind(files, Analytics), hasKind(files, Log)
	backlinks := hasKind(files, Backlinks)
	return func(f site.Figures) site.Figures {
		if console {
			f.Clicks, f.Impressions = nil, nil
		}
		if analytics || log && logVisits {
			f.Visits = nil
		}
		if log {
			f.BotHits = nil
		}
		if backlinks {
			f.ReferringDomains, f.Referrers = nil, ""
		}
		return f
	}
}

// locate replaces each row's URL with the crawl's normalised form of it. It drops rows that are invalid or are for
// other hosts.
func (f *File) locate(s engine.Site) {
	home, rows := weburl.Split(s.Home), f.rows
	f.rows, f.Used = rows[:0], 0
	for _, r := range rows {
		switch url, internal, err := locate(s, withoutTracking(r.address(f.Kind, home))); {
		case err != nil && f.fromVisitors:
			f.omit(r.count, "with a URL that is not valid", "")
		case err != nil:
			f.omit(r.count, "with a URL that is not valid", weburl.Redact(r.url))
		case !internal:
			f.omit(r.count, otherHosts, weburl.Split(url).Host)
		default:
			r.url = url
			f.add(r)
		}
	}
}

const privateRows = "for actions, one-time links and other private URLs"

// dropPrivate keeps only the rows whose URLs are public. It reports the others as a count, because even one example
// could leak a secret.
func (f *File) dropPrivate(filter *privacy.Filter) {
	rows := f.rows
	f.rows, f.Used = rows[:0], 0
	for _, r := range rows {
		var public bool
		if r.url, public = filter.Admit(r.url); public {
			f.add(r)
		} else {
			f.omit(r.count, privateRows, "")
		}
	}
}

// locate normalises a URL for the site. macOS writes accents as separate combining characters, so the URL is converted
// to NFC unless the site knows it in its original form.
func locate(s engine.Site, typed string) (url string, internal bool, err error) {
	url, internal, err = s.Locate(typed)
	if composed := norm.NFC.String(typed); composed != typed && !s.Knows(url) {
		return s.Locate(composed)
	}
	return url, internal, err
}

// addUp returns an entry with the total figures of each page. Pages with the most traffic come first, so that they are
// fetched before any page limit is reached.
func addUp(files []*File, logVisits bool) (pages []site.Entry) {
	places := map[string]int{}
	for _, file := range files {
		for _, r := range file.rows {
			if _, known := places[r.url]; !known {
				places[r.url], pages = len(pages), append(pages, site.Entry{URL: r.url})
			}
			page, source := &pages[places[r.url]], site.FromList
			if file.Kind == Log {
				if source = site.FromLog; !logVisits {
					r.figures.Visits = nil
				}
			}
			page.Sources, page.Figures = page.Sources|source, page.Figures.Plus(&r.figures)
		}
	}
	slices.SortFunc(pages, func(a, b site.Entry) int {
		return cmp.Or(b.Traffic()-a.Traffic(), strings.Compare(a.URL, b.URL))
	})
	return pages
}

func (o *Omission) String() string {
	text := english.Count(o.Count, "row") + " " + o.Reason
	if o.Example != "" && o.Count > 1 {
		return text + " (such as " + o.Example + ")"
	} else if o.Example != "" {
		return text + " (" + o.Example + ")"
	}
	return text
}

// noteUnread warns about imported pages that were not fetched, because they cannot be reported as orphans.
func (r *Result) noteUnread(pages []site.Entry) {
	var reasons []string
	counts := map[string]int{}
	for _, entry := range pages {
		page := r.Snapshot.Lookup(entry.URL)
		if page == nil || page.State() == site.Fetched || page.State() == site.Checked {
			continue
		}
		reason := page.State().String()
		if page.State() == site.Skipped {
			reason += ": " + page.Reason()
		}
		if counts[reason]++; counts[reason] == 1 {
			reasons = append(reasons, reason)
		}
	}
	for _, reason := range reasons {
		r.Warnings = append(r.Warnings,
			fmt.Sprintf("Not read, and so not among the orphans: %s (%s).", english.Count(counts[reason], "page"), reason))
	}
	if crawl := r.Snapshot.Crawl; crawl.State == site.CrawlPaused {
		r.Warnings = append(r.Warnings, fmt.Sprintf("The crawl is paused. To go on, use %s %d", option.ResumeCommand, crawl.ID))
	}
}
