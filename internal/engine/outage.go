package engine

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/samber/lo"

	"sitegraph/internal/base/english"
	"sitegraph/internal/base/wait"
	"sitegraph/internal/base/weburl"
	"sitegraph/internal/crawl/fetch"
	"sitegraph/internal/site"
	"sitegraph/internal/site/option"
)

// One answer can't tell a closed page from a closed site: a 401 may be a members' area, or a login that has expired.
// So the crawl holds such answers back, and their pages stay queued in the store. It then asks witnesses, which are
// pages that had answered normally. If those are refused too, the site is closed, and the held pages are requested
// again once it opens. Otherwise the answers are the pages' own.

const (
	firstProbeWait, lastProbeWait = time.Second, 15 * time.Second

	// tailStreak is how many outright refusals at the end of a round are worth asking a witness about.
	tailStreak = 5

	// manyAlike is how many temporary redirects to one target, or sign-in forms, may be a short outage.
	manyAlike = 10
)

// closure is the answer which shows that the site is closed to the crawl.
type closure struct {
	url    string
	result *fetch.Result
}

func (c *closure) wantsLogin() bool {
	barrier := c.result.Barrier
	return barrier == fetch.SignIn || barrier == fetch.SignInForm || barrier == fetch.Diverted
}

// answer says in words what the page answered.
func (c *closure) answer() string {
	switch result := c.result; {
	case result.Err != nil:
		return "gives no answer (" + result.Err.Error() + ")"
	case result.Barrier == fetch.Challenge:
		return "answers with a bot wall's challenge"
	case result.Page.Response.RedirectTo != "":
		to := weburl.Split(result.Page.Response.RedirectTo)
		return "redirects to " + shorten(to.Origin()+to.Path)
	case result.Barrier == fetch.SignInForm:
		return "shows a sign-in form"
	case result.Barrier == fetch.Notice:
		return "shows a maintenance notice"
	case result.Barrier == fetch.Empty:
		return "is empty"
	}
	return fmt.Sprintf("answers %d %s", c.result.Status, http.StatusText(c.result.Status))
}

// pauseError says why the crawl can't go on now, and how it does later.
func (c *crawl) pauseError(closed *closure) error {
	id, host := c.claimed.ID, weburl.Split(closed.url).Host
	evidence := fmt.Sprintf("%s, which was fine before, %s", shorten(closed.url), closed.answer())
	cause, remedy := host+" turns the crawl away: "+evidence, "when the site is back"
	if wait := closed.result.LongWait(); wait > 0 {
		cause = fmt.Sprintf("%s answered %d and asked for a wait of %s", host, closed.result.Status, english.Duration(wait))
		remedy = "after that wait"
	} else if c.scope.hasLogin() && (closed.wantsLogin() || slices.Contains([]int{http.StatusForbidden, http.StatusNotFound}, closed.result.Status)) {
		cause, remedy = host+" does not take the login: "+evidence, "with a valid login"
	}
	if c.unattended {
		return site.Errorf(site.Conflict, "%s; the figures are stored, and to read the other pages, import the files again %s", cause, remedy)
	}
	return site.Errorf(site.Conflict, "%s; crawl %d is kept. To go on %s, use %s %d", cause, id, remedy, option.ResumeCommand, id)
}

// hold keeps an answer back if it may be the site's refusal, and reports whether it did.
func (c *crawl) hold(a answer) bool {
	if !c.watch.covers(a.request) || c.watch.doubts(a.request, a.result) == noDoubt {
		return false
	}
	c.frontier.held = append(c.frontier.held, a)
	return true
}

// examine answers the watch's alarm, and returns the closure if there is one.
func (c *crawl) examine(ctx context.Context) *closure {
	alarmed, longWait := c.watch.alarmed()
	if !alarmed {
		return nil
	}
	// The first long wait is taken at its word. If the user resumes and it comes again, it may be one page's own.
	if longWait != nil && !c.plan.AskedToWait {
		c.plan.AskedToWait = true
		return longWait
	}
	c.flush(nil)
	closed := c.askWitnesses(ctx)
	if closed == nil {
		c.watch.allClear()
		c.doubtedUntil = time.Now()
	}
	return closed
}

// settleHeld decides the answers that were held back, once nothing else is under way. A page whose answer may have
// been due to an outage is requested once more.
func (c *crawl) settleHeld(ctx context.Context) *closure {
	f := c.frontier
	if c.needsWitnesses() {
		if closed := c.askWitnesses(ctx); closed != nil || ctx.Err() != nil {
			return closed
		}
		c.watch.allClear()
	}
	alike := lo.CountValuesBy(f.held, func(a answer) string { return shapeOfAnswer(a.result) })
	var final []answer
	for _, a := range f.takeHeld() {
		mayHaveMended := a.result.Started.Before(c.doubtedUntil)
		if c.watch.doubts(a.request, a.result) == inARun {
			mayHaveMended = a.result.Barrier != fetch.NoBarrier && alike[shapeOfAnswer(a.result)] >= manyAlike
		}
		if n := f.at(a.id); !n.askedTwice && (mayHaveMended || c.watch.doubts(a.request, a.result) == unclear) {
			n.askedTwice, f.again = true, append(f.again, a.id)
		} else {
			final = append(final, a)
		}
	}
	c.recordHeld(final)
	return nil
}

// needsWitnesses reports whether the held answers are reason enough to check that the site is open.
func (c *crawl) needsWitnesses() bool {
	f := c.frontier
	// A small site has no long streak to give, so it is enough that it has refused more pages than it gave.
	return min(len(f.held), c.watch.refusalsInARow()) >= min(tailStreak, f.done+1) ||
		slices.ContainsFunc(f.held, func(a answer) bool {
			doubt := c.watch.doubts(a.request, a.result)
			return doubt == unclear || doubt == outright && c.scope.hasLogin()
		})
}

// recordHeld records answers that no witness has contradicted. If the site was closed from the first request on, there
// was no witness: the start page is then a notice too, and all notices count as turned away.
func (c *crawl) recordHeld(answers []answer) {
	f := c.frontier
	home, likeHome := f.lookup(c.scope.home), 0
	var notices []*node
	for _, a := range answers {
		n, isNotice := f.at(a.id), a.result.Barrier == fetch.Notice || a.result.Barrier == fetch.Empty
		if c.record(a); isNotice {
			if notices = append(notices, n); home != nil && n.fingerprint == home.fingerprint {
				likeHome++
			}
		}
	}
	// One page like the start page may be its twin, such as /index.html.
	if home != nil && (home.Cause == site.CauseOutage || likeHome > 1) {
		for _, n := range append(notices, home) {
			f.setState(n, n.State, verdict{cause: site.CauseOutage})
		}
	}
}

// awaitOpening waits for a closed site, and queues the held pages again. It fails if the crawl must pause.
func (c *crawl) awaitOpening(ctx context.Context, closed *closure) error {
	c.flush(nil)
	for pause := firstProbeWait; closed != nil; pause = min(2*pause, lastProbeWait) {
		left := cmp.Or(c.runner.OutageWait, time.Minute) - c.watch.closedFor()
		if left <= 0 || closed.result.LongWait() > 0 {
			return c.pauseError(closed)
		}
		c.report("waiting for the site, which " + closed.answer())
		if !wait.Sleep(ctx, min(pause, left)) {
			return nil
		}
		closed = c.askWitnesses(ctx)
	}
	c.watch.reopened()
	for _, a := range c.frontier.takeHeld() {
		c.frontier.again = append(c.frontier.again, a.id)
	}
	return nil
}

// checkEntry makes sure that a stored crawl is let in again, before anything is written.
func (c *crawl) checkEntry(ctx context.Context) error {
	c.renewSession(ctx)
	if c.scope.folder != nil || c.writer.Crawl().State == site.CrawlFinished && !c.scope.hasLogin() {
		return nil
	}
	if closed := c.askWitnesses(ctx); closed != nil {
		return c.pauseError(closed)
	}
	return nil
}

// askWitnesses returns nil if the site is open. One page may have broken since it was read, so it takes two to
// close the site. With a login, one that asks for it is enough, and all are asked, since some may be public.
func (c *crawl) askWitnesses(ctx context.Context) *closure {
	pages, witnesses := c.sessions.wrap(c.scope.parser().Wrap(c.requests)), c.frontier.witnesses()
	refusals := 0
	for _, n := range witnesses {
		req := fetch.Request{URL: c.frontier.url(n), Probe: true}
		result := pages.Fetch(ctx, req)
		if answersAsBefore(n, result) || c.watch.doubts(req, result) == noDoubt {
			if refusals == 0 && !c.scope.hasLogin() {
				return nil
			}
			continue
		}
		closed := &closure{c.frontier.url(n), result}
		if refusals++; refusals >= min(2, len(witnesses)) || result.LongWait() > 0 || result.Barrier == fetch.Unanswered ||
			c.scope.hasLogin() && closed.wantsLogin() {
			return closed
		}
	}
	return nil
}
