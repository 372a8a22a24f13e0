package fetch

import (
	"context"
	"hash/maphash"
	"runtime"
	"slices"

	"golang.org/x/sync/semaphore"

	"sitegraph/internal/crawl/extract"
	"sitegraph/internal/site"
	"sitegraph/internal/site/record"
)

// Parser reads responses into pages, as many at once as there are cores. It is safe for concurrent use.
type Parser struct {
	options extract.Options
	buttons bool
	readers chan *extract.Reader
	room    *semaphore.Weighted // for large bodies that are not parsed yet
}

// NewParser returns a Parser. With buttons it also reports the links that act as such.
func NewParser(options extract.Options, buttons bool) *Parser {
	p := &Parser{options, buttons, make(chan *extract.Reader, runtime.GOMAXPROCS(0)), semaphore.NewWeighted(roomBytes)}
	for range cap(p.readers) {
		p.readers <- nil // made on first use
	}
	return p
}

// Wrap returns a Fetcher of parsed pages.
func (p *Parser) Wrap(next Fetcher) Fetcher {
	return Func(func(ctx context.Context, req Request) *Result {
		req.claim = &claim{room: p.room}
		defer req.claim.release()
		return p.Parse(req, next.Fetch(ctx, req))
	})
}

// Parse fills in a result's page, unless a worker has done so, and returns the result.
func (p *Parser) Parse(req Request, result *Result) *Result {
	if result.Parsed {
		return result
	}
	result.Parsed = true
	if result.Err != nil {
		result.Body = nil
		result.Page.Response = site.Response{Status: result.Status, ContentType: extract.MediaType(result.Header)}
		result.Barrier = findBarrier(result, req)
		return result
	}
	reader := <-p.readers
	if reader == nil {
		reader = extract.NewReader(p.options)
	}
	defer func() { p.readers <- reader }()
	result.read(reader, req, p.buttons)
	return result
}

func (r *Result) read(reader *extract.Reader, req Request, buttons bool) {
	if r.Rendered == nil {
		r.Page = reader.Borrow(req.URL, r.Status, r.Header, r.Body)
	} else {
		r.Page, r.Rendered = reader.ReadRendered(req.URL, r.Status, r.Header, r.Body, *r.Rendered), nil
	}
	page := &r.Page
	page.Response.Size, page.Response.Encoding = r.Size, r.Header.Get("Content-Encoding")
	page.Response.Millis, page.Response.FetchedAt = int(r.Latency.Milliseconds()), r.Started.Unix()
	if req.Mode == Status {
		keepOnlyRedirect(page)
	}
	if r.Barrier = findBarrier(r, req); r.Barrier == Challenge {
		page.Links, page.Document.Links = nil, nil // they are the wall's, and no links of the site
	}
	if r.Body != nil && r.Barrier != Challenge && r.canBeValidated() {
		page.Response.HeaderSum, page.Response.DirectiveSum = sumHeaders(r.Header)
	}
	if buttons {
		r.Buttons = findButtons(page)
	}
	if r.Body != nil || len(page.Links) > 0 {
		r.Packed = record.PackDocument(&page.Document)
	}
	r.TextHash = HashText(page.Document.Text)
	recycle(r.Body)
	r.Body, page.Document = nil, site.Document{}
}

var textSeed = maphash.MakeSeed()

// HashText returns a hash of a page's text, or 0 for no text. Hashes are comparable only within one process.
func HashText(text string) uint64 {
	if text == "" {
		return 0
	}
	return maphash.String(textSeed, text)
}

// keepOnlyRedirect drops the other links that headers gave. CDNs name a canonical for images, for example,
// which would make pages of them.
func keepOnlyRedirect(page *extract.Page) {
	i := slices.IndexFunc(page.Links, func(link extract.Link) bool { return link.Kind == site.Redirect })
	from, to := max(i, 0), i+1
	page.Links, page.Document.Links, page.Response.Canonical = page.Links[from:to], page.Document.Links[from:to], ""
}
