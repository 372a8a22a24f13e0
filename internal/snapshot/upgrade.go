package snapshot

import (
	"context"
	"regexp"
	"slices"

	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/crawl/pagetype"
	"sitegraph/internal/site"
)

// The first release stored some facts only in words, which this file turns into today's. The store is not changed.

// guardCauses holds the reasons for which it skipped a page under CauseLimit or CauseFilter, though a guard did so.
var guardCauses = map[string]site.Cause{
	"the query variants of its path kept turning out non-indexable": site.CauseTrap,
	"its calendar kept leading to nothing but more dates":           site.CauseTrap,
	"it looks like a logout link, and cookies are on":               site.CauseAction,
}

// UpgradePage gives a stored page the cause that a crawl would give it today.
func UpgradePage(page *site.Record) {
	if page.Cause != site.CauseLimit && page.Cause != site.CauseFilter {
		return
	}
	if cause, byGuard := guardCauses[page.Reason]; byGuard {
		page.Cause = cause
	}
}

var withheldSitemapNote = regexp.MustCompile(`^The sitemap (\S+) could not be read: it answered (429|5\d\d)\.$`)

func upgradeCrawl(crawl *site.Crawl) {
	if crawl.Totals == nil || crawl.TotalsVersion > 0 {
		return
	}
	for _, note := range crawl.Notes {
		if match := withheldSitemapNote.FindStringSubmatch(note); match != nil {
			crawl.SitemapFaults = append(slices.Clip(crawl.SitemapFaults), site.SitemapFault{URL: match[1], Withheld: true})
		}
	}
}

// upgradeTable gives the pages that are not CopyMarked what their documents allow: a declared type, and editorial links.
func upgradeTable(ctx context.Context, store site.Store, crawl site.CrawlID, table *site.Table) (*site.Table, error) {
	upgraded, pages := &site.Table{}, slices.Collect(table.All())
	var documents []*site.Document
	for page, links := range table.Unsettled() {
		if len(documents) == 0 {
			var err error
			batch := pages[page.ID:min(int(page.ID)+unpackedBatch, len(pages))]
			if documents, err = readDocuments(ctx, store, crawl, batch); err != nil {
				return nil, err
			}
		}
		record := page.Record()
		if page.Live() && !page.CopyMarked() {
			for place, link := range markCopy(page, documents[0]) {
				links[place].Trait = link.Trait
			}
			record.Declared, record.DeclaredBy = pagetype.Declared(documents[0])
		}
		upgraded.Append(&record, links)
		documents = documents[1:]
	}
	return upgraded, nil
}

// markCopy marks the copy in the document of a page that is not CopyMarked, and returns its links as a crawl would
// store them today. A page from a link export has no text, so there every anchor in the content is editorial.
func markCopy(page *site.Page, document *site.Document) []extract.Link {
	read := extract.Page{Document: *document}
	for _, link := range page.Links() {
		link.Editorial = link.Kind == site.Anchor && link.Region == site.Content
		read.Links = append(read.Links, extract.Link{Trait: link.Trait})
	}
	if page.Charset() != "" && len(document.Links) == len(read.Links) {
		extract.FindCopy(&read)
	}
	return read.Links
}
