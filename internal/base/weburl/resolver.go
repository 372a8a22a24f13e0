package weburl

import (
	"strings"

	"golang.org/x/text/encoding"

	"sitegraph/internal/base/memo"
)

// The cache is cleared when it reaches either limit. That costs little, because most hits are menu links, and the next
// page adds those again.
const (
	maxCacheEntries = 1 << 12
	maxCacheBytes   = 2 << 20
)

// A Resolver resolves the links of one page after another, and remembers recent
// results. It is not safe for concurrent use.
type Resolver struct {
	rewrite func(string) string
	cache   memo.Table[scopedResult] // by href, whose query is in the page's encoding by then
	bytes   int

	base   string
	enc    encoding.Encoding
	root   string // the base up to the first slash of its path; empty unless it is a web URL
	folder string // the same, up to the last slash
	self   result // where an empty href leads
}

// A scopedResult is where an href led the last time, with the part of the base that this depended on.
type scopedResult struct {
	scope string
	result
}

type result struct {
	url string
	err error
}

// NewResolver returns a Resolver that passes each identity through rewrite, which may be nil. Results are cached, so
// rewrite must be a pure function.
func NewResolver(rewrite func(string) string) *Resolver {
	r := &Resolver{rewrite: rewrite}
	r.Page("", nil)
	return r
}

// Page sets the base URL and the encoding (nil for UTF-8) of the links that follow.
func (r *Resolver) Page(base string, enc encoding.Encoding) {
	url, err := r.parse(base)
	r.base, r.enc, r.root, r.folder = base, enc, "", ""
	r.self = r.rewritten(url, err)
	if err == nil {
		p := Split(url)
		origin := len(url) - len(p.Path) - len(p.Query)
		r.root, r.folder = url[:origin+1], folderOf(url[:origin+len(p.Path)])
	}
}

// parse is like Parse, with a fast path for URLs on the current page's host. Unlike the fast path of Parse, this one
// also covers hosts that have a port or are IP addresses.
func (r *Resolver) parse(url string) (string, error) {
	if rest, ok := strings.CutPrefix(url, r.root); ok && r.root != "" && isPlain(rest) {
		return strings.Clone(url), nil
	}
	return Parse(url)
}

// Resolve returns the identity that href leads to, and its fragment as written,
// without the "#". Only the fragment shares memory with href.
func (r *Resolver) Resolve(href string) (url, fragment string, err error) {
	href, fragment, _ = strings.Cut(clean(href), "#")
	if r.enc != nil {
		href = encodeQuery(href, r.enc)
	}
	if href != "" && href[len(href)-1] <= ' ' {
		href += "#" // a space before the fragment counts, so keep the parser from trimming it
	}
	found := r.lookup(href)
	if found.err != nil {
		return "", "", found.err
	}
	return found.url, fragment, nil
}

func (r *Resolver) lookup(href string) result {
	if href == "" {
		return r.self
	}
	scheme, rest := cutScheme(href)
	switch {
	case scheme != "" && !isWeb(scheme):
		return result{err: ErrNotWeb}
	case scheme != "" && strings.HasPrefix(rest, "//"):
		return r.cached("", href, (*Resolver).parse)
	case scheme != "" || href[0] == '?' || r.root == "": // these depend on the whole base
		return r.rewritten(resolve(r.base, href))
	case href[0] == '/' || href[0] == '\\':
		return r.cached(r.root, href, (*Resolver).fromRoot)
	}
	return r.cached(r.folder, href, (*Resolver).fromFolder)
}

func (r *Resolver) fromRoot(href string) (string, error) {
	if isPlain(href) && !strings.HasPrefix(href, "//") {
		return r.root + href[1:], nil
	}
	return resolve(r.base, href)
}

func (r *Resolver) fromFolder(href string) (string, error) {
	if url, ok := plainRelative(r.folder, len(r.root), href); ok {
		return url, nil
	}
	return resolve(r.base, href)
}

func (r *Resolver) cached(scope, href string, compute func(*Resolver, string) (string, error)) result {
	if r.cache.Len() >= maxCacheEntries || r.bytes > maxCacheBytes {
		r.cache.Reset()
		r.bytes = 0
	}
	last, known := r.cache.Entry(href)
	if !known || last.scope != scope {
		*last = scopedResult{scope, r.rewritten(compute(r, href))}
		r.bytes += len(scope) + len(href) + len(last.url)
	}
	return last.result
}

func (r *Resolver) rewritten(url string, err error) result {
	if err == nil && r.rewrite != nil {
		url = r.rewrite(url)
	}
	return result{url, err}
}
