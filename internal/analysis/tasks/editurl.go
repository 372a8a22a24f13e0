package tasks

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// AddEditURLs sets the EditURL of each row whose source tells one. It reads those pages' documents.
func AddEditURLs(ctx context.Context, s *snapshot.Snapshot, rows []*Row) error {
	readable := lo.Filter(rows, func(row *Row, _ int) bool { return row.Source != nil && row.Source.Live() })
	bySource := lo.GroupBy(readable, func(row *Row) *site.Page { return row.Source })
	return s.EachDocument(ctx, lo.Keys(bySource), func(source *site.Page, document *site.Document) {
		url := cmp.Or(wordPressEditURL(s, source, &document.Markup), themeEditURL(s, source, document))
		for _, row := range bySource[source] {
			row.EditURL = url
		}
	})
}

var (
	// restItem matches the route of a post or a term, under /wp-json or in ?rest_route=.
	restItem  = regexp.MustCompile(`/wp/v2/([\w-]+)/(\d+)$`)
	shortlink = regexp.MustCompile(`/\?(?:p|page_id)=(\d+)$`)
	postClass = regexp.MustCompile(`(?:^| )(?:postid|page-id)-(\d+)(?: |$)`)
	// listClass marks the pages that WordPress makes from a term or an author. Their number is no post's.
	listClass = regexp.MustCompile(`(?:^| )archive(?: |$)`)

	// taxonomies holds the taxonomy of each route that is known to be one.
	taxonomies = map[string]string{"categories": "category", "tags": "post_tag", "product_cat": "product_cat", "product_tag": "product_tag"}
)

// wordPressEditURL returns the address of a post's or a term's editor, or "". Many sites take one or another of the
// post's marks out of their pages, so each of them serves.
func wordPressEditURL(s *snapshot.Snapshot, page *site.Page, markup *site.Markup) string {
	item := restItem.FindStringSubmatch(weburl.Unescape(markup.RESTItem))
	switch {
	case item != nil && taxonomies[item[1]] != "":
		return adminURL(s, page, markup) + "term.php?taxonomy=" + taxonomies[item[1]] + "&tag_ID=" + item[2]
	case item != nil && (item[1] == "users" || page.Type().IsList() && listClass.MatchString(markup.BodyClass)):
		return ""
	}
	id := cmp.Or(lo.LastOrEmpty(item), lo.LastOrEmpty(shortlink.FindStringSubmatch(markup.Shortlink)),
		lo.LastOrEmpty(postClass.FindStringSubmatch(markup.BodyClass)))
	if _, known := installURL(s, page, markup); id == "" || item == nil && !known {
		return ""
	}
	return adminURL(s, page, markup) + "post.php?post=" + id + "&action=edit"
}

// PasswordsURL returns the page where a user of the site's WordPress makes an application password, or "" if the home
// page shows no sign of WordPress.
func PasswordsURL(ctx context.Context, s *snapshot.Snapshot) (url string, err error) {
	home := s.Lookup(s.Home())
	if home == nil || !home.Live() {
		return "", nil
	}
	err = s.EachDocument(ctx, []*site.Page{home}, func(_ *site.Page, document *site.Document) {
		if _, isWordPress := installURL(s, home, &document.Markup); isWordPress {
			url = adminURL(s, home, &document.Markup) + "profile.php#application-passwords-section"
		}
	})
	return url, err
}

func adminURL(s *snapshot.Snapshot, page *site.Page, markup *site.Markup) string {
	folder, _ := installURL(s, page, markup)
	return folder + "/wp-admin/"
}

// installURL returns the folder that WordPress is installed in, and whether the page shows that it is WordPress. The
// folder need not be that of the site's pages. One on another host is a CDN's, and is passed over.
func installURL(s *snapshot.Snapshot, page *site.Page, markup *site.Markup) (folder string, known bool) {
	own, urls := weburl.Split(page.URL()), []string{markup.EditURI}
	for _, link := range page.Links() {
		if link.Kind.Asset() {
			urls = append(urls, s.At(link.To).URL())
		}
	}
	for _, mark := range []string{"/xmlrpc.php", "/wp-includes/", "/wp-content/"} {
		for _, url := range urls {
			folder, _, found := strings.Cut(url, mark)
			if found && weburl.Twins(weburl.Split(url).Host, own.Host) {
				return folder, true
			}
			known = known || found
		}
	}
	if folder, _, found := strings.Cut(markup.RESTItem, "/wp-json/"); found && weburl.Twins(weburl.Split(folder).Host, own.Host) {
		return strings.TrimSuffix(folder, "/index.php"), true
	}
	return own.Origin(), known || strings.HasPrefix(markup.Generator, "WordPress")
}

var (
	// editWords matches the whole text of a theme's link to the page's source.
	editWords = regexp.MustCompile(`^((edit|improve) (this |the )?(page|post|article|doc|document)( (on|in) \w+)?|` +
		`edit( (on|in) \w+| source)?|suggest (changes|an edit|edits))$`)
	// editorAddress matches a file in the editor of GitHub, GitLab, Gitea or Bitbucket.
	editorAddress = regexp.MustCompile(`/_?edit/.+\.\w+($|\?)|[?&]mode=edit(&|$)`)
	// sourceAddress matches a text file in a repository, which is what Docusaurus links unless it is told otherwise.
	sourceAddress = regexp.MustCompile(`/(tree|blob|src)/.+\.(mdx?|markdown|rst|adoc)$`)
)

// themeEditURL returns the target of a page's "Edit this page" link, or "". Its words may be in any language, so an
// address of an editor counts too, unless an author linked it.
func themeEditURL(s *snapshot.Snapshot, page *site.Page, document *site.Document) (best string) {
	highest := 0
	for i, link := range page.Links() {
		if link.Kind != site.Anchor || i >= len(document.Links) {
			continue
		}
		target := s.At(link.To)
		if score := editScore(link, target, phraseOf(document.Anchor(i))); score > highest {
			best, highest = target.URL(), score
		}
	}
	return best
}

// editScore says how surely a link is a page's edit link. It is 0 for any other.
func editScore(link site.Link, target *site.Page, words string) int {
	if target.Internal() || link.Region == site.Comments {
		return 0
	}
	isEditor, saysEdit := editorAddress.MatchString(target.URL()), editWords.MatchString(words)
	isSource := sourceAddress.MatchString(target.URL())
	switch {
	case saysEdit && (isEditor || isSource):
		return 3
	case saysEdit && words != "edit":
		return 2
	case isEditor && !link.Editorial:
		return 1
	}
	return 0
}
