package server

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sitegraph/crawler"
	"sitegraph/internal/export"
	"sitegraph/internal/service/projects"
	"sitegraph/internal/testkit/testsite"
)

// use is one way to use a field. $PROJECT, $CRAWL and $SITE stand for those of the project that the roles are in, and
// $KEPT for the ID of its stored site.
type use struct {
	field  string
	least  caller // the first who may
	query  string
	answer string // is in the answer of those who may, and of nobody else
}

const (
	settings  = `name:"Teashop" startUrl:"$SITE"`
	linksFile = `file:{name:"a.csv" text:"from,to\n$SITE/,$SITE/a"}`
)

var uses = []use{
	{"Query.__schema", stranger, `{__schema{queryType{name}}}`, "Query"},
	{"Query.__type", stranger, `{__type(name:"Crawl"){kind}}`, "OBJECT"},
	{"Query.checks", stranger, `{checks{check}}`, "orphan-page"},
	{"Query.viewer", stranger, `{viewer{name tokens{name}}}`, `"name":"$CALLER","tokens":[{"name":"test"}]`},
	{"Query.crawl", user, `{crawl(id:$CRAWL){startUrl}}`, "$SITE"},
	{"Query.crawl", user, `{crawl(id:" $CRAWL" model:TEXTBOOK){project{name}}}`, "Teashop"},
	{"Query.crawl", user, `{crawl{startUrl}}`, "$SITE"},
	{"Query.crawl", admin, `{crawl(id:$CRAWL){canRun}}`, "true"},
	{"Query.crawls", user, `{crawls{startUrl summary{orphanCount} project{crawls{startUrl}}}}`, "$SITE"},
	{"Query.projects", user, `{projects{name members{name} crawls{startUrl}}}`, "$SITE"},
	{"Query.sites", user, `{sites{id name crawls{startUrl site{name}}}}`, "$KEPT"},
	{"Crawl.diff", user, `{crawl{diff(old:$CRAWL){addedCount}}}`, "addedCount"},

	{"Mutation.changePassword", stranger, `mutation{changePassword(old:"" new:"short")}`, "a password needs"},
	{"Mutation.createToken", stranger, `mutation{createToken(name:"new"){secret}}`, "sitegraph_"},
	{"Mutation.revokeToken", stranger, `mutation{revokeToken(id:999)}`, "$CALLER has no token"},
	{"Mutation.createProject", stranger, `mutation{createProject(input:{name:"New" startUrl:"$OTHER"}){role}}`, "OWNER"},

	{"Mutation.updateProject", admin, `mutation{updateProject(id:$PROJECT input:{` + settings + ` keepCrawls:7}){keepCrawls}}`, ":7}"},
	{"Mutation.updateProject", owner, `mutation{updateProject(id:$PROJECT input:{` + settings + ` pageQuota:7}){pageQuota}}`, ":7}"},
	{"Mutation.deleteProject", owner, `mutation{deleteProject(id:$PROJECT)}`, `"deleteProject":"$PROJECT"`},
	{"Mutation.deleteSite", owner, `mutation{deleteSite(id:"$KEPT")}`, `"deleteSite":"$KEPT"`},
	{"Mutation.setMember", admin, `mutation{setMember(project:$PROJECT name:"guest" role:ADMIN){members{name}}}`, "guest"},
	{"Mutation.setMember", owner, `mutation{setMember(project:$PROJECT name:"admin" role:OWNER){name}}`, `"name":"Teashop"`},
	{"Mutation.setMember", owner, `mutation{setMember(project:$PROJECT name:"OWNER" role:USER){name}}`, "last owner"},
	{"Mutation.removeMember", user, `mutation{removeMember(project:$PROJECT name:"user")}`, `"removeMember":"$PROJECT"`},
	{"Mutation.removeMember", admin, `mutation{removeMember(project:$PROJECT name:"admin")}`, `"removeMember":"$PROJECT"`},
	{"Mutation.removeMember", owner, `mutation{removeMember(project:$PROJECT name:"owner")}`, "last owner"},

	{"Mutation.testWebhook", admin, `mutation{testWebhook(project:$PROJECT){id}}`, "has no webhook"},
	{"Mutation.setWebhook", admin, `mutation{setWebhook(project:$PROJECT url:"$OTHER" format:SLACK){webhook{format}}}`, "SLACK"},
	{"Mutation.removeWebhook", admin, `mutation{removeWebhook(project:$PROJECT){webhook{format}}}`, `"webhook":null`},

	{"Mutation.startCrawl", admin, `mutation{startCrawl(project:$PROJECT){project{id}}}`, `"id":"$PROJECT"`},
	{"Mutation.startCrawl", operator, `mutation{startCrawl(url:"$SITE"){startUrl}}`, "$SITE"},
	{"Mutation.importLinks", admin, `mutation{importLinks(project:$PROJECT ` + linksFile + `){crawl{project{id}}}}`, `"id":"$PROJECT"`},
	{"Mutation.importLinks", operator, `mutation{importLinks(` + linksFile + `){usedCount}}`, `"usedCount":1`},
	{"Mutation.importFiles", admin, `mutation{importFiles(crawl:$CRAWL files:{name:"a" text:"/new"}){newPageCount}}`, `"newPageCount":1`},
	{"Mutation.addSegment", admin, `mutation{addSegment(crawl:$CRAWL name:"Top" rule:"depth == 0"){pageCount}}`, `"pageCount":1`},
	{"Mutation.removeSegment", admin, `mutation{removeSegment(crawl:$CRAWL name:"None")}`, "no segment"},
	{"Mutation.pauseCrawl", admin, `mutation{pauseCrawl(id:$CRAWL){state}}`, "FINISHED"},
	{"Mutation.resumeCrawl", admin, `mutation{resumeCrawl(id:$CRAWL retry:true){startUrl}}`, "$SITE"},
	{"Mutation.stopCrawl", admin, `mutation{stopCrawl(id:$CRAWL){state}}`, "FINISHED"},
	{"Mutation.deleteCrawl", admin, `mutation{deleteCrawl(id:$CRAWL)}`, `"deleteCrawl":"$CRAWL"`},

	{"Mutation.setKeywords", admin, `mutation{setKeywords(crawl:$CRAWL keywords:{url:"/a" keyword:"sencha"}){keywords{nodes{keyword}}}}`, "sencha"},
	{"Mutation.removeKeywords", admin, `mutation{removeKeywords(crawl:$CRAWL keywords:{url:"/a" keyword:"x"}){id}}`, "sheet has no keyword"},

	{"Mutation.startImport", admin, `mutation{startImport(crawl:$CRAWL files:[]){state}}`, "send one at least"},
	{"Mutation.stopImport", admin, `mutation{stopImport(crawl:$CRAWL){state}}`, `{"data":{"stopImport"`},
	{"Mutation.saveCheck", admin, `mutation{saveCheck(crawl:$CRAWL settings:{check:"flash" ignore:"/x"}){checks{ignore}}}`, `["/x"]`},
	{"Mutation.saveIgnored", admin, `mutation{saveIgnored(crawl:$CRAWL patterns:"/old/*"){ignore}}`, `["/old/*"]`},
	{"Mutation.setLetterhead", admin, `mutation{setLetterhead(crawl:$CRAWL author:"Ann"){author}}`, `"author":"Ann"`},
	{"Mutation.handOverReport", admin, `mutation{handOverReport(crawl:$CRAWL){rule}}`, `"rule":null`},
	{"Mutation.removeHandover", admin, `mutation{removeHandover(crawl:$CRAWL id:"x")}`, "no handed-over report"},

	{"Mutation.addTasks", admin, `mutation{addTasks(crawl:$CRAWL tasks:{from:"/a" to:"/"}){tasks{from}}}`, "$SITE"},
	{"Mutation.rejectTasks", admin, `mutation{rejectTasks(crawl:$CRAWL tasks:{from:"/a" to:"/"}){tasks{status}}}`, "REJECTED"},
	{"Mutation.setTaskAnchor", admin, `mutation{setTaskAnchor(crawl:$CRAWL id:"x" anchor:"tea"){id}}`, "has no task"},
	{"Mutation.removeTasks", admin, `mutation{removeTasks(crawl:$CRAWL ids:"x")}`, "has no task"},

	{"Query.previewTasks", admin, `{previewTasks(crawl:$CRAWL destination:{kind:SOURCE}){diff}}`, "no source folder"},
	{"Mutation.applyTasks", admin, `mutation{applyTasks(crawl:$CRAWL destination:{kind:SOURCE}){diff}}`, "no source folder"},
	{"Mutation.undoTasks", admin, `mutation{undoTasks(crawl:$CRAWL destination:{kind:SOURCE}){diff}}`, "no source folder"},

	{"Subscription.crawlProgress", user, `subscription{crawlProgress(id:$CRAWL){pages{url}}}`, "$SITE"},
}

// stage is a team with the project that its roles are in, and an older one of the stranger's.
type stage struct {
	*team
	site, other    string
	project, crawl string
	kept           string
}

func newStage(t *testing.T) *stage {
	limits := onLoopback()
	limits.MaxCrawls = 100
	routes := testsite.Routes{"*": testsite.Page("/", "/a")}
	s := &stage{team: newTeam(t, limits), site: testsite.Serve(t, routes).URL, other: testsite.Serve(t, routes).URL}
	must(s.config.Accounts.Add(t.Context(), "guest", "", false))
	s.team.crawl(stranger, s.create(stranger, `createProject(input:{name:"Other" startUrl:%q}){id}`, s.other), "")
	s.renew()
	return s
}

// renew makes the project afresh, with the newest crawl.
func (s *stage) renew() {
	ctx := s.t.Context()
	s.project, s.crawl = s.addProject(s.site, ""), must(crawler.Crawl(ctx, s.db, s.site, crawler.Options{})).ID
	crawl := must(s.db.Library().Find(ctx, s.crawl))
	project := s.team.project(s.project)
	s.kept = string(project.Site)
	if err := (projects.Service{Accounts: s.config.Accounts, Crawls: s.db.Library().Store()}).Adopt(ctx, project, crawl); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) fill(text string, who caller) string {
	return strings.NewReplacer(
		"$PROJECT", s.project, "$CRAWL", s.crawl, "$SITE", s.site, "$OTHER", s.other, "$CALLER", who.String(),
		"$KEPT", s.kept,
	).Replace(text)
}

// state tells all that a refused request must leave as it is.
func (s *stage) state() string {
	store := s.db.Library().Store()
	crawl, err := s.db.Library().Find(s.t.Context(), s.crawl)
	return fmt.Sprint(len(must(store.Crawls(s.t.Context()))), crawl.Revision, err,
		string(must(json.Marshal(s.team.project(s.project)))))
}

func TestEveryFieldAsEveryCaller(t *testing.T) {
	s := newStage(t)
	for _, u := range uses {
		for _, who := range callers {
			before := s.state()
			t.Run(u.field+"/"+who.String(), func(t *testing.T) {
				defer func(outer testing.TB) { s.t = outer }(s.t)
				if s.t = t; who >= u.least {
					wantIn(t, s.post(who, 200, s.fill(u.query, who), nil), s.fill(u.answer, who))
				} else if s.wantRefusal(u, who); s.state() != before {
					t.Errorf("a refusal changed %s to %s", before, s.state())
				}
			})
			if s.state() != before || who >= u.least && u.field == "Mutation.resumeCrawl" {
				s.renew()
			}
		}
	}
}

func (s *stage) wantRefusal(u use, who caller) {
	if who == nobody {
		s.post(nobody, 401, s.fill(u.query, who), nil)
		return
	}
	answer := s.post(who, 200, s.fill(u.query, who), nil)
	wantNone(s.t, answer, s.fill(u.answer, who), "INTERNAL", "GRAPHQL_")
	namesOurs := strings.Contains(u.query, "$PROJECT") || strings.Contains(u.query, "$CRAWL") || strings.Contains(u.query, "$KEPT")
	if who == stranger && namesOurs { // it looks like one that doesn't exist
		query := strings.NewReplacer("$PROJECT", "9999", "$CRAWL", "9999", "$KEPT", "9999").Replace(u.query)
		unknown := s.post(who, 200, s.fill(query, who), nil)
		if messageOf(answer, s.project, s.crawl, s.kept) != messageOf(unknown, "9999") {
			s.t.Errorf("got %s, but for an unknown ID %s", answer, unknown)
		}
	} else if !strings.HasPrefix(u.query, "{") {
		wantIn(s.t, answer, "FORBIDDEN")
	}
	if who == stranger {
		wantNone(s.t, answer, s.site, "Teashop")
	}
}

// messageOf drops what rightly differs between two refusals: the IDs that they quote.
func messageOf(answer string, ids ...string) string {
	for _, id := range ids {
		answer = strings.ReplaceAll(answer, `\"`+id+`\"`, "ID")
	}
	return answer
}

// A field below the roots counts too if it takes an ID, since that may be of another project's crawl.
func TestEveryWayInHasAUse(t *testing.T) {
	type argument struct{ Type json.RawMessage }
	var answer struct {
		Data struct {
			Schema struct {
				Types []struct {
					Name        string
					InputFields []argument
					Fields      []struct {
						Name string
						Args []argument
					}
				}
			}
		}
	}
	const typed = `{type{name ofType{name ofType{name ofType{name}}}}}`
	text := newTeam(t, onLoopback()).ask(operator, `{schema:__schema{types{name inputFields%s fields{name args%[1]s}}}}`, typed)
	if err := json.Unmarshal([]byte(text), &answer); err != nil || len(answer.Data.Schema.Types) == 0 {
		t.Fatalf("%v: %.600s", err, text)
	}
	isID := func(a argument) bool { return strings.Contains(string(a.Type), `"ID"`) }
	for _, kind := range answer.Data.Schema.Types {
		if slices.ContainsFunc(kind.InputFields, isID) && !slices.ContainsFunc(uses, func(u use) bool { return u.field == kind.Name }) {
			t.Errorf("the input %s holds an ID, and is missing from uses", kind.Name)
		}
		isRoot := slices.Contains([]string{"Query", "Mutation", "Subscription"}, kind.Name)
		for _, field := range kind.Fields {
			tries := func(u use) bool { return u.field == kind.Name+"."+field.Name && strings.Contains(u.query, field.Name) }
			if (isRoot || slices.ContainsFunc(field.Args, isID)) && !slices.ContainsFunc(uses, tries) {
				t.Errorf("%s.%s is missing from uses", kind.Name, field.Name)
			}
		}
	}
}

func TestEveryDownloadAsEveryCaller(t *testing.T) {
	s := newStage(t)
	loose := must(crawler.Crawl(t.Context(), s.db, s.site, crawler.Options{})).ID // in no project
	for _, format := range export.Formats {
		line := fmt.Sprintf("GET /export/%s/site%s", s.crawl, format.Extension)
		for _, who := range callers {
			wantNone(t, s.send(who, []int{401, 404, 200}[min(who, user)], line, ""), s.other)
		}
		s.send(stranger, 404, strings.Replace(line, "GET", "HEAD", 1), "")
		s.send(owner, 404, fmt.Sprintf("GET /export/%s/site%s", loose, format.Extension), "")
	}
	s.send(operator, 200, "GET /export/"+loose+"/site.dot", "")
	s.send(stranger, 404, "GET /export/%20/site.dot", "")
}

func TestTheNewestCrawlIsTheCallersOwn(t *testing.T) {
	s := newStage(t)
	const query = `mutation{importFiles(files:{name:"a" text:"/new"}){crawl{startUrl}}}`
	before := s.state()
	wantIn(t, s.ask(stranger, query), s.other)
	wantIn(t, s.ask(stranger, `{crawl{startUrl}}`), s.other)
	wantIn(t, s.ask(user, query), "FORBIDDEN")
	if s.state() != before {
		t.Error("the import went into another project's crawl")
	}
}

func TestARoleIsCheckedAsTheRequestGoesOn(t *testing.T) {
	s := newStage(t)
	wantIn(t, s.ask(admin, `mutation{setMember(project:%s name:"admin" role:USER){id} deleteCrawl(id:%s)}`, s.project, s.crawl),
		"FORBIDDEN")
	s.renew()
	before := s.state()
	// Variables may spell an enum in any case.
	answer := s.post(admin, 200, `mutation($r:ProjectRole!){setMember(project:`+s.project+` name:"admin" role:$r){role}}`,
		map[string]any{"r": "owner"})
	if s.state() != before {
		t.Errorf("an admin has made an owner: %s", answer)
	}
}
