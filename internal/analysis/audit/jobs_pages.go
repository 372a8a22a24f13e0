package audit

import (
	"fmt"
	"slices"

	"sitegraph/internal/analysis/duplicates"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// This file finds the jobs that change what pages tell search engines.

func hiddenSite(v *survey) *Job {
	home := v.Lookup(v.Home())
	if home == nil || !query.NotIndexable(v.Snapshot) {
		return nil
	}
	cause := "Most pages are canonical to a noindex page."
	if home.Noindex() {
		cause = "The home page is noindex."
	}
	return v.job([]*site.Page{home}, Job{Title: "The site tells search engines not to list it", Cause: cause, Weight: 1})
}

// hiddenPages finds the noindex pages that the sitemap or searchers' clicks show to be wanted.
func hiddenPages(v *survey) *Job {
	if query.NotIndexable(v.Snapshot) {
		return nil
	}
	pages := v.where(func(page *site.Page) bool {
		wanted := page.Sources().Has(site.FromSitemap) || clicksOf(page) > 0 || priorityOf(page) > 0
		return page.Noindex() && wanted && page.RedirectTo() == "" && isMeantToRank(page)
	})
	return v.job(pages, Job{
		Title: fmt.Sprintf("%s may be noindex by mistake", counted(pages)),
		Cause: "The sitemap or your imported files name " + agree(pages, "it, yet it tells", "them, yet they tell") +
			" search engines to keep out." + atStake(pages),
		Advice:  "Take noindex off the pages that should be found, and take the others out of the sitemap.",
		Command: "issues noindex-in-sitemap noindex-page",
	})
}

// canonicalised lists the pages that are meant to rank, and whose canonical is another page that has a fault.
func (v *survey) canonicalised(faulty func(page, to *site.Page) bool) []*site.Page {
	return v.where(func(page *site.Page) bool {
		to := v.otherCanonical(page)
		return to != nil && isMeantToRank(page) && faulty(page, to)
	})
}

func canonicalsToErrors(v *survey) *Job {
	pages := v.canonicalised(func(_, to *site.Page) bool { return v.endsMissing(to) })
	return v.job(pages, Job{
		Title: fmt.Sprintf("%s %s a broken canonical", counted(pages), agree(pages, "has", "have")),
		Cause: agree(pages, "It asks", "Each asks") + " to be listed under a URL that does not exist." + atStake(pages),
	})
}

func canonicalsAllHome(v *survey) *Job {
	pages := v.canonicalised(v.defersToHome)
	return v.job(pages, Job{
		Title: fmt.Sprintf("%s %s the home page as canonical", counted(pages), agree(pages, "names", "name")),
		Cause: "That asks search engines to list the home page instead." + atStake(pages),
	})
}

// openFacets weighs the job by the lists that the views compete with, or by the rank that the views hold.
func openFacets(v *survey) *Job {
	var lists []*site.Page
	views, rank := 0, 0.0
	for _, open := range openLists(v.Snapshot) {
		if v.ignores(open.list) {
			continue
		}
		lists, views = append(lists, open.list), views+len(open.views)
		for _, view := range open.views {
			rank += view.PageRank()
		}
	}
	return v.job(lists, Job{
		Title: fmt.Sprintf("Filters and sorting make %s of %s", english.Count(views, "indexable copy"), english.Count(len(lists), "list")),
		Cause: fmt.Sprintf("The views are neither noindex nor canonical to their list, so they compete with it, and hold %s of the rank.",
			percent(rank)),
		Weight: max(rank, v.scale.weighAll(lists)),
	})
}

// lacking lists the promotable pages that don't have a text.
func (v *survey) lacking(text pageText) []*site.Page {
	if !v.hasMarkup() {
		return nil
	}
	return v.promotable(func(page *site.Page) bool { return text.of(page) == "" })
}

// templateOr returns the cause of a missing text. If nearly every page lacks it, then one template is at fault.
func (v *survey) templateOr(pages []*site.Page, otherwise string) string {
	const many, nearlyAll = 10, 0.9
	if len(pages) >= many && float64(len(pages)) >= nearlyAll*v.scale.pages {
		return "The template writes none, so one change to it can mend them all."
	}
	return otherwise
}

func missingTitles(v *survey) *Job {
	pages := v.lacking(titleText)
	return v.job(pages, Job{
		Title: fmt.Sprintf("%s %s no title", counted(pages), agree(pages, "has", "have")),
		Cause: v.templateOr(pages, "Search engines have to guess the heading of the result."),
	})
}

func missingDescriptions(v *survey) *Job {
	pages := v.lacking(descriptionText)
	return v.job(pages, Job{
		Title:  fmt.Sprintf("%s worth promoting %s no description", counted(pages), agree(pages, "has", "have")),
		Cause:  v.templateOr(pages, "Search engines show whatever text they pick from the page."),
		Advice: "Have the template or an SEO plugin write a meta description, and write those of the strongest pages by hand.",
	})
}

func missingHeadings(v *survey) *Job {
	pages := v.lacking(h1Text)
	return v.job(pages, Job{
		Title: fmt.Sprintf("%s %s no main heading", counted(pages), agree(pages, "has", "have")),
		Cause: v.templateOr(pages, "No h1 tells readers and search engines what the page is about."),
	})
}

func longTitles(v *survey) *Job {
	pages := v.promotable(func(page *site.Page) bool { return columns(titleText.of(page)) > v.limit })
	return v.job(pages, Job{
		Title: fmt.Sprintf("%s %s a title that is too long", counted(pages), agree(pages, "has", "have")),
		Cause: fmt.Sprintf("Search results cut a title short at about %d characters.", v.limit),
	})
}

func sharedTitles(v *survey) *Job {
	counts := map[string]int{}
	var pages []*site.Page
	for _, same := range duplicates.Alike(v.promotable(func(*site.Page) bool { return true }), titleText.of) {
		counts[titleText.of(same[0])], pages = len(same), append(pages, v.versions().Rivals(same)...)
	}
	slices.SortFunc(pages, func(a, b *site.Page) int { return a.Node() - b.Node() })
	job := v.job(pages, Job{
		Title:  counted(pages) + " share their title with another",
		Advice: "Put what sets each page apart in its title. If two are one page, redirect one to the other.",
	})
	if job != nil {
		title := titleText.of(job.Examples[0])
		job.Cause = fmt.Sprintf("They compete for the same searches: %s are called %s.", english.Number(counts[title]), excerpt(title))
	}
	return job
}
