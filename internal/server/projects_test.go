package server

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sitegraph/internal/service/accounts"
	"sitegraph/internal/service/jobs"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/testkit/testsite"
)

// slowSite has two pages, of which the second answers once release is called.
func slowSite(t *testing.T) (site *testsite.Site, release func()) {
	released := make(chan struct{})
	return testsite.Serve(t, testsite.Routes{
		"/": testsite.Page("/slow"),
		"/slow": func(w http.ResponseWriter, r *http.Request) {
			select {
			case <-released:
				testsite.Reply(200, testsite.Page("/"))(w, r)
			case <-r.Context().Done():
			}
		},
	}), func() { close(released) }
}

func (m *team) nameSecrets(id string) {
	m.t.Setenv("SHOP_KEY", "X-Key: sesame")
	project := m.project(id)
	secrets := must(projects.Secrets(project, accounts.SiteSecrets{Headers: []string{"SHOP_KEY"}}))
	if err := m.config.Accounts.SetSiteSecrets(m.t.Context(), project.ID, secrets); err != nil {
		m.t.Fatal(err)
	}
}

// makeDue stops the server, and starts it after the project's crawl was due.
func (m *team) makeDue(id string) {
	m.stop()
	project := m.project(id)
	must(m.config.Accounts.MoveRun(m.t.Context(), project.ID, project.NextRunAt, time.Now().Add(-time.Hour)))
	m.start()
}

func wantKey(t *testing.T, site *testsite.Site, key string) {
	t.Helper()
	if len(site.Log()) == 0 {
		t.Error("the site got no request")
	}
	for _, request := range site.Log() {
		if got := request.Header.Get("X-Key"); got != key {
			t.Errorf("%s got the key %q, want %q", request.Target, got, key)
		}
	}
}

func TestACrawlIsWatchedAndControlledOverHTTP(t *testing.T) {
	m := newTeam(t, onLoopback())
	site, release := slowSite(t)
	id := m.create(admin, `startCrawl(project:%s){id}`, m.addProject(site.URL, ""))
	const watch = `subscription{crawlProgress(id:%s){state done pages{url status}}}`
	wantIn(t, m.ask(admin, `mutation{pauseCrawl(id:%s){state}}`, id), "PAUSED")
	wantIn(t, m.ask(user, watch, id), "event: next\ndata: {", `"PAUSED","done":1`, "event: complete")
	wantIn(t, m.ask(admin, `mutation{resumeCrawl(id:%s){state}}`, id), "RUNNING")
	release()
	wantIn(t, m.ask(user, watch, id), `"FINISHED","done":2`, `/slow","status":200`)
}

func TestAScheduledCrawlHasItsSecretsAlsoAfterARestart(t *testing.T) {
	m := newTeam(t, onLoopback())
	site, release := slowSite(t)
	project := m.addProject(site.URL, `schedule:"@daily"`)
	m.nameSecrets(project)
	m.makeDue(project)
	m.await(`{"state":"RUNNING","pageCount":`, `{crawls{state pageCount}}`)
	m.await(`"status":200`, `{crawl{page(url:"/"){status}}}`)
	m.stop()
	release()
	m.start()
	m.await(`"crawls":[{"state":"FINISHED","pageCount":2}]`, `{projects{crawls{state pageCount}}}`)
	wantKey(t, site, "sesame")
	if next := m.project(project).NextRunAt; !next.After(time.Now()) {
		t.Errorf("the next run is at %v", next)
	}
}

func TestSecretsDontFollowAnAdminsChanges(t *testing.T) {
	m := newTeam(t, onLoopback())
	other := testsite.Serve(t, testsite.Routes{"*": testsite.Page()})
	shop := testsite.Serve(t, testsite.Routes{"/": testsite.Page(other.URL), "/out": testsite.Redirect(other.URL)})
	project := m.addProject(shop.URL, `schedule:"@daily"`)
	m.nameSecrets(project)
	m.crawl(admin, project, `options:{checkExternal:true}`)
	m.crawl(admin, project, fmt.Sprintf(`url:"%s/out"`, shop.URL))
	wantKey(t, shop, "sesame")

	for _, arguments := range []string{fmt.Sprintf(`url:%q`, other.URL), fmt.Sprintf(`options:{hosts:[%q]}`, other.URL)} {
		id := m.crawl(admin, project, arguments)
		m.create(admin, `importFiles(crawl:%s files:{name:"a" text:"%s/new"}){crawl{id}}`, id, other.URL)
	}
	m.create(admin, `updateProject(id:%s input:{name:"Teashop" startUrl:%q schedule:"@daily"}){id}`, project, other.URL)
	m.makeDue(project)
	m.await("secrets are for "+shop.URL, `{projects{lastError}}`)
	wantKey(t, other, "")
}

func TestOnlyTheNewestFinishedCrawlsAreKept(t *testing.T) {
	m := newTeam(t, onLoopback())
	slow, _ := slowSite(t)
	site := testsite.Serve(t, testsite.Routes{"/": testsite.Page()})
	project := m.addProject(site.URL, "keepCrawls:2")
	m.crawl(admin, m.addProject(site.URL, ""), "")
	m.create(admin, `pauseCrawl(id:%s){id}`, m.create(admin, `startCrawl(project:%s url:%q){id}`, project, slow.URL))
	for range 3 {
		m.crawl(admin, project, "")
	}
	m.await(`[{"id":"5"},{"id":"4"},{"id":"2"},{"id":"1"}]`, `{crawls{id}}`)
	m.ask(owner, `mutation{deleteProject(id:%s)}`, project)
	wantIn(t, m.ask(operator, `{crawls{id}}`), `[{"id":"1"}]`)
}

func TestThePageQuotaHoldsOnEveryWayIn(t *testing.T) {
	m := newTeam(t, onLoopback())
	site := testsite.Serve(t, testsite.Routes{"*": testsite.Page("/a", "/b", "/c", "/d", "/e")})
	project := m.addProject(site.URL, "pageQuota:3")
	id := m.crawl(admin, project, "options:{maxPages:100}")
	finish := func() { m.ask(admin, `subscription{crawlProgress(id:%s){state}}`, id) }
	finish()
	m.create(admin, `resumeCrawl(id:%s retry:true){id}`, id)
	finish()
	m.create(admin, `importFiles(crawl:%s files:{name:"a" text:"/x\n/y"}){crawl{id}}`, id)
	m.create(admin, `resumeCrawl(id:%s retry:true){id}`, id)
	finish()
	if got := site.Requested(); len(got) != 3 {
		t.Errorf("requested %v", got)
	}
	links := strings.ReplaceAll("from,to\n$/,$/a\n$/b,$/c", "$", site.URL)
	wantIn(t, m.ask(admin, `mutation{importLinks(project:%s file:{name:"a" text:%q}){rowCount}}`, project, links), "quota is 3")
}

func TestBadSettingsAreRefusedAtOnce(t *testing.T) {
	m := newTeam(t, onLoopback())
	site := testsite.Serve(t, nil)
	for settings, want := range map[string]string{
		`schedule:"* * * * *"`: "more often than hourly", `keepCrawls:0`: "1 or more", `pageQuota:-1`: "1 or more",
		`options:{concurrency:-1}`: "concurrency", `options:{hosts:["a b"]}`: "host",
		`options:{noSitemaps:true sitemaps:["/a.xml"]}`: "contradict",
	} {
		wantIn(t, m.ask(owner, `mutation{createProject(input:{name:"A" startUrl:%q %s}){id}}`, site.URL, settings), want, "INVALID")
	}
	wantIn(t, m.ask(owner, `{projects{id}}`), `"projects":[]`)
}

func TestAccountsCrawlsAreConfined(t *testing.T) {
	m := newTeam(t, jobs.Limits{})
	site, folder := testsite.Serve(t, testsite.Routes{"*": testsite.Page()}), t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "index.html"), []byte(testsite.Page()), 0o600); err != nil {
		t.Fatal(err)
	}
	project := m.addProject(site.URL, `schedule:"@daily"`)
	for start, want := range map[string]string{site.URL: "allow-network option", folder: "allow-folder option"} {
		wantIn(t, m.ask(operator, `mutation{startCrawl(url:%q){id}}`, start), want)
		wantIn(t, m.ask(admin, `mutation{startCrawl(project:%s url:%q){id}}`, project, start), want)
	}
	id := m.create(admin, `importLinks(project:%s file:{name:"a" text:"from,to\n%s/,%[2]s/a"}){crawl{id}}`, project, site.URL)
	m.create(admin, `importFiles(crawl:%s files:{name:"a" text:"/new"}){crawl{id}}`, id)
	m.makeDue(project)
	m.await("allow-network option", `{projects{lastError}}`)
	if got := site.Log(); len(got) > 0 {
		t.Errorf("the site got %v", got)
	}
}

func TestUploadsHaveALimit(t *testing.T) {
	limits := onLoopback()
	limits.MaxUpload = 1 << 10
	m := newTeam(t, limits)
	m.crawl(admin, m.addProject(testsite.Serve(t, testsite.Routes{"/": testsite.Page()}).URL, ""), "")
	upload := func(status int, files ...any) string {
		return m.post(admin, status, `mutation($f:[FileInput!]!){importFiles(files:$f noFetch:true){pageCount}}`,
			map[string]any{"f": files})
	}
	list := func(size int) string { return "/a" + strings.Repeat("\n", size-2) }
	text := func(size int) any { return map[string]any{"name": "a", "text": list(size)} }
	encoded := func(size int) any {
		return map[string]any{"name": "a", "base64": base64.StdEncoding.EncodeToString([]byte(list(size)))}
	}
	wantIn(t, upload(200, text(1024))+upload(200, encoded(1024)), `"pageCount":1}}}`+"\n"+`{"data"`)
	for _, files := range [][]any{{text(1025)}, {encoded(1025)}, {text(600), encoded(600)}} {
		wantIn(t, upload(413, files...), "upload limit of 1 KiB")
	}
}

func TestASaveOfOutdatedSettingsIsAConflict(t *testing.T) {
	m := newTeam(t, onLoopback())
	id := m.addProject("https://shop.test/", "")
	const save = `mutation{updateProject(id:%s ifRevision:%s input:{name:%q startUrl:"https://shop.test/" %s}){name scheduleZone}}`
	revision := func() string { return fmt.Sprintf("%q", m.project(id).Revision()) }

	read := revision()
	wantIn(t, m.ask(owner, `{projects{revision}}`), read)
	wantIn(t, m.ask(owner, save, id, read, "First", `pageQuota:9 schedule:"CRON_TZ=Europe/Oslo 30 4 * * 7"`), `"scheduleZone":"Europe/Oslo"`)
	wantIn(t, m.ask(admin, save, id, read, "Second", ""), "CONFLICT", "nothing was saved")

	// The store checks too, for a save that comes between another's check of roles and its write.
	project := m.project(id)
	err := m.config.Accounts.UpdateProject(t.Context(), project.ID, accounts.ProjectSettings{Name: "Lost"}, time.Time{}, new("outdated"))
	if name := m.project(id).Name; err == nil || name != "First" {
		t.Errorf("the project is named %s, with the error %v", name, err)
	}

	wantIn(t, m.ask(admin, save, id, revision(), "Second", `pageQuota:9 schedule:"@daily"`), `"scheduleZone":"UTC"`)
	read = revision()
	wantIn(t, m.ask(admin, save, id, "null", "Second", `pageQuota:9 schedule:"@daily" options:{urls:["/a"]}`), `"name":"Second"`)
	wantIn(t, m.ask(admin, save, id, read, "Third", "pageQuota:9"), "CONFLICT")
}
