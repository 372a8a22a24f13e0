package server

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"sitegraph/crawler"
	"sitegraph/internal/testkit/testsite"
)

func TestAReviewGetsParagraphsAndCanSkipSuggestions(t *testing.T) {
	page := func(title, body string) string {
		return fmt.Sprintf("<!doctype html><html lang=en><title>%s</title><main><h1>%[1]s</h1>%s</main>", title, body)
	}
	url := testsite.Serve(t, testsite.Routes{
		"/":        page("Start", `<ul><li><a href=/a>One</a><li><a href=/b>Two</a><li><a href=/kettles>Three</a></ul>`),
		"/kettles": page("Iron kettles", `<p>By Ann<p>They are heavy, they boil water slowly, and they keep their heat all morning.`),
		"/a":       page("Soup", `<h2>Tools</h2><p>We boil it in iron kettles, <em>never</em> over <code>90</code> degrees, as <a href=/b>she</a> says.`),
		"/b":       page("Stoves", "<p>"+strings.Repeat("Wood burns well. ", 100)+"A stove takes two iron kettles at a time."),
	}).URL
	db, root := start(t)
	must(crawler.Crawl(t.Context(), db, url, crawler.Options{}))
	ask := func(fields string) string {
		body := must(json.Marshal(map[string]any{"query": "{crawl{" + fields + "}}"}))
		return newBrowser(t, root).want(200, "POST /graphql", string(body), "Content-Type", "application/json").body
	}

	wantIn(t, ask(`suggestions(limit:1){foundCount rows{totalCount}}`), `"foundCount":2`, `"totalCount":1`)
	wantIn(t, ask(`suggestions(skip:{from:"/a" to:"/kettles"}){foundCount rows{nodes{from{title}}}}`), `"foundCount":1`, `[{"from":{"title":"Stoves"}}]`)
	wantIn(t, ask(`page(url:"/a"){paragraph(holding:"iron kettles"){heading runs{text kind}}}`), `"heading":"Tools"`,
		`{"text":"We boil it in iron kettles,","kind":"PLAIN"},{"text":" never","kind":"PLAIN"}`,
		`{"text":"90","kind":"BARRED"}`, `{"text":"she","kind":"LINK"}`)
	wantIn(t, ask(`page(url:"/b"){paragraph(holding:"iron kettles"){runs{text}}}`), `"runs":[{"text":"…"}`, `at a time."}]`)
	wantIn(t, ask(`page(url:"/kettles"){paragraph{runs{text}}}`), `[{"text":"They are heavy`)
	wantIn(t, ask(`page(url:"/kettles"){paragraph(holding:"copper"){heading}}`), `"paragraph":null`)
	wantIn(t, ask(`publishing{takesAccess passwordsUrl due}`), `{"takesAccess":true,"passwordsUrl":null,"due":[]}`)
}

func TestAServerWithAccountsTakesNoLoginFromARequest(t *testing.T) {
	url, _, _ := teaSite(t)
	m := newTeam(t, onLoopback())
	m.crawl(admin, m.addProject(url, ""), "")
	for _, who := range []caller{admin, operator} {
		wantIn(t, m.ask(who, `{crawl{publishing{takesAccess destinations}}}`), `{"takesAccess":false,"destinations":[]}`)
		wantIn(t, m.ask(who, `mutation{applyTasks(destination:{kind:WORDPRESS user:"ann" password:"x"}){diff}}`), "only an operator names")
	}
	wantIn(t, m.ask(admin, `{previewTasks(destination:{kind:WORDPRESS user:"ann"}){diff}}`), "give both")
}
