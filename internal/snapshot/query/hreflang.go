package query

import (
	"cmp"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// LongestRedirect is how many hops browsers follow.
const LongestRedirect = 20

// CreditedPages gives, by ID, the page that a link to each page counts for, after redirects and a canonical.
func CreditedPages(s *snapshot.Snapshot) []site.PageID {
	credited := make([]site.PageID, s.Len())
	for page := range s.All() {
		id := page.ID
		for hops := 0; page.RedirectTo() != "" && hops < LongestRedirect; hops++ {
			page = cmp.Or(s.RedirectTarget(page), page)
		}
		credited[id] = cmp.Or(s.CanonicalTarget(page), page).ID
	}
	return credited
}

// HreflangPairs holds the IDs of the two ends of every hreflang link, with each target as it was meant: after
// redirects and a canonical.
func HreflangPairs(s *snapshot.Snapshot) map[[2]site.PageID]bool {
	pairs, credited := map[[2]site.PageID]bool{}, CreditedPages(s)
	for _, page := range s.WithLinks(site.Alternate) {
		for _, link := range page.Links() {
			if link.Kind == site.Alternate {
				pairs[[2]site.PageID{page.ID, credited[link.To]}] = true
			}
		}
	}
	return pairs
}
