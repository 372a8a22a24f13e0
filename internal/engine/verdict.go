package engine

import (
	"slices"
	"strings"

	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// verdict says why a page is not read. The zero verdict lets it be requested.
type verdict struct {
	cause  site.Cause
	reason string
}

func (v verdict) skips() bool { return v.cause != site.NoCause }

var (
	skipExternal = verdict{site.CauseExternal, "external; " + option.CheckExternal + " gets its status"}
	skipAsset    = verdict{site.CauseAsset, "an asset; " + option.CheckAssets + " gets its status"}
	skipNofollow = verdict{site.CauseNofollow, "only nofollow links lead to it; " + option.FollowNofollow + " fetches it"}
	skipUnlinked = verdict{site.CauseNoPage, "no page links to it any more"}
	skipCDN      = verdict{site.CauseNoPage, "/cdn-cgi/ belongs to Cloudflare, not to the site"}
	skipAction   = verdict{site.CauseAction, "it looks as if it changes something; " + option.AllowActions + " requests it"}
	skipNoFollow = verdict{site.CauseNoFollowFlag, "links are not followed with " + option.NoFollow}
	skipTooDeep  = verdict{site.CauseLimit, "deeper than " + option.MaxDepth}
	skipNoDepth  = verdict{site.CauseLimit, "no click path within " + option.MaxDepth + " leads to it"}
	skipMaxPages = verdict{site.CauseLimit, option.MaxPages + " was reached"}
)

// verdict judges a page by its URL and standing.
func (f *frontier) verdict(n *node) verdict {
	if n.givenSources()&named == site.FromLog { // visitors named it, not the user
		return f.filtered(n)
	} else if n.givenSources().Has(named) {
		return verdict{}
	}
	if why := f.unwanted(n); why.skips() {
		return why
	}
	if f.scope.FromFile && !n.wanted {
		return skipUnimported
	}
	if why := f.filtered(n); why.skips() {
		return why
	}
	if why := f.tooDeep(n); why.skips() {
		return why
	}
	why := endless(n, f.url(n))
	if why == skipFar && fromCalendar(n, dateOf(f.url(n)), &f.pages) {
		return skipCalendar
	}
	return why
}

// tooDeep judges a page by its click depth.
func (f *frontier) tooDeep(n *node) verdict {
	switch limit := f.scope.MaxDepth; {
	case limit == nil || !n.Internal || !n.known.has(asPage):
	case n.depth == far:
		return skipNoDepth
	case int(n.depth) > *limit:
		return skipTooDeep
	}
	return verdict{}
}

// unwanted judges a page by the ways in which it came up.
func (f *frontier) unwanted(n *node) verdict {
	s := f.scope
	checksAssets := s.CheckAssets || s.folder != nil && n.Internal
	switch {
	case n.known == 0:
		return skipUnlinked
	case n.known.has(asListed):
	case !n.Internal:
		if n.known.has(asLinked) && s.CheckExternal || n.known.has(asAsset) && checksAssets {
			return verdict{}
		} else if n.known == asAsset {
			return skipAsset
		}
		return skipExternal
	case n.known.has(asPage) && !s.NoFollow, n.known.has(asAsset) && checksAssets:
	case n.known.has(asPage):
		return skipNoFollow
	case n.known.has(asButton):
		return skipAction
	case n.known.has(asNofollow):
		return skipNofollow
	default:
		return skipAsset
	}
	return verdict{}
}

func (f *frontier) filtered(n *node) verdict {
	if strings.HasPrefix(weburl.Split(f.url(n)).Path, "/cdn-cgi/") {
		return skipCDN
	}
	if reason := f.scope.filter(f.url(n)); reason != "" {
		return verdict{site.CauseFilter, reason}
	}
	// An image may well be named delete.png.
	isFile := n.known == asAsset && !slices.Contains([]string{"", "php", "asp", "aspx", "jsp"}, extension(weburl.Split(f.url(n)).Path))
	if !isFile && f.scope.isAction(f.url(n)) {
		return skipAction
	}
	return verdict{}
}

// lastVerdict judges a page just before its request, by what the crawl has met so far.
func (f *frontier) lastVerdict(n *node) verdict {
	if f.limitReached() {
		return skipMaxPages
	}
	if n.givenSources().Has(named) {
		return verdict{}
	}
	return f.traps.verdict(n)
}

func (f *frontier) modeOf(n *node) fetch.Mode {
	switch {
	case n.givenSources().Has(named):
		return fetch.Page
	case f.isCheck(n) || f.scope.isConnectOnly(f.url(n)):
		return fetch.Status
	}
	return fetch.Page
}

// isCheck reports whether a queued page is wanted only as an asset, or as another site's.
func (f *frontier) isCheck(n *node) bool {
	return !n.known.has(asListed) && (!n.Internal || !n.known.has(asPage) || f.scope.NoFollow)
}

func (f *frontier) laneOf(n *node) lane {
	switch {
	case f.isCheck(n):
		return checkLane
	case n.depth == far && !n.known.has(asListed):
		return unlinkedLane
	}
	return linkedLane
}
