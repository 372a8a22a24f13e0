package audit

import (
	"fmt"
	"net/http"
	"slices"

	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
)

// This file finds the jobs that mend errors, and the links to them.

func errorsWithVisitors(v *survey) *Job {
	pages := v.where(func(page *site.Page) bool {
		wanted := page.ReferringDomains() > 0 || page.Traffic() > 0 && page.Status() != http.StatusGone
		return wanted && !page.Live() && v.endsMissing(page)
	})
	job := Job{
		Title: fmt.Sprintf("%s with visitors or backlinks %s in an error", english.Count(len(pages), "URL"), agree(pages, "ends", "end")),
		Cause: "No redirect leads on to a page that works." + atStake(pages),
		Advice: "Redirect each URL with a 301 to the page that took its place, or bring the page back. " +
			"Don't send them all to the home page.",
	}
	if slices.ContainsFunc(pages, func(page *site.Page) bool { return page.ReferringDomains() > 0 }) {
		job.Command = "issues backlinks-to-broken broken-listed-url"
	}
	return v.job(pages, job)
}

// endsMissing reports whether a URL is broken, at once or after redirects. The site's own server errors are a job
// apart, since the links to them are right.
func (v *survey) endsMissing(page *site.Page) bool {
	if page.RedirectTo() != "" {
		page = v.redirectTrails().of(page).end
	}
	return page != nil && page.Broken() && (!page.Internal() || page.Status() < http.StatusInternalServerError)
}

func failingPages(v *survey) *Job {
	pages := v.where(func(page *site.Page) bool { return page.Status()/100 == 5 && !v.IsAuxiliary(page) })
	return v.job(pages, Job{
		Title:  "The server fails on " + english.Count(len(pages), "page"),
		Cause:  "It answered with a 5xx error, and search engines drop a page that keeps doing so." + atStake(pages),
		Advice: "Look up the requests in the server's error log, and mend what fails.",
	})
}

func loopingPages(v *survey) *Job {
	pages := v.where(func(page *site.Page) bool {
		return page.RedirectTo() != "" && v.redirectTrails().of(page).end == nil && !v.IsAuxiliary(page)
	})
	return v.job(pages, Job{
		Title: fmt.Sprintf("%s %s in a circle", english.Count(len(pages), "URL"), agree(pages, "redirects", "redirect")),
		Cause: "The redirects never end, so browsers show an error." + atStake(pages),
	})
}

// deadLinks are the links of one sort to broken URLs.
type deadLinks struct {
	pages   []*site.Page // that hold them
	targets []*site.Page
	worst   *site.Page // the target that most pages link to
}

// deadLink is a link to a broken URL, in few bytes, since a template can put it on every page.
type deadLink struct {
	from, to  site.PageID
	editorial bool
}

// listDeadLinks lists the links of a kind from live pages to broken URLs, once for each pair.
func (v *survey) listDeadLinks(kind site.LinkKind) (links []deadLink) {
	dead := make([]bool, v.Len())
	for page := range v.All() {
		dead[page.ID] = v.endsMissing(page) && !v.settingsIgnore(page)
	}
	if !slices.Contains(dead, true) {
		return nil
	}
	lastFrom := make([]*site.Page, v.Len())
	for _, from := range v.live {
		for _, link := range from.Links() {
			if dead[link.To] && link.Kind == kind && lastFrom[link.To] != from && !v.ignores(from) {
				lastFrom[link.To] = from
				links = append(links, deadLink{from.ID, link.To, link.Editorial})
			}
		}
	}
	return links
}

// deadAnchors parts the broken links of the template from the others. A link is the template's if many pages have it
// outside their copy.
func (v *survey) deadAnchors() (template, others deadLinks) {
	both := share(v.pass, "dead anchors", func(*run) [2]deadLinks {
		links, repeats, many := v.listDeadLinks(site.Anchor), map[site.PageID]int{}, v.TemplatePages()
		for _, link := range links {
			if !link.editorial {
				repeats[link.to]++
			}
		}
		inTemplate := func(link deadLink) bool { return repeats[link.to] >= many }
		return [2]deadLinks{v.tally(links, inTemplate), v.tally(links, func(link deadLink) bool { return !inTemplate(link) })}
	})
	return both[0], both[1]
}

func (v *survey) tally(links []deadLink, wanted func(deadLink) bool) (d deadLinks) {
	counts := map[site.PageID]int{}
	for _, link := range links {
		if !wanted(link) {
			continue
		}
		if len(d.pages) == 0 || d.pages[len(d.pages)-1].ID != link.from {
			d.pages = append(d.pages, v.At(link.from))
		}
		if counts[link.to]++; counts[link.to] == 1 {
			d.targets = append(d.targets, v.At(link.to))
		}
		if d.worst == nil || counts[link.to] > counts[d.worst.ID] {
			d.worst = v.At(link.to)
		}
	}
	return d
}

// nameTargets names the commonest target, and counts the others.
func (v *survey) nameTargets(d deadLinks, noun string) string {
	if d.worst == nil {
		return ""
	}
	return v.path(d.worst) + when(len(d.targets) > 1, " and %s", english.Count(len(d.targets)-1, "other "+noun))
}

func brokenTemplateLinks(v *survey) *Job {
	d, _ := v.deadAnchors()
	return v.job(d.pages, Job{
		Title: fmt.Sprintf("%s in the template %s on %s",
			english.Count(len(d.targets), "broken link"), agree(d.targets, "shows", "show"), english.Count(len(d.pages), "page")),
		Cause: fmt.Sprintf("A menu, a footer or another shared part links to %s, which %s in an error.",
			v.nameTargets(d, "URL"), agree(d.targets, "ends", "end")),
		Advice:  "Correct or remove the link where the theme or the menu sets it. One edit mends every page.",
		Command: d.command(),
	})
}

func brokenPageLinks(v *survey) *Job {
	_, d := v.deadAnchors()
	return v.job(d.pages, Job{
		Title: fmt.Sprintf("%s %s", counted(d.pages), agree(d.pages, "links to an error", "link to errors")),
		Cause: fmt.Sprintf("%s to %s, which %s not exist.",
			agree(d.pages, "It links", "They link"), v.nameTargets(d, "URL"), agree(d.targets, "does", "do")),
		Advice:  "Point each link at a page that exists, or remove it. Where a page has moved, redirect its old URL.",
		Command: d.command(),
	})
}

// command adds the check that names the linking pages where a redirect stands between them and the error.
func (d deadLinks) command() string {
	redirected := slices.ContainsFunc(d.targets, func(page *site.Page) bool { return page.RedirectTo() != "" })
	return "issues broken-link" + when(redirected, " broken-redirect")
}

func brokenImages(v *survey) *Job {
	d := v.tally(v.listDeadLinks(site.Image), func(deadLink) bool { return true })
	return v.job(d.pages, Job{
		Title:  fmt.Sprintf("%s %s", counted(d.pages), agree(d.pages, "shows a broken image", "show broken images")),
		Cause:  "The server does not have " + v.nameTargets(d, "image") + ".",
		Advice: "Put each image back at its URL, or change the page to show one that exists.",
	})
}
