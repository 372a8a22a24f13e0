package audit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"sitegraph/internal/analysis/duplicates"
	"sitegraph/internal/base/english"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot/query"
)

// titleChecks are about what a search result shows: the title and the description.
var titleChecks = []*Check{
	{
		Name: "missing-title", Severity: Error, Categories: SEO | Accessibility, find: onIndexablePages(titleText.missing),
		Why:    "The title heads the page's search result and names its browser tab. Without one, both are guessed.",
		Advice: "Add a title element that says what this page is about.",
	},
	{
		Name: "long-title", Severity: Warning, Categories: SEO, find: onIndexablePages(titleText.tooLong),
		Limit: 60, LimitUnit: "columns",
		Why:    "Search results cut a long title short, or replace it.",
		Advice: "Shorten the title, and put the words that matter first.",
	},
	{
		Name: "short-title", Severity: Info, Categories: SEO, find: onIndexablePages(shortTitle),
		Limit: 10, LimitUnit: "columns",
		Why:    "A word or two match few searches, and give little reason to click.",
		Advice: "Add the words that people would search for, or the site's name.",
	},
	{
		Name: "duplicate-title", Severity: Warning, Categories: SEO, find: titleText.duplicates,
		Why:    "Pages with one title compete for the same searches, and can't be told apart in the results.",
		Advice: "Put what sets each page apart in its title, such as a list's page number. If they are one page, give them one canonical.",
	},
	{
		Name: "placeholder-title", Severity: Warning, Categories: SEO | Accessibility, find: onIndexablePages(placeholderTitle),
		Why:    "The title is an editor's default or an unfilled template, and says nothing of the page.",
		Advice: "Write a real title, or mend the template that should fill it in.",
	},
	{
		Name: "multiple-titles", Severity: Warning, Categories: SEO | Technical, find: onIndexableDocuments(multipleTitles),
		Why:    "Browsers take the first title, and search engines may take another.",
		Advice: "Keep one title element. A theme and a plugin often add one each.",
	},
	{
		Name: "title-outside-head", Severity: Warning, Categories: SEO | Technical, find: onIndexableDocuments(titleText.inBody),
		Why:    "A title in the body is invalid, and not every robot looks for it there.",
		Advice: "Move the title into the head, ahead of any element that belongs in the body.",
	},
	{
		Name: "missing-description", Severity: Warning, Categories: SEO, find: onIndexablePages(descriptionText.missing),
		Why: "Search engines and social sites then show whatever text they pick from the page.",
		Advice: "Add a meta description: a sentence or two on what the page offers. Begin with the pages that should " +
			"be found; tag pages and the later pages of lists can go without.",
	},
	{
		Name: "long-description", Severity: Info, Categories: SEO, find: onIndexablePages(descriptionText.tooLong),
		Limit: 160, LimitUnit: "columns",
		Why:    "Search results cut a long description off in mid-sentence.",
		Advice: "Trim the description, or make its first sentence stand alone.",
	},
	{
		Name: "short-description", Severity: Info, Categories: SEO, find: onIndexablePages(descriptionText.tooShort),
		Limit: 40, LimitUnit: "columns",
		Why:    "Search engines tend to replace a description of a few words with text of their own choice.",
		Advice: "Make the description a full sentence that tells a searcher why to open the page.",
	},
	{
		Name: "duplicate-description", Severity: Warning, Categories: SEO, find: descriptionText.duplicatesAmongOthers,
		Why:    "A description that fits many pages tells a searcher nothing about this one.",
		Advice: "Write a description for each page, or have the template build it from the page's content.",
	},
	{
		Name: "multiple-descriptions", Severity: Warning, Categories: SEO, find: onIndexableDocuments(multipleDescriptions),
		Why:    "Search engines may show any of them, or join them.",
		Advice: "Keep one meta description, and find the template or plugin that adds the other.",
	},
	{
		Name: "description-outside-head", Severity: Warning, Categories: SEO | Technical,
		find:   onIndexableDocuments(descriptionText.inBody),
		Why:    "A meta description in the body may be ignored.",
		Advice: "Move the meta description into the head.",
	},
}

// pageText is one of the short texts that name a page.
type pageText struct {
	name string
	get  func(*site.Page) *string
}

var (
	titleText       = pageText{"title", func(page *site.Page) *string { return page.Title() }}
	descriptionText = pageText{"description", func(page *site.Page) *string { return page.Description() }}
	h1Text          = pageText{"h1", func(page *site.Page) *string { return page.H1() }}
)

func (t pageText) of(page *site.Page) string {
	if text := t.get(page); text != nil {
		return strings.TrimSpace(*text)
	}
	return ""
}

func (t pageText) missing(p *pass, page *site.Page) {
	if t.get(page) == nil {
		p.report(page, "has no %s", t.name)
	} else if t.of(page) == "" {
		p.report(page, "its %s is empty", t.name)
	}
}

func (t pageText) tooLong(p *pass, page *site.Page) {
	if columns(t.of(page)) > p.limit {
		t.reportWidth(p, page)
	}
}

func (t pageText) tooShort(p *pass, page *site.Page) {
	if text := t.of(page); text != "" && columns(text) < p.limit {
		t.reportWidth(p, page)
	}
}

// columns returns the display width of a text, because search results truncate by width. A wide character counts as
// two, and a combining mark as zero.
func columns(text string) (count int) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			count++
			continue
		}
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mark, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}

func (t pageText) reportWidth(p *pass, page *site.Page) {
	text := t.of(page)
	length, taken := utf8.RuneCountInString(text), columns(text)
	p.report(page, "its %s has %s%s: %s", t.name, english.Count(length, "character"),
		when(taken != length, " in %s", english.Count(taken, "column")), excerpt(text))
}

func (t pageText) duplicates(p *pass) {
	t.reportShared(p, p.indexableWithMarkup(), func([]*site.Page) bool { return false })
}

// duplicatesAmongOthers allows the pages of one paginated list to share the text. It skips copies of one page, which
// duplicate-title and duplicate-content report.
func (t pageText) duplicatesAmongOthers(p *pass) {
	pages := query.Pattern(func(page *site.Page) bool { return t.of(page) != "" && !isLaterPage(page.URL()) }).Keep(p.indexableWithMarkup())
	versions := p.versions()
	t.reportShared(p, pages, func(rivals []*site.Page) bool {
		first := rivals[0]
		return !slices.ContainsFunc(rivals, func(page *site.Page) bool {
			return !versions.Joined(first, page) && (titleText.of(first) == "" || !sameText(first, page))
		})
	})
}

// reportShared reports the pages that have the same text as another page, unless the two are versions of one page or
// excused returns true.
func (t pageText) reportShared(p *pass, pages []*site.Page, excused func(rivals []*site.Page) bool) {
	versions := p.versions()
	for _, same := range duplicates.Alike(pages, t.of) {
		text, rivals := t.of(same[0]), versions.Rivals(same)
		if len(rivals) == 0 || excused(rivals) {
			continue
		}
		for _, page := range rivals {
			p.report(page, "%s pages have the %s %s", english.Number(len(rivals)), t.name, excerpt(text))
		}
	}
}

func (t pageText) inBody(p *pass, page *site.Page, d *site.Document) {
	if slices.Contains(d.Markup.OutsideHead, t.name) && d.Markup.HeadEndedBy == "" { // else it is head-cut-short
		p.report(page, "has a %s in its body", t.name)
	}
}

var placeholderTitles = phraseSet(`untitled, untitled document, untitled page, untitled 1, no title, <no title>,
	(no title), document, new document, new page, new page 1, title, page title, default title, insert title here,
	your title here, react app, create next app, vite app, vite + react, vite + react + ts, vite + vue, lorem ipsum,
	undefined, null, [object object], ohne titel, unbenanntes dokument, sans titre, document sans nom, sin título,
	documento sin título, senza titolo, sem título, naamloos, bez názvu, bez tytułu, без названия, 無題, 無題ドキュメント,
	无标题, 无标题文档, 제목 없음`)

func isPlaceholder(title string) bool {
	unfilled := strings.HasPrefix(title, "{{") && strings.Contains(title, "}}") || strings.Contains(title, "%%title%%")
	return unfilled || placeholderTitles[strings.ToLower(title)]
}

func shortTitle(p *pass, page *site.Page) {
	if !isPlaceholder(titleText.of(page)) {
		titleText.tooShort(p, page)
	}
}

func placeholderTitle(p *pass, page *site.Page) {
	if title := titleText.of(page); isPlaceholder(title) {
		p.report(page, "its title is %s", excerpt(title))
	}
}

func multipleTitles(p *pass, page *site.Page, d *site.Document) {
	if d.Markup.Titles > 1 {
		p.report(page, "has %d title elements", d.Markup.Titles)
	}
}

func multipleDescriptions(p *pass, page *site.Page, d *site.Document) {
	if d.Markup.Descriptions > 1 {
		p.report(page, "has %d meta descriptions", d.Markup.Descriptions)
	}
}
