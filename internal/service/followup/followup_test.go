package followup

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/samber/lo"

	"sitegraph/graphdb"
	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/analysis/tasks"
	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/service/webhook"
	"sitegraph/internal/site"
	"sitegraph/internal/site/sitedata"
	"sitegraph/internal/testkit/testconsole"
	"sitegraph/internal/testkit/testsite"
)

// world is a project with a site, a webhook and a worker that moves only when told to.
type world struct {
	*testing.T
	*Worker
	service   projects.Service
	web, hook *testsite.Site
	ended     chan site.Crawl

	mu       sync.Mutex
	received []webhook.Message
}

func page(hrefs ...string) string { return "<title>Tea</title>" + testsite.Page(hrefs...) }

func newWorld(t *testing.T) *world {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	db := lo.Must(graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "crawls.db")))
	store := lo.Must(accounts.Open(filepath.Join(t.TempDir(), "accounts.db")))
	manager := jobs.New(db.Library(), jobs.Limits{})
	t.Cleanup(func() {
		manager.Close()
		store.Close()
		db.Close()
	})
	w := &world{T: t, Worker: New(store, db.Library(), manager, lo.Must(url.Parse("https://links.test"))), ended: make(chan site.Crawl, 1)}
	w.service = projects.Service{Accounts: store, Crawls: db.Library().Store(), Jobs: manager}
	w.service.Attach()
	settle := manager.Ended
	manager.Ended = func(ctx context.Context, crawl site.Crawl) {
		settle(ctx, crawl)
		w.ended <- crawl
	}
	w.web = testsite.Serve(t, testsite.Routes{"/": page("/hub", "/b"), "/hub": page("/a", "/old"), "/a": page("/"), "/b": page("/"), "/lone": page("/")})
	w.web.Sitemap("/", "/hub", "/a", "/b", "/lone")
	w.hook = testsite.Serve(t, testsite.Routes{"*": http.HandlerFunc(w.receive)})
	settings := accounts.ProjectSettings{Name: "Teashop", StartURL: w.web.URL + "/", KeepCrawls: 1}
	settings.Options.Retries = new(0)
	lo.Must(store.AddProject(t.Context(), settings, time.Time{}, nil))
	lo.Must0(webhook.Set(t.Context(), store, w.project(), w.hook.URL+"/sesame", webhook.JSON))
	return w
}

func (w *world) receive(_ http.ResponseWriter, r *http.Request) {
	var message webhook.Message
	lo.Must0(json.Unmarshal(lo.Must(io.ReadAll(r.Body)), &message))
	w.mu.Lock()
	defer w.mu.Unlock()
	w.received = append(w.received, message)
}

func (w *world) project() *accounts.Project { return lo.Must(w.accounts.Projects(w.Context()))[0] }

func (w *world) crawlByHand() site.Crawl {
	lo.Must(w.service.Start(w.Context(), w.project(), jobs.Spec{URL: w.project().StartURL, Options: w.project().Options}))
	return <-w.ended
}

// scheduled runs a crawl that has the mark of a scheduled one, and returns the texts of the messages that follow.
func (w *world) scheduled() string {
	lo.Must0(w.accounts.AwaitFollowUp(w.Context(), w.crawlByHand()))
	return w.news()
}

// news lets the worker take two rounds, and returns the texts of the messages that arrived, with URLs as paths.
func (w *world) news() string {
	for range 2 {
		lo.Must0(w.followUpEnded(w.Context()))
		w.working.Wait()
		lo.Must0(w.sendDue(w.Context(), time.Now()))
		w.working.Wait()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	texts := lo.Map(w.received, func(m webhook.Message, _ int) string { return m.Text })
	w.received = nil
	return strings.ReplaceAll(strings.Join(texts, "\n---\n"), w.web.URL, "")
}

// want checks that there is one message with all those parts, or none if no part is given.
func (w *world) want(news string, parts ...string) {
	w.Helper()
	lacks := func(part string) bool { return !strings.Contains(news, part) }
	if lo.SomeBy(parts, lacks) || len(parts) == 0 && news != "" || strings.Contains(news, "---") {
		w.Errorf("want %q, got:\n%s", parts, news)
	}
}

func TestANewProblemIsToldOnce(t *testing.T) {
	w := newWorld(t)
	w.want(w.scheduled()) // The dead link and the orphan were there before.
	w.web.Set("/hub", page("/old", "/gone"))
	w.web.Set("/b", page("/old", "/gone"))
	w.want(w.scheduled(), `Teashop: the scheduled crawl 2 found new problems.

1 new error:
• broken-link: /b links to /gone, which answered 404 (on 2 pages)

1 new orphan:
• /a

https://links.test/#/crawl/2/overview`)
	w.want(w.scheduled())

	w.web.Set("/gone", page("/"))
	w.want(w.scheduled())
	w.web.Set("/gone", testsite.Reply(410, ""))
	w.crawlByHand()
	w.want(w.news())
	w.want(w.scheduled(), "1 new error", "answered 410")
}

func TestTheSitesSettingsDecideWhatIsAnError(t *testing.T) {
	w := newWorld(t)
	data := sitedata.Of(w.service.Crawls, w.project().Site)
	lo.Must0(audit.SaveIgnored(t.Context(), data, []string{"/gone"}))
	lo.Must0(audit.SaveCheck(t.Context(), data, audit.CheckSettings{Check: "long-title", Severity: new(audit.Error)}))
	w.want(w.scheduled())
	w.web.Set("/b", "<title>"+strings.Repeat("Tea ", 30)+"</title>"+testsite.Page("/gone"))
	w.want(w.scheduled(), "1 new error", "long-title")
}

func TestTheFirstScheduledCrawlIsComparedWithTheLastOne(t *testing.T) {
	w := newWorld(t)
	last := w.crawlByHand()
	w.Starting(t.Context(), w.project(), last)
	w.web.Set("/b", page("/gone"))
	w.want(w.scheduled(), "1 new error", "/gone")
}

func TestAnIncompleteCrawlRaisesNoFalseAlarm(t *testing.T) {
	w := newWorld(t)
	w.scheduled()
	for _, hiccup := range []http.HandlerFunc{testsite.Reply(503, ""), testsite.Drop} {
		w.web.Set("/hub", hiccup)
		w.want(w.scheduled()) // It makes /a look like an orphan, and hides the dead link.
		w.web.Set("/hub", page("/a", "/old"))
		w.want(w.scheduled())
	}
	w.web.Set("/hub", testsite.Reply(503, ""))
	w.scheduled()
	news := w.scheduled()
	if w.want(news, "server-error: /hub answered 503", "not checked for orphans"); strings.Contains(news, "new orphan") {
		t.Errorf("got %s", news)
	}
	w.web.Set("/b", testsite.Reply(500, ""))
	w.want(w.scheduled(), "server-error: /b answered 500")
}

func TestALostLinkIsToldEachTimeThatItIsLost(t *testing.T) {
	w := newWorld(t)
	linked := "<title>Tea</title><main><p>We have written at length on how to <a href=/a>brew green tea</a> at home, and why it matters.</p></main>"
	w.web.Set("/b", linked)
	w.scheduled()
	lo.Must(tasks.Decide(t.Context(), lo.Must(w.library.Open(t.Context(), "")), w.library.Open, []tasks.Decision{{From: "/b", To: "/a"}}))
	for range 2 {
		w.web.Set("/b", linked)
		w.want(w.scheduled())
		w.web.Set("/b", page("/"))
		w.crawlByHand()
		w.want(w.scheduled(), "1 lost link:\n• /b no longer links to /a")
		w.want(w.scheduled())
	}
}

// endAs gives a new scheduled crawl the state that a failure would leave.
func (w *world) endAs(change func(*site.CrawlInfo)) string {
	crawl := w.crawlByHand()
	writer := lo.Must(w.library.Store().Claim(w.Context(), crawl.ID))
	change(&crawl.CrawlInfo)
	lo.Must0(writer.Commit(w.Context(), site.Batch{Info: &crawl.CrawlInfo}))
	lo.Must0(writer.Close())
	lo.Must0(w.accounts.AwaitFollowUp(w.Context(), crawl))
	return w.news()
}

func TestTroubleIsToldOnceUntilACrawlFinishes(t *testing.T) {
	w := newWorld(t)
	failed := func(info *site.CrawlInfo) { info.State, info.Notes = site.CrawlFailed, []string{"The disk is full."} }
	w.NotStarted(t.Context(), w.project(), "the site is down; use --ignore-robots")
	w.NotStarted(t.Context(), w.project(), "the site is down")
	w.want(w.news(), "did not start", "the site is down; use `ignoreRobots`")
	w.want(w.endAs(failed))
	w.want(w.scheduled())
	w.want(w.endAs(failed), "crawl 3 failed", "The disk is full.")

	w.want(w.endAs(func(info *site.CrawlInfo) { info.State = site.CrawlPaused }))
	w.want(w.endAs(func(info *site.CrawlInfo) {
		info.State, info.Plan.Served, info.Plan.Refusal = site.CrawlPaused, true, "Not yet."
	}))
	w.want(w.endAs(func(info *site.CrawlInfo) { info.State, info.Plan.Refusal = site.CrawlPaused, "The site is closed." }),
		"crawl 6 is paused", "The site is closed.")
}

func TestTwoServersSendOneMessage(t *testing.T) {
	w := newWorld(t)
	w.scheduled()
	w.web.Set("/b", page("/gone"))
	lo.Must0(w.accounts.AwaitFollowUp(t.Context(), w.crawlByHand()))
	workers := []*Worker{w.Worker, New(w.accounts, w.library, w.jobs, nil)}
	lo.ForEach(workers, func(worker *Worker, _ int) { lo.Must0(worker.followUpEnded(t.Context())) })
	lo.ForEach(workers, func(worker *Worker, _ int) { worker.working.Wait() })
	lo.ForEach(workers, func(worker *Worker, _ int) { lo.Must0(worker.sendDue(t.Context(), time.Now())) })
	lo.ForEach(workers, func(worker *Worker, _ int) { worker.working.Wait() })
	w.want(w.news(), "1 new error")
}

func TestAProjectImportsOnlyWhatItsOperatorNamed(t *testing.T) {
	w := newWorld(t)
	const property = "sc-domain:127.0.0.1"
	console := testconsole.Serve(t, property, "sc-domain:another-client.test")
	other := testsite.Serve(t, testsite.Routes{"/": page()})
	w.web.Set("/forgotten", page("/"))
	for _, url := range []string{w.web.URL + "/a", w.web.URL + "/forgotten", other.URL + "/"} {
		console.Add(testconsole.Search{Day: testconsole.DaysAgo(3), Page: url, Query: "tea", Clicks: 7, Impressions: 70, Position: 2})
	}
	named := accounts.SearchConsole{Property: property, KeyFile: console.KeyFile, Hosts: site.HostsOf(w.web.URL+"/", site.Options{})}
	lo.Must0(w.accounts.SetSearchConsole(t.Context(), w.project().ID, named))
	clicks := func(url string) int { return lo.Must(w.library.Open(t.Context(), "")).Lookup(url).Traffic() }

	w.want(w.scheduled())
	if outcome := w.project().Import; clicks(w.web.URL+"/a") != 7 || outcome.SucceededAt.IsZero() || outcome.Error != "" {
		t.Errorf("the import went %+v", outcome)
	}
	w.want(w.scheduled(), "1 new orphan:\n• /forgotten")

	for cause, broken := range map[string]accounts.SearchConsole{
		"may read no property": {Property: "sc-domain:gone.test", KeyFile: console.KeyFile},
		"the server's log":     {Property: property, KeyFile: filepath.Join(t.TempDir(), "another-client.json")},
	} {
		lo.Must0(w.accounts.SetSearchConsole(t.Context(), w.project().ID, broken))
		w.scheduled()
		if shown := w.project().Import.Error; !strings.Contains(shown, cause) || strings.Contains(shown, "another-client") {
			t.Errorf("members are shown %q", shown)
		}
	}

	lo.Must0(w.accounts.SetSearchConsole(t.Context(), w.project().ID, named))
	moved := w.project().ProjectSettings
	moved.StartURL = other.URL + "/"
	lo.Must0(w.service.Update(t.Context(), w.project(), moved, nil))
	w.want(w.scheduled())
	if got := fmt.Sprint(clicks(other.URL+"/"), " ", w.project().Import.Error); !strings.HasPrefix(got, "0 no page that") {
		t.Errorf("another host in the property gives %s", got)
	}
}
