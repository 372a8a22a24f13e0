package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// The limits that end a crawl of a site that has no end.
const (
	maxURLBytes  = 8000
	maxSegments  = 50
	maxRepeats   = 5 // of one segment in a path
	maxRedirects = 20
	maxReach     = 1000

	duds        = 50 // non-indexable query variants of a path, after which it gets no more requests
	dudsPerFind = 20 // and how many more for each indexable one
	trialDuds   = 2  // for a set of parameters that first comes up after that

	siteDuds      = 500 // with one parameter, on any paths, before any indexable page has it
	trialVariants = 10  // what a path gets after that, since it may be the exception

	maxEchoes = 200
)

var (
	skipLongURL   = verdict{site.CauseLimit, "its URL is over 8,000 bytes long"}
	skipLongPath  = verdict{site.CauseLimit, "its path has over 50 segments"}
	skipRepeats   = verdict{site.CauseLimit, "its path has the same segment over 5 times"}
	skipRedirects = verdict{site.CauseLimit, "over 20 redirects in a row lead to it"}
	skipFar       = verdict{site.CauseLimit, "it is over 1,000 clicks from any start, sitemap or list page"}
	skipVariants  = verdict{site.CauseLimit, option.MaxVariants + " was reached for its path"}
	skipFacets    = verdict{site.CauseTrap, "the query variants of its path kept turning out non-indexable"}
	skipEchoes    = verdict{site.CauseLimit, "relative links make its path grow without end"}
)

// endless judges a page by the limits that need no memory of others.
func endless(n *node, url string) verdict {
	segments := pathSegments(url)
	switch {
	case len(url) > maxURLBytes:
		return skipLongURL
	case len(segments) > maxSegments:
		return skipLongPath
	case len(segments) > maxRepeats && lo.Max(lo.Values(lo.CountValues(segments))) > maxRepeats:
		return skipRepeats
	case n.redirects > maxRedirects:
		return skipRedirects
	case n.Internal && n.known.has(asPage) && (n.reach != far && n.reach > maxReach || n.freeLinks > maxReach):
		return skipFar
	}
	return verdict{}
}

func pathSegments(url string) []string {
	return strings.Split(strings.TrimSuffix(strings.TrimPrefix(weburl.Split(url).Path, "/"), "/"), "/")
}

// traps remembers how kinds of URL have turned out, and cuts off those that only multiply.
type traps struct {
	frontier *frontier
	paths    map[string]*variants // by the URL without its query
	params   map[string]yield     // by name, over all paths
	echoes   int
	dates    calendars
	filters  pathFacets
}

// variants are the requested URLs that differ only in their query.
type variants struct {
	requested int
	duds      int              // among the shapes that gave no indexable page
	shapes    map[string]yield // by their parameters' names

	canonicals map[string]bool // on other paths
}

// yield is how URLs with the same parameters turned out. They are judged apart, since one path such as
// /index.php may serve both a site's pages and their edit forms.
type yield struct{ finds, duds int }

func newTraps(f *frontier) *traps {
	return &traps{
		frontier: f, paths: map[string]*variants{}, params: map[string]yield{}, dates: newCalendars(),
		filters: pathFacets{sections: map[string]*facetSection{}, of: map[*node]*facetSection{}},
	}
}

// count notes a request, or with -1 takes it back.
func (t *traps) count(n *node, requests int) {
	path, _, hasQuery := strings.Cut(t.frontier.url(n), "?")
	v := t.paths[path]
	if v == nil && hasQuery {
		v = &variants{shapes: map[string]yield{}}
		if bare := t.frontier.lookup(path); bare != nil && bare.begun && bare.State != site.Blocked {
			v.requested++
		}
		t.paths[path] = v
	}
	if v != nil {
		v.requested += requests
	}
}

func (t *traps) verdict(n *node) verdict {
	t.filters.classify(n, &t.frontier.pages)
	path, query, hasQuery := strings.Cut(t.frontier.url(n), "?")
	switch v := t.paths[path]; {
	case v != nil && v.requested >= t.frontier.scope.MaxVariants:
		return skipVariants
	case v != nil && hasQuery && t.exhausted(v, shapeOf(query)) && t.mayBeFacet(n):
		return skipFacets
	case t.echoes > maxEchoes && t.followsEcho(n):
		return skipEchoes
	case t.dates.exhausted(n, &t.frontier.pages):
		return skipCalendar
	case t.filters.exhausted(n):
		return skipPathFacets
	}
	return verdict{}
}

func (t *traps) exhausted(v *variants, shape string) bool {
	y := v.shapes[shape]
	if y.finds > 0 {
		return y.duds >= duds+dudsPerFind*y.finds
	}
	return v.duds >= duds && y.duds >= trialDuds || v.duds >= 2*duds || v.requested > trialVariants && t.barren(shape)
}

// barren reports whether one of the parameters has given only duds across the site, as a shop's filters do in
// each of its categories.
func (t *traps) barren(shape string) bool {
	return slices.ContainsFunc(strings.Split(shape, "&"), func(name string) bool {
		return t.params[name].finds == 0 && t.params[name].duds >= siteDuds
	})
}

func (t *traps) learn(n *node, response *site.Response) {
	t.echo(n)
	t.dates.learn(n, &t.frontier.pages)
	if n.filters > 0 && n.live {
		t.filters.learn(n, t.isFind(n))
	}
	path, query, hasQuery := strings.Cut(t.frontier.url(n), "?")
	if !hasQuery || !n.Internal {
		return
	}
	v, shape, find := t.paths[path], shapeOf(query), t.isFind(n)
	if !find && (!isDud(n, t.frontier.url(n), response) || !t.mayBeFacet(n) || v.leadsOn(path, response.Canonical)) {
		return
	}
	v.tally(shape, find)
	for name := range strings.SplitSeq(shape, "&") {
		t.params[name] = t.params[name].plus(find)
	}
}

// isFind reports whether a page was worth its request. On a staging site even the start page is noindex, so there
// only a canonical to another page speaks against it.
func (t *traps) isFind(n *node) bool {
	home := t.frontier.lookup(t.frontier.scope.home)
	return n.indexable || n.live && n.leadsTo == noPage && home != nil && home.live && !home.indexable
}

// leadsOn reports whether a variant is the first to name that canonical on another path. /item?id=7 may be the
// only way to /blue-mug, and there is one such for each product.
func (v *variants) leadsOn(path, canonical string) bool {
	to, _, _ := strings.Cut(canonical, "?")
	if to == "" || to == path || v.canonicals[to] {
		return false
	}
	if v.canonicals == nil {
		v.canonicals = map[string]bool{}
	}
	v.canonicals[to] = true
	return true
}

func (y yield) plus(indexable bool) yield {
	if indexable {
		return yield{y.finds + 1, y.duds}
	}
	return yield{y.finds, y.duds + 1}
}

func (v *variants) tally(shape string, indexable bool) {
	y := v.shapes[shape]
	if y.finds == 0 && indexable {
		v.duds -= y.duds
	} else if y.finds == 0 {
		v.duds++
	}
	v.shapes[shape] = y.plus(indexable)
}

// isDud reports whether a page that is not indexable was a waste. A download or a short link to another page
// was none, and a server's failure says nothing.
func isDud(n *node, url string, response *site.Response) bool {
	if to := response.RedirectTo; to != "" {
		return weburl.Split(to).Path == weburl.Split(url).Path
	}
	return n.State == site.Fetched && n.Cause == site.NoCause &&
		(response.OK() || response.Status == 404 || response.Status == 410)
}

func shapeOf(query string) string {
	var names []string
	for pair := range strings.SplitSeq(query, "&") {
		name, _, _ := strings.Cut(pair, "=")
		names = append(names, name)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), "&")
}

// pageParam matches a parameter that turns the pages of a list, or says how long they are.
var pageParam = regexp.MustCompile(`(?i)^(.*page.*|p|pg|pn|pagina|seite|strana|strona|` +
	`start|offset|skip|from|limit|limitstart|size|count|rows)=\d+$|^(cursor|after|before|page_?token)=`)

// mayBeFacet reports whether a URL is neither in a sitemap nor a further page of a list that is no facet itself.
// Such pages are often noindex, and yet the only way to what they list.
func (t *traps) mayBeFacet(n *node) bool {
	if n.Sources != 0 || !n.known.has(asPage) && n.known != 0 {
		return false
	}
	path, query, _ := strings.Cut(t.frontier.url(n), "?")
	pairs := strings.Split(query, "&")
	rest := slices.DeleteFunc(slices.Clone(pairs), pageParam.MatchString)
	if len(rest) == 0 || len(rest) == len(pairs) {
		return len(rest) > 0
	}
	list := t.frontier.lookup(path + "?" + strings.Join(rest, "&"))
	return list == nil || !list.indexable
}

// echo notes a page that links to its own tail below itself, as /a/b/ does to /a/b/b/. That is what a relative link
// does on a server that gives the same page for any path, and ten such links make millions of URLs before one has a
// segment six times. Its echoes count such pages in a row, since one alone may be a slip or a real page.
func (t *traps) echo(n *node) {
	own, _, _ := strings.Cut(t.frontier.url(n), "?")
	folder := own[:strings.LastIndexByte(own, '/')+1]
	for _, edge := range t.frontier.edgesOf(n) {
		tail, below := strings.CutPrefix(t.frontier.url(t.frontier.at(edge.to())), folder)
		tail, _, _ = strings.Cut(tail, "?")
		if below && strings.Contains(tail, "/") && strings.HasSuffix(own, "/"+tail) {
			n.echoes = min(t.frontier.at(n.parent).echoes, 1) + 1
			t.echoes++
			return
		}
	}
}

func (t *traps) followsEcho(n *node) bool {
	parent := t.frontier.at(n.parent)
	return n.Sources == 0 && parent.echoes > 1 && len(pathSegments(t.frontier.url(n))) > len(pathSegments(t.frontier.url(parent)))
}
