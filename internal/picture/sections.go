package picture

import (
	"slices"
	"strconv"
	"strings"

	"sitegraph/internal/analysis"
	"sitegraph/internal/site"
	"sitegraph/internal/weburl"
)

const (
	largeSite   = 1500   // a site with more pages opens as sections
	largeFolder = 400    // an opened folder with more pages keeps its own folders closed
	smallFolder = 2      // a folder with fewer pages is never closed
	hugeFolder  = 10_000 // more pages than this directly in one folder are closed in numbered parts
	partSize    = 1000
)

// closer decides which pages are shown within a closed section. A section is a folder, named by its path on the
// home page's host, and by its host and path on any other.
type closer struct {
	paths    []string // of each selected page, in the same form
	open     []string
	sections []string // the result: each page's closed section, or ""
}

func closeSections(s *analysis.Snapshot, sel *Selection, expand []string) ([]string, error) {
	home := weburl.Split(s.Home()).Host
	c := closer{sections: make([]string, len(sel.Nodes))}
	for _, typed := range slices.DeleteFunc(slices.Clone(expand), func(name string) bool { return name == ExpandAll }) {
		name, err := findSection(s, home, typed)
		if err != nil {
			return nil, err
		}
		c.open = append(c.open, name)
	}
	if len(sel.Nodes) <= largeSite || slices.Contains(expand, ExpandAll) {
		return c.sections, nil
	}
	var places []int
	for place, page := range sel.Nodes {
		c.paths = append(c.paths, sectionPath(home, page.URL))
		if page.URL != s.Home() && page != sel.center {
			places = append(places, place)
		}
	}
	c.divide("", places)
	return c.sections, nil
}

func sectionPath(home, url string) string {
	parts := weburl.Split(url)
	if parts.Host == home {
		parts.Host = ""
	}
	return parts.Host + weburl.Unescape(parts.Path)
}

// findSection returns the name of the section that a user means, who may leave out its outer slashes.
func findSection(s *analysis.Snapshot, home, typed string) (string, error) {
	folder, part := typed, ""
	if i := strings.LastIndex(typed, "/#"); i >= 0 {
		folder, part = typed[:i+1], typed[i+1:]
	}
	folder = strings.TrimSuffix(folder, "/") + "/"
	for _, name := range []string{folder, "/" + folder} {
		holds := func(page *site.Page) bool { return strings.HasPrefix(sectionPath(home, page.URL), name) }
		if slices.ContainsFunc(s.Nodes(), holds) {
			return name + part, nil
		}
	}
	return "", site.Errorf(site.NotFound, "there is no section %q to expand; name a folder such as /blog/, or *", typed)
}

// divide shows what is directly in a folder. It also opens a folder that holds nearly all of that.
func (c *closer) divide(folder string, places []int) {
	var loose []int
	below := map[string][]int{}
	for _, place := range places {
		if name, _, found := strings.Cut(c.paths[place][len(folder):], "/"); found {
			below[folder+name+"/"] = append(below[folder+name+"/"], place)
		} else {
			loose = append(loose, place)
		}
	}
	for name, inside := range below {
		switch nearlyAll := 10*len(inside) >= 8*len(places); {
		case len(inside) < smallFolder:
			loose = append(loose, inside...)
		case !nearlyAll && name != "/" && !c.isOpen(name):
			c.close(name, inside)
		case len(inside) > largeFolder:
			c.divide(name, inside)
		}
	}
	if len(loose) > hugeFolder {
		slices.Sort(loose)
		c.closeInParts(folder, loose)
	}
}

func (c *closer) isOpen(folder string) bool {
	return slices.ContainsFunc(c.open, func(name string) bool { return strings.HasPrefix(name, folder) })
}

func (c *closer) closeInParts(folder string, places []int) {
	for i, part := range slices.Collect(slices.Chunk(places, partSize)) {
		if name := folder + "#" + strconv.Itoa(i+1); !slices.Contains(c.open, name) {
			c.close(name, part)
		}
	}
}

func (c *closer) close(section string, places []int) {
	for _, place := range places {
		c.sections[place] = section
	}
}

// sectionLabel returns the end of a section's name.
func sectionLabel(section string) string {
	folder, part, _ := strings.Cut(section, "/#")
	segments := strings.Split(strings.Trim(folder, "/"), "/")
	name := strings.Join(segments[max(len(segments)-2, 0):], "/") + "/"
	if len(name) > maxLabel {
		name = segments[len(segments)-1] + "/"
	}
	if part != "" {
		name += " part " + part
	}
	return shorten(name, maxLabel)
}
