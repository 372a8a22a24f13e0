package fetch

import (
	"context"
	"hash/maphash"
	"runtime"
	"slices"

	"sitegraph/internal/extract"
	"sitegraph/internal/record"
	"sitegraph/internal/site"
)

// Parse returns a Fetcher that reads each response into a page, on as many at once as there are cores.
// With findLogouts it also reports the links that say "log out".
func Parse(next Fetcher, options extract.Options, findLogouts bool) Fetcher {
	readers := make(chan *extract.Reader, runtime.GOMAXPROCS(0))
	for range cap(readers) {
		readers <- nil // made on first use
	}
	return Func(func(ctx context.Context, req Request) *Result {
		result := next.Fetch(ctx, req)
		if result.Err != nil {
			result.Body = nil
			result.Page.Response = site.Response{Status: result.Status, ContentType: extract.MediaType(result.Header)}
			return result
		}
		reader := <-readers
		if reader == nil {
			reader = extract.NewReader(options)
		}
		defer func() { readers <- reader }()
		result.read(reader, req, findLogouts)
		return result
	})
}

func (r *Result) read(reader *extract.Reader, req Request, findLogouts bool) {
	r.Page = reader.Read(req.URL, r.Status, r.Header, r.Body)
	page := &r.Page
	page.Response.Size, page.Response.Encoding = r.Size, r.Header.Get("Content-Encoding")
	page.Response.Millis, page.Response.FetchedAt = int(r.Latency.Milliseconds()), r.Started.Unix()
	if req.Mode == Status {
		keepOnlyRedirect(page)
	} else {
		r.Challenge = isChallenge(r)
	}
	if r.Body != nil && !r.Challenge && r.canBeValidated() {
		page.Response.HeaderSum, page.Response.DirectiveSum = sumHeaders(r.Header)
	}
	if findLogouts {
		r.Logouts = logoutLinks(page)
	}
	if r.Body != nil || len(page.Links) > 0 {
		r.Packed = record.PackDocument(&page.Document)
	}
	r.TextHash = HashText(page.Document.Text)
	recycle(r.Body)
	r.Body, page.Document = nil, site.Document{}
}

var textSeed = maphash.MakeSeed()

// HashText tells pages' texts apart within this process. It is 0 for none.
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
