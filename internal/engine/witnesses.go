package engine

import (
	"hash/crc32"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
)

// witnesses picks a few pages that answered normally, and are as like the pages in doubt as can be: by URL, since
// a site closes folder by folder, and by having linked them.
func (f *frontier) witnesses() (witnesses []*node) {
	doubted := f.inDoubt()
	if len(doubted) == 0 {
		return nil
	}
	first, middle, last := doubted[0], doubted[len(doubted)/2], doubted[len(doubted)-1]
	for _, n := range []*node{last, middle, first} {
		if nearest := f.nearestWitness(f.url(n), witnesses); nearest != nil {
			witnesses = append(witnesses, nearest)
		}
	}
	if parent := f.at(last.parent); f.canWitness(parent) && !slices.Contains(witnesses, parent) {
		witnesses = append(witnesses, parent)
	}
	if f.scope.hasLogin() {
		witnesses = f.addSample(witnesses)
	}
	return witnesses
}

// addSample adds pages from all over the crawl, since nothing shows which ones needed the login.
func (f *frontier) addSample(witnesses []*node) []*node {
	const sample = 8
	size, sampled := 1+f.known/sample, -1
	for n := range f.all() {
		if part := int(n.ID) / size; part > sampled && f.canWitness(n) {
			if sampled = part; !slices.Contains(witnesses, n) {
				witnesses = append(witnesses, n)
			}
		}
	}
	return witnesses
}

// inDoubt returns the pages whose answers are held back, else those that are under way, else those still queued.
func (f *frontier) inDoubt() []*node {
	if len(f.held) > 0 {
		return lo.Map(f.held, func(a answer, _ int) *node { return f.at(a.id) })
	}
	queued := f.filter(func(n *node) bool { return n.State == site.Queued && n.Internal })
	underWay := lo.Filter(queued, func(n *node, _ int) bool { return n.begun })
	return lo.CoalesceSliceOrEmpty(underWay, queued)
}

// nearestWitness returns the page whose URL starts most like that one, and of those the newest.
func (f *frontier) nearestWitness(url string, taken []*node) (nearest *node) {
	longest := -1
	for id := site.PageID(f.known) - 1; id >= 0; id-- {
		n := f.at(id)
		if length := commonPrefix(f.url(n), url); length > longest && f.canWitness(n) && !slices.Contains(taken, n) {
			nearest, longest = n, length
		}
	}
	return nearest
}

// canWitness leaves out the sign-in page, which is open whether or not the site is.
func (f *frontier) canWitness(n *node) bool {
	return n.live && n.Cause == site.NoCause && !fetch.LooksLikeSignIn(f.url(n))
}

func commonPrefix(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// fingerprint sums up a page well enough to tell it from a notice that took its place.
func fingerprint(r *site.Response) uint16 {
	sum := uint32(2*r.WordCount + min(r.Size, 1))
	if r.Title != nil {
		sum = crc32.Update(sum, crc32.IEEETable, []byte(*r.Title))
	}
	return uint16(sum)
}

// answersAsBefore recognises a page that only looks like a barrier, such as a short one about maintenance.
func answersAsBefore(n *node, result *fetch.Result) bool {
	response := &result.Page.Response
	return response.OK() && response.RedirectTo == "" && !result.Barrier.Outright() && fingerprint(response) == n.fingerprint
}
