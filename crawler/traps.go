package crawler

import (
	"regexp"
	"slices"
	"strings"

	"sitegraph/internal/site"
	"sitegraph/internal/weburl"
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

	maxEchoes = 200
)

var (
	skipLongURL   = verdict{site.CauseLimit, "its URL is over 8,000 bytes long"}
	skipLongPath  = verdict{site.CauseLimit, "its path has over 50 segments"}
	skipRepeats   = verdict{site.CauseLimit, "its path has the same segment over 5 times"}
	skipRedirects = verdict{site.CauseLimit, "over 20 redirects in a row lead to it"}
	skipFar       = verdict{site.CauseLimit, "it is over 1,000 clicks from any start, sitemap or list page"}
	skipVariants  = verdict{site.CauseLimit, "--max-variants was reached for its path"}
	skipFacets    = verdict{site.CauseLimit, "the query variants of its path kept turning out non-indexable"}
	skipEchoes    = verdict{site.CauseLimit, "relative links make its path grow without end"}
)

// endless judges a page by the limits that need no memory of others.
func endless(n *node) verdict {
	segments := pathSegments(n.URL)
	switch {
	case len(n.URL) > maxURLBytes:
		return skipLongURL
	case len(segments) > maxSegments:
		return skipLongPath
	case len(segments) > maxRepeats && mostRepeated(segments).count > maxRepeats:
		return skipRepeats
	case n.redirects > maxRedirects:
		return skipRedirects
	case n.Internal && n.known.has(asPage) && (n.reach != far && n.reach > maxReach || n.glides > maxReach):
		return skipFar
	}
	return verdict{}
}

func pathSegments(url string) []string {
	return strings.Split(strings.TrimSuffix(strings.TrimPrefix(weburl.Split(url).Path, "/"), "/"), "/")
}

type repeat struct {
	segment string
	count   int
}

func mostRepeated(segments []string) (most repeat) {
	run := 0
	sorted := slices.Sorted(slices.Values(segments))
	for i, segment := range sorted {
		if run++; i > 0 && segment != sorted[i-1] {
			run = 1
		}
		if run > most.count {
			most = repeat{segment, run}
		}
	}
	return most
}

// traps remembers how kinds of URL have turned out, and cuts off those that only multiply.
type traps struct {
	frontier *frontier
	paths    map[string]*variants // by the URL without its query
	echoes   int
}

// variants are the requested URLs that differ only in their query.
type variants struct {
	requested int
	duds      int               // among the shapes that gave no indexable page
	shapes    map[string]*yield // by their parameters' names
}

// yield is how URLs with the same parameters turned out. They are judged apart, since one path such as
// /index.php may serve both a site's pages and their edit forms.
type yield struct{ finds, duds int }

func newTraps(f *frontier) *traps { return &traps{frontier: f, paths: map[string]*variants{}} }

// count notes a request, or with -1 takes it back.
func (t *traps) count(n *node, requests int) {
	path, _, hasQuery := strings.Cut(n.URL, "?")
	v := t.paths[path]
	if v == nil && hasQuery {
		v = &variants{shapes: map[string]*yield{}}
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
	path, query, hasQuery := strings.Cut(n.URL, "?")
	switch v := t.paths[path]; {
	case v != nil && v.requested >= t.frontier.scope.MaxVariants:
		return skipVariants
	case v != nil && hasQuery && v.exhausted(shapeOf(query)) && t.mayBeFacet(n):
		return skipFacets
	case t.echoes > maxEchoes && t.followsEcho(n):
		return skipEchoes
	}
	return verdict{}
}

func (v *variants) exhausted(shape string) bool {
	var y yield
	if known := v.shapes[shape]; known != nil {
		y = *known
	}
	if y.finds > 0 {
		return y.duds >= duds+dudsPerFind*y.finds
	}
	return v.duds >= duds && y.duds >= trialDuds || v.duds >= 2*duds
}

func (t *traps) learn(n *node, response *site.Response) {
	t.echo(n)
	path, query, hasQuery := strings.Cut(n.URL, "?")
	if !hasQuery || !n.Internal || !n.indexable && !(isDud(n, response) && t.mayBeFacet(n)) {
		return
	}
	v, shape := t.paths[path], shapeOf(query)
	if v.shapes[shape] == nil {
		v.shapes[shape] = &yield{}
	}
	y := v.shapes[shape]
	switch {
	case n.indexable && y.finds == 0:
		y.finds, v.duds = 1, v.duds-y.duds
	case n.indexable:
		y.finds++
	case y.finds == 0:
		y.duds, v.duds = y.duds+1, v.duds+1
	default:
		y.duds++
	}
}

// isDud reports whether a page that is not indexable was a waste. A download or a short link to another page
// was none, and a server's failure says nothing.
func isDud(n *node, response *site.Response) bool {
	if to := response.RedirectTo; to != "" {
		return weburl.Split(to).Path == weburl.Split(n.URL).Path
	}
	return n.State == site.Fetched && n.Cause == site.NoCause && (response.OK() || response.Status == 404 || response.Status == 410)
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
	path, query, _ := strings.Cut(n.URL, "?")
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
	own, _, _ := strings.Cut(n.URL, "?")
	folder := own[:strings.LastIndexByte(own, '/')+1]
	for _, edge := range n.edges {
		tail, below := strings.CutPrefix(t.frontier.nodes[edge.to()].URL, folder)
		tail, _, _ = strings.Cut(tail, "?")
		if below && strings.Contains(tail, "/") && strings.HasSuffix(own, "/"+tail) {
			n.echoes = min(t.frontier.nodes[n.parent].echoes, 1) + 1
			t.echoes++
			return
		}
	}
}

func (t *traps) followsEcho(n *node) bool {
	parent := t.frontier.nodes[n.parent]
	return n.Sources == 0 && parent.echoes > 1 && len(pathSegments(n.URL)) > len(pathSegments(parent.URL))
}
