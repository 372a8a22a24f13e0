package plan

import (
	"regexp"
	"strings"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
)

// A tree finds the pages above a page, by the folders of its URL.
type tree struct {
	*goal
	folderPages map[string]*site.Page
}

func (g *goal) newTree() *tree { return &tree{g, map[string]*site.Page{}} }

// fileEnding matches what the URL of a folder's page may have after the folder's name, other than a slash.
var fileEnding = regexp.MustCompile(`(/index\.\w+|\.html?)$`)

// folderAbove returns the URL of the folder that holds a page or a folder, without its last slash. It is "" at the top.
func folderAbove(url string) string {
	parts := weburl.Split(url)
	path := strings.TrimSuffix(parts.Path, "/")
	if path == parts.Path && strings.Contains(path, ".") { // The expression is slow.
		path = fileEnding.ReplaceAllString(path, "")
	}
	if slash := strings.LastIndex(path, "/"); slash > 0 && parts.Query == "" {
		return parts.Origin() + path[:slash]
	}
	return ""
}

// pageOf returns the promotable page that stands for a folder, or nil. A home page stands for no folder.
func (t *tree) pageOf(folder string) *site.Page {
	page, known := t.folderPages[folder]
	if known || folder == "" {
		return page
	}
	for _, ending := range []string{"/", "", "/index.html", ".html"} {
		if found := t.snap.Lookup(folder + ending); found != nil && found.Promotable() && found.Type() != site.Home {
			page = found
			break
		}
	}
	t.folderPages[folder] = page
	return page
}

// parent returns the page of the folder that holds a page, or nil.
func (t *tree) parent(page *site.Page) *site.Page { return t.pageOf(folderAbove(page.URL())) }

// grandparent returns the page of the folder above that one, or nil.
func (t *tree) grandparent(page *site.Page) *site.Page {
	return t.pageOf(folderAbove(folderAbove(page.URL())))
}

// isAbove reports whether a page is that of one of the two folders above another.
func (t *tree) isAbove(upper, page *site.Page) bool {
	return upper == t.parent(page) || upper == t.grandparent(page)
}

// top returns the highest page in the unbroken line of a page's parents.
func (t *tree) top(page *site.Page) *site.Page {
	for parent := t.parent(page); parent != nil; parent = t.parent(page) {
		page = parent
	}
	return page
}
