package mention

import (
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
)

// A manual's title is often meant within its chapter: "Tuple objects" under /c-api/ is not about every tuple. This file
// weighs where on the site the two pages are. It applies to plain pages alone, since an article or a product that is
// never linked from some part of the site is just what is looked for.

// scopes groups the pages by folder, and within a folder by how the names of their files start.
type scopes struct {
	folder, family []int32              // by node; a page that shares its start with too few others has the family 0
	links          terms.Table[float64] // by folderPair
	out, in        []float64            // the editorial links between plain pages, by folder
	total          float64
}

func findScopes(s *snapshot.Snapshot) *scopes {
	const fewestInFamily = 3
	c := new(scopes)
	numbers, sizes := map[string]int32{}, map[int32]int{}
	number := func(name string) int32 {
		if numbers[name] == 0 {
			numbers[name] = int32(len(numbers) + 1)
		}
		return numbers[name]
	}
	for _, page := range s.Nodes() {
		folder, family := placeOf(page)
		c.folder, c.family = append(c.folder, number(folder)), append(c.family, number(family))
		sizes[c.family[len(c.family)-1]]++
	}
	plainFolder := make([]int32, s.Len()) // by ID; 0 for any other page
	for node, page := range s.Nodes() {
		if sizes[c.family[node]] < fewestInFamily {
			c.family[node] = 0
		}
		if page.Type() == site.PlainPage {
			plainFolder[page.ID] = c.folder[node]
		}
	}
	c.out, c.in = make([]float64, len(numbers)+1), make([]float64, len(numbers)+1)
	for page := range s.All() {
		if plainFolder[page.ID] == 0 {
			continue
		}
		for _, link := range page.Links() {
			if link.Editorial && link.To != page.ID && plainFolder[link.To] != 0 {
				c.count(plainFolder[page.ID], plainFolder[link.To])
			}
		}
	}
	return c
}

func folderPair(from, to int32) key { return key(from)<<32 | key(to) }

func (c *scopes) count(from, to int32) {
	links, _ := c.links.Entry(folderPair(from, to))
	*links++
	c.out[from]++
	c.in[to]++
	c.total++
}

// placeOf returns a plain page's folder, and its URL up to the end of the first word of its file's name.
func placeOf(page *site.Page) (folder, family string) {
	if page.Type() != site.PlainPage {
		return "", ""
	}
	folder, file := path.Split(strings.TrimSuffix(weburl.Split(page.URL()).Path, "/"))
	if end := strings.IndexAny(file, "-_."); end >= 0 {
		file = file[:end]
	}
	return folder, folder + file
}

// lift returns the logarithm of how much more often authors link from one node's folder to another's than by chance.
func (c *scopes) lift(from, to int32) float64 {
	const prior = 10
	a, b := c.folder[from], c.folder[to]
	links, _ := c.links.Get(folderPair(a, b))
	return math.Log((links + prior) / (c.out[a]*c.in[b]/max(1, c.total) + prior))
}

// richness says how freely authors link plain pages to each other, from 0 to 1.
func (c *scopes) richness() float64 {
	const ample = 1000
	return min(1, c.total/ample)
}

// scopeOdds weighs whether the target's name holds outside its own part of the site.
func (t *trial) scopeOdds(r *reader) odds {
	source := int32(r.page.Node())
	total := when(r.isRecord, -0.6)
	if t.targetType != site.PlainPage || t.has(byKeyword|byQuery) {
		return total
	}
	// A page that only lists others, or that the reader came through, tells little.
	total += when(r.headingsOf(t.target)&callsItselfIndex != 0, -3) + when(isAncestor(t.target, r.page), -2)
	// A title deep in another section has the sense that its folders give it.
	const stub, farApart = 0.35, 3
	if r.page.Type() == site.PlainPage && foldersApart(r.page, t.target) >= farApart {
		total += t.bySize(-4, when(!t.isCited(), -1)) * t.unlinked()
	}
	if total += when(r.related.Substance(t.target) < stub, -3*r.scopes.richness()); t.isCited() || r.page.Type() != site.PlainPage {
		return total
	}
	// Where authors link freely, it tells against a name that they have not linked.
	doubt := clamp(r.scopes.lift(source, t.node), -2, 0) - 0.7*r.scopes.richness()
	doubt += when(!t.name().every(func(w *token) bool { return !t.siteWords[w.stem] }), -0.8*r.scopes.richness())
	if family := r.scopes.family[t.node]; family != 0 && family != r.scopes.family[source] {
		_, start := placeOf(t.target)
		doubt += when(!t.name().echoes(start[strings.LastIndexByte(start, '/')+1:]), -1.5)
	}
	return total + doubt*t.unlinked()
}

var indexSubtitle = regexp.MustCompile(`(?i)\b(index|contents)\W*$`)

// isIndex reports whether a page's subtitle calls it an index, as in "Views: an index".
func isIndex(page *site.Page, shared []key) bool {
	return slices.ContainsFunc([]*string{page.H1(), page.Title()}, func(text *string) bool {
		parts := ownParts(text, shared)
		return len(parts) > 1 && slices.ContainsFunc(parts[1:], indexSubtitle.MatchString)
	})
}

// isAncestor reports whether a page opens the chapter that the source is in: the source's path goes on from its own,
// and the source's navigation leads there.
func isAncestor(page, source *site.Page) bool {
	start := weburl.Split(page.URL()).Path
	start = strings.TrimSuffix(strings.TrimSuffix(start, path.Ext(start)), "/")
	rest, found := strings.CutPrefix(weburl.Split(source.URL()).Path, start)
	if !found || strings.IndexAny(rest, "/-_") != 0 {
		return false
	}
	for _, link := range source.Links() {
		if link.To == page.ID {
			return true
		}
	}
	return false
}

// foldersApart counts the folders above a target that are not above the source.
func foldersApart(source, target *site.Page) (count int) {
	from := weburl.Split(source.URL()).Path
	folder, _ := placeOf(target)
	for ; len(folder) > 1 && !strings.HasPrefix(from, folder); count++ {
		folder, _ = path.Split(strings.TrimSuffix(folder, "/"))
	}
	return count
}
