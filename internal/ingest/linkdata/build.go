package linkdata

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// builder turns rows into pages. It reads the rows twice: first for their URLs, which decide the start and the
// internal hosts, and then for their links.
type builder struct {
	*Import
	rows      *rowSet
	addresses *addresses
	urls      interner
	redirects map[int32]int32 // the first redirect of each URL
	hosts     []string        // the internal ones
	ids       map[int32]site.PageID
	packed    []byte // a buffer
}

func (im *Import) build(ctx context.Context, rows *rowSet, options Options) error {
	b := &builder{
		Import: im, rows: rows, addresses: newAddresses(rows, options.Starts),
		redirects: map[int32]int32{}, ids: map[int32]site.PageID{},
	}
	if err := b.findURLs(ctx); err != nil || rows.count == 0 {
		return err
	}
	known := func(url string) bool { _, ok := b.urls.of[url]; return ok }
	starts, err := b.addresses.findStarts(options.Starts, known, b.urls.values[0])
	if err != nil {
		return err
	}
	if err := b.findHosts(starts, options.Hosts); err != nil {
		return err
	}
	for _, start := range starts {
		b.page(b.urls.of[start]).sources |= site.FromStart
	}
	if len(options.Starts) == 0 {
		im.Report.note("Depth counts from %s; %s gives another page.", starts[0], option.Starts)
	}
	if err := b.addRows(ctx); err != nil {
		return err
	}
	if err := im.findAssets(ctx); err != nil {
		return err
	}
	im.noteGaps()
	return nil
}

// resolve puts the numbers of a row's URLs in place of those of its names. It reports whether both are web addresses.
func (b *builder) resolve(r *row) bool {
	from, to := b.addresses.ends(*r)
	if from == "" || to == "" {
		return false
	}
	r.from, r.to = b.urls.add(from), b.urls.add(to)
	return true
}

func (b *builder) findURLs(ctx context.Context) error {
	return b.rows.each(ctx, func(r row) error {
		if !b.resolve(&r) {
			b.Report.leaveOut(r.line, "whose source or target is no web address")
			b.rows.count--
		} else if r.kind == site.Redirect && !lo.HasKey(b.redirects, r.from) {
			b.redirects[r.from] = r.to
		}
		return nil
	})
}

// findHosts collects the internal hosts: those of the start pages, those that the first start page redirects through,
// and those that the user named.
func (b *builder) findHosts(starts, typed []string) error {
	hosts, err := lo.MapErr(typed, func(text string, _ int) (string, error) { return weburl.Host(text) })
	if err != nil {
		return site.Errorf(site.Invalid, "%s: %v", option.Hosts, err)
	}
	hops := b.redirectsFrom(starts[0])
	b.info.StartURL, b.info.HomeURL = starts[0], hops[len(hops)-1]
	b.hosts = lo.Union(hosts, lo.Map(slices.Concat(starts, hops), func(url string, _ int) string { return weburl.Split(url).Host }))
	return nil
}

// redirectsFrom lists a URL and those that its redirects pass through.
func (b *builder) redirectsFrom(url string) (hops []string) {
	next := maps.Clone(b.redirects)
	for at, more := b.urls.of[url], true; more; {
		hops = append(hops, b.urls.values[at])
		from := at
		at, more = next[from]
		delete(next, from) // so that a redirect loop ends
	}
	return hops
}

func (b *builder) internal(url string) bool { return slices.Contains(b.hosts, weburl.Split(url).Host) }

// page returns the page for an interned URL, and adds it if it is new. The pointer is valid until the next call.
func (b *builder) page(number int32) *page {
	id, known := b.ids[number]
	if !known {
		url := b.urls.values[number]
		id = site.PageID(len(b.pages))
		b.ids[number] = id
		b.pages = append(b.pages, page{id: id, url: url, internal: b.internal(url), redirectTo: noPage, canonical: noPage})
	}
	return &b.pages[id]
}

func (b *builder) addRows(ctx context.Context) error {
	weighted, foreign := b.rows.weighted(), ""
	err := b.rows.each(ctx, func(r row) error {
		if !b.resolve(&r) {
			return nil
		}
		if !weighted {
			r.weight = 1
		}
		switch from := b.urls.values[r.from]; {
		case r.weight == 0:
			b.Report.leaveOut(r.line, "with a weight of 0")
		case !r.sitemap && !b.internal(from):
			b.Report.leaveOut(r.line, "from pages on other hosts")
			if r.kind == site.Anchor {
				foreign = cmp.Or(foreign, weburl.Split(from).Host)
			}
		default:
			return b.addRow(r)
		}
		return nil
	})
	if foreign != "" {
		b.Report.note("If %s is part of the site, add %s %s.", foreign, option.Hosts, english.ShellQuote(foreign))
	}
	return err
}

func (b *builder) addRow(r row) error {
	b.Report.Used++
	target := b.page(r.to)
	if target.answer <= notRequested && r.answer != noStatus {
		target.answer = r.answer
	}
	if r.sitemap {
		target.sources |= site.FromSitemap
		return nil
	}
	if err := b.addLink(r.from, r.to, r); err != nil {
		return err
	}
	if r.bothWays && r.from != r.to && b.page(r.to).internal {
		return b.addLink(r.to, r.from, r)
	}
	return nil
}

func (b *builder) addLink(from, to int32, r row) error {
	target := b.page(to).id
	source := b.page(from)
	source.linkCount += r.weight
	switch r.kind {
	case site.Redirect:
		if source.refreshes = r.refresh; source.redirectTo == noPage {
			source.redirectTo = target
		}
	case site.Canonical:
		if source.canonical == noPage {
			source.canonical = target
		}
	}
	trait := site.Trait{Kind: r.kind, Region: r.region, Nofollow: r.nofollow}
	b.packed = link{site.Link{To: target, Trait: trait}, r.weight, r.detail}.pack(b.packed[:0])
	return b.links.Add(uint32(source.id), b.packed)
}
