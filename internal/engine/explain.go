package engine

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
	"sitegraph/internal/site/record"
	"sitegraph/internal/snapshot"
)

// A crawl whose links lead to at most thinPages live pages gets a note on the likely cause.
const thinPages = 2

var botWallAdvice = "That looks like a bot wall: allow the crawler there, " +
	"or pass a browser's session with " + option.UserAgent + " and " + option.CookieFile

// census counts a crawl's pages by their outcome.
type census struct {
	reached, live                    int // live pages with a depth, and all of them
	challenged, forbidden, needLogin int
	blocked, nofollowed, filtered    int
	limited                          int
	leftFor                          string         // another host that a page redirects to
	canonicalHosts                   map[string]int // other hosts that live pages are canonical to
}

func takeCensus(s *snapshot.Snapshot) census {
	c := census{canonicalHosts: map[string]int{}}
	for _, page := range s.Nodes() {
		if page.Live() {
			c.live++
			if _, reached := page.Depth(); reached {
				c.reached++
			}
		}
		c.countObstacle(page)
		if to := s.RedirectTarget(page); to != nil && !to.Internal() {
			c.leftFor = weburl.Split(to.URL()).Host
		}
		if to := s.CanonicalTarget(page); to != nil && !to.Internal() && page.Live() {
			c.canonicalHosts[weburl.Split(to.URL()).Host]++
		}
	}
	return c
}

func (c *census) countObstacle(page *site.Page) {
	switch {
	case page.Cause() == site.CauseChallenge:
		c.challenged++
	case page.Status() == http.StatusForbidden:
		c.forbidden++
	case page.Status() == http.StatusUnauthorized || page.RedirectTo() != "" && fetch.LooksLikeSignIn(page.RedirectTo()):
		c.needLogin++
	case page.State() == site.Blocked:
		c.blocked++
	case page.Cause() == site.CauseNofollow:
		c.nofollowed++
	case page.Cause() == site.CauseFilter:
		c.filtered++
	case page.Cause() == site.CauseLimit || page.Cause() == site.CauseNoFollowFlag:
		c.limited++
	}
}

func (c *census) challenges() string {
	return fmt.Sprintf("%s answered with a challenge. %s.", english.Count(c.challenged, "page"), botWallAdvice)
}

func (c *crawl) loginsAsked(census census) string {
	return english.Count(census.needLogin, "page") + " answered 401 or led to a sign-in page. " + c.loginAdvice()
}

// explain names the likely causes where a finished crawl saw less of the site than its user will expect.
func (c *crawl) explain(ctx context.Context, s *snapshot.Snapshot) (notes []string, err error) {
	census := takeCensus(s)
	notes = extractionNotes(s)
	if host, count := commonest(census.canonicalHosts); 2*count > census.live {
		notes = append(notes, fmt.Sprintf("Most pages are canonical to %s, and so not indexable. %s",
			host, c.hostAdvice(host)))
	}
	if census.reached > thinPages || census.limited > 0 {
		if census.challenged > 0 {
			notes = append(notes, census.challenges())
		}
		if census.needLogin > census.live {
			notes = append(notes, c.loginsAsked(census))
		}
		return notes, nil
	}
	cause := c.obstacle(s, census)
	if cause == "" {
		if cause, err = c.homeFault(ctx, s); cause == "" {
			return notes, err
		}
	}
	return append(notes, fmt.Sprintf("Links led to only %s. %s", english.Count(census.reached, "live page"), cause)), nil
}

// obstacle says what kept the crawl from pages that it knew of.
func (c *crawl) obstacle(s *snapshot.Snapshot, census census) string {
	start, home := weburl.Split(c.plan.Start).Host, weburl.Split(s.Home()).Host
	switch {
	case census.challenged > 0:
		return census.challenges()
	case census.forbidden > 0:
		return fmt.Sprintf("%s answered 403. %s.", english.Count(census.forbidden, "page"), botWallAdvice)
	case census.blocked > 0:
		return fmt.Sprintf("robots.txt blocks %s; use %s if the site is yours.",
			english.Count(census.blocked, "page"), option.IgnoreRobots)
	case census.nofollowed > 0:
		return fmt.Sprintf("Only nofollow links lead to %s; use %s, "+
			"or %s on a staging site.", english.Count(census.nofollowed, "page"), option.FollowNofollow, option.IgnoreNoindex)
	case !weburl.Twins(start, home):
		return fmt.Sprintf("The start URL redirects to another host, %s; if that is a sign-in page, "+
			"pass a browser's session with %s.", home, option.CookieFile)
	case census.needLogin > 0:
		return c.loginsAsked(census)
	case census.leftFor != "" && c.scope.folder == nil:
		return fmt.Sprintf("A page redirects to another host, %s. %s", census.leftFor, c.hostAdvice(census.leftFor))
	case census.filtered > 0:
		return fmt.Sprintf("The filters left out %s.", english.Count(census.filtered, "page"))
	}
	return ""
}

// homeFault says why the home page may have offered so few links.
func (c *crawl) homeFault(ctx context.Context, s *snapshot.Snapshot) (string, error) {
	home := s.Lookup(s.Home())
	documents, err := s.Documents(ctx, []*site.Page{home})
	if err != nil {
		return "", err
	}
	scripts, inside, elsewhere := documents[0].Markup.InlineScripts, 0, map[string]int{}
	for _, link := range home.Links() {
		switch to := s.At(link.To); {
		case link.Kind == site.Script:
			scripts++
		case link.Kind == site.Anchor && !to.Internal():
			elsewhere[weburl.Split(to.URL()).Host]++
		case link.Kind == site.Anchor && to != home:
			inside++
		}
	}
	host, count := commonest(elsewhere)
	switch {
	case count > inside && (count > 2 || weburl.Twins(host, weburl.Split(home.URL()).Host)):
		return fmt.Sprintf("Most links on the start page lead to another host, %s. %s", host, c.hostAdvice(host)), nil
	case scripts > 0 && inside <= 1 && !c.plan.Render:
		return "The start page has scripts but hardly a link, so it is probably built by JavaScript; " +
			"use " + option.Render + " to run it.", nil
	}
	return "", nil
}

func commonest(counts map[string]int) (key string, count int) {
	key = lo.MaxBy(slices.Sorted(maps.Keys(counts)), func(a, b string) bool { return counts[a] > counts[b] })
	return key, counts[key]
}

// hostAdvice names the flags that make another host part of the crawl.
func (c *crawl) hostAdvice(host string) string {
	if c.scope.folder != nil {
		return fmt.Sprintf("If the folder is published there, use %s https://%s/", option.Base, host)
	}
	return fmt.Sprintf("If that is part of the site, use %s %s; if this is its staging copy, %s %s", option.Hosts,
		host, option.Aliases, host)
}

// doubtHome warns if the start page looks like a sign-in page or an outage notice. It is judged alone, since there is
// no other page to compare it with yet.
func (c *crawl) doubtHome(hops []hop) {
	if c.scope.folder != nil {
		return
	}
	last := hops[len(hops)-1]
	home, barrier := c.frontier.lookup(last.url), last.result.Barrier
	toSignIn := slices.ContainsFunc(hops, func(h hop) bool { return h.result.Barrier == fetch.SignIn })
	// With no other page to compare it to, a start page is taken for blank only if it is too short to hold a tag.
	isBlank := barrier == fetch.Empty && last.result.Page.Response.Size < len("<html>")
	switch {
	case toSignIn || barrier == fetch.SignInForm || fetch.LooksLikeSignIn(c.frontier.url(home)) && hasPasswordForm(last.result):
		c.notes.warn("The start URL leads to a sign-in page, so the crawl sees only what is public. " + c.loginAdvice())
	case (barrier == fetch.Notice || isBlank) && !slices.ContainsFunc(c.frontier.edgesOf(home), c.frontier.leadsInside):
		c.frontier.setState(home, home.State, verdict{cause: site.CauseOutage})
		c.notes.close("The start page " + (&closure{c.frontier.url(home), last.result}).answer() + ", and leads nowhere.")
	}
}

func hasPasswordForm(result *fetch.Result) bool {
	document, err := record.UnpackDocument(result.Packed)
	return err == nil && slices.ContainsFunc(document.Markup.Forms, func(form site.Form) bool { return form.Password })
}

func (f *frontier) leadsInside(e edge) bool { return e.step() != assetLink && f.at(e.to()).Internal }

func (c *crawl) loginAdvice() string {
	if c.scope.hasLogin() {
		return "The site did not take the login; check that it is right and has not expired."
	}
	return "Give a login with " + option.Auth + ", " + option.Header + " or " + option.CookieFile + "."
}
