package plan

import "sitegraph/internal/site"

// A Job is a change to a template, or one link for an editor to add. Its texts are plain, and may quote the site.
type Job struct {
	Fix     string // the name of a template fix, or "" for an editor's link
	Title   string // what to do, in a line
	Cause   string // why its pages are out of reach
	Advice  string // how to do it
	Example string // code for the site's CMS, or ""
	Effect  string // what it achieves

	Links   []*Link
	Pages   []*site.Page // those that it brings within reach, once the jobs before it are done
	Traffic int          // of those
}

// JobFields are the fields of a Job.
var JobFields = site.Fields[*Job]{
	{Name: "title", Type: site.Text, Doc: "What to do.", Get: func(j *Job) any { return j.Title }},
	{Name: "fix", Type: site.Text, Doc: "The template fix; null for an editor's link.", Get: func(j *Job) any { return site.OrNull(j.Fix) }},
	{Name: "cause", Type: site.Text, Doc: "Why its pages are out of reach.", Get: func(j *Job) any { return j.Cause }},
	{Name: "advice", Type: site.Text, Doc: "How to do it.", Get: func(j *Job) any { return j.Advice }},
	{Name: "example", Type: site.Text, Doc: "Code for the site's CMS.", Get: func(j *Job) any { return site.OrNull(j.Example) }},
	{Name: "effect", Type: site.Text, Doc: "What it achieves.", Get: func(j *Job) any { return j.Effect }},
	{Name: "linkCount", Type: site.Int, Doc: "How many links it makes.", Get: func(j *Job) any { return len(j.Links) }},
	{Name: "pageCount", Type: site.Int, Doc: "How many pages it brings within reach.", Get: func(j *Job) any { return len(j.Pages) }},
	{Name: "traffic", Type: site.Int, Doc: "The clicks or visits of those pages.", Get: func(j *Job) any { return j.Traffic }},
}

// Link is a link to add.
type Link struct {
	From, To   *site.Page
	Fix        string
	Anchor     string // words of the source, or where Context is empty, words to add to it
	Context    string
	Relevance  float64
	DepthAfter *int
	Pages      int // how many it brings within reach
	Traffic    int // of those
}

// LinkFields are the fields of a Link. With them, a plan is a file for whatif.
var LinkFields = site.Fields[*Link]{
	{Name: "action", Type: site.Text, Doc: "Always add.", Get: func(*Link) any { return "add" }},
	{Name: "from", Type: site.Text, Doc: "The page that gets the link.", Get: func(l *Link) any { return l.From.URL() }},
	{Name: "to", Type: site.Text, Doc: "The page to link.", Get: func(l *Link) any { return l.To.URL() }},
	{Name: "anchor", Type: site.Text, Doc: "The link's words.", Get: func(l *Link) any { return l.Anchor }},
	{Name: "fix", Type: site.Text, Doc: "The template fix that makes the link; null for an editor's link.",
		Get: func(l *Link) any { return site.OrNull(l.Fix) }},
	{Name: "context", Type: site.Text, Doc: "The passage of the source that has those words.",
		Get: func(l *Link) any { return site.OrNull(l.Context) }},
	{Name: "relevance", Type: site.Float, Doc: "How related the two pages are, from 0 to 1; 0 in a template fix.",
		Get: func(l *Link) any { return l.Relevance }},
	{Name: "pageCount", Type: site.Int, Doc: "How many pages it brings within reach.",
		Get: func(l *Link) any { return l.Pages }},
	{Name: "traffic", Type: site.Int, Doc: "The clicks or visits of those pages.",
		Get: func(l *Link) any { return l.Traffic }},
	{Name: "depth", Type: site.Int, Doc: "The target's depth now.",
		Get: func(l *Link) any { return depthField.Get(l.To) }},
	{Name: "depthAfter", Type: site.Int, Doc: "Its depth with the whole plan.", Get: depthAfter},
	{Name: "pagination", Type: site.Text, Doc: "The list that the target is a further page of, with * for the number.",
		Get: func(l *Link) any { return site.OrNull(seriesOf(l.To)) }},
}

var depthField = site.MeasureFields.Pick("depth")[0]

func depthAfter(l *Link) any {
	if l.DepthAfter == nil {
		return nil
	}
	return *l.DepthAfter
}

// credit records that one of the job's links brings a page within reach.
func (j *Job) credit(link *Link, page *site.Page) {
	j.Pages, j.Traffic = append(j.Pages, page), j.Traffic+page.Traffic()
	link.Pages, link.Traffic = link.Pages+1, link.Traffic+page.Traffic()
}
