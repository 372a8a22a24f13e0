package question

import (
	"fmt"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/base/english"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// NotIndexableWarning explains empty lists on a site that search engines may not list.
const NotIndexableWarning = "The site is not indexable: its home page is noindex, or most pages are canonical " +
	"to a noindex page. Orphans and deep pages that are not indexable are left out of their lists and counts."

// IndexWarnings holds the NotIndexableWarning, if that applies.
func IndexWarnings(s *snapshot.Snapshot) []string {
	if query.NotIndexable(s) {
		return []string{NotIndexableWarning}
	}
	return nil
}

// OrphanWarnings says why a list or a count of orphans may be wrong.
func OrphanWarnings(s *snapshot.Snapshot) []string {
	return append(s.Completeness.OrphanWarnings(), IndexWarnings(s)...)
}

// OthersNote counts the pages that a list leaves out as not indexable.
func OthersNote(others int, noun string) []string {
	if others == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Left out as not indexable: %s; --all lists those too.", english.Count(others, noun))}
}

// gapNotes says why a table may lack rows.
func gapNotes(s *snapshot.Snapshot) []string {
	if s.Completeness.Complete() {
		return nil
	}
	return []string{"The crawl is incomplete, so this covers only the pages that were read."}
}

// textGapNotes is gapNotes for a question about the pages' text.
func textGapNotes(s *snapshot.Snapshot) []string {
	if !audit.HasMarkup(s.LivePages()) {
		return []string{"The crawl holds no page's text; to read it, use sitegraph crawl."}
	}
	return gapNotes(s)
}

// OldCrawlNotes says that a crawl was read before copy was told from the template, for answers that depend on that.
func OldCrawlNotes(s *snapshot.Snapshot) []string {
	if home := s.Lookup(s.Home()); home == nil || home.Charset() == "" || home.CopyMarked() {
		return nil
	}
	return []string{"An earlier release made this crawl, so copy and page types are partly guessed. A new crawl would give more."}
}
