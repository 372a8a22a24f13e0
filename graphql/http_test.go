package graphql_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"sitegraph/graphql"
	"sitegraph/graphql/internal/limits"
)

// send makes a request in process. Headers are written as "Name: value".
func send(handler http.Handler, method, target, body string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, "http://localhost"+target, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	for _, header := range headers {
		if name, value, found := strings.Cut(header, ": "); found {
			request.Header.Set(name, value)
		}
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, request)
	return recorder
}

func TestGraphQLOverHTTP(t *testing.T) {
	const (
		plain, modern = "application/json", "application/graphql-response+json"
		good          = `{"query": "{ crawls { id } }"}`
	)
	get := "/?" + url.Values{"query": {"query($id: ID!) { crawl(id: $id) { id } }"}, "variables": {`{"id": 1}`}}.Encode()
	handler := graphql.Handler(openDB(t))
	for _, c := range []struct {
		method, target, body, header string
		status                       int
		mediaType                    string
		hasData                      bool
	}{
		{"POST", "/", good, "", 200, plain, true},
		{"POST", "/", good, "Accept: */*", 200, plain, true},
		{"POST", "/", good, "Accept: " + modern + ", " + plain, 200, modern, true},
		{"POST", "/", good, "Accept: " + modern + ";q=0.5, " + plain, 200, plain, true},
		{"POST", "/", good, "Accept: text/html", 406, plain, false},
		{"POST", "/", good, "Content-Type: application/json; charset=UTF-8", 200, plain, true},
		{"POST", "/", good, "Content-Type: text/plain", 415, plain, false},
		{"POST", "/", good, "Content-Type: ", 415, plain, false},
		{"POST", "/", `{"query": "{ __typename }", "variables": null, "operationName": null}`, "", 200, plain, true},
		{"POST", "/", `{"query": "query A { no: x } query B { __typename }", "operationName": "B"}`, "", 200, plain, false},
		{"POST", "/", `{"query": "query A { crawl { id } } query B { __typename }", "operationName": "B"}`, "", 200, plain, true},
		{"POST", "/", `{"query": "{"}`, "", 200, plain, false},
		{"POST", "/", `{"query": "{"}`, "Accept: " + modern, 400, modern, false},
		{"POST", "/", `{"query": "{ colour }"}`, "Accept: " + modern, 400, modern, false},
		{"POST", "/", `{not json`, "", 400, plain, false},
		{"POST", "/", good + "x", "", 400, plain, false},
		{"POST", "/", `[` + good + `]`, "", 400, plain, false},
		{"POST", "/", `null`, "", 400, plain, false},
		{"POST", "/", `{"query": 1}`, "", 400, plain, false},
		{"POST", "/", `{"query": "{ __typename }", "variables": []}`, "", 400, plain, false},
		{"POST", "/", `{"query": "{ __typename }", "extensions": "x"}`, "", 400, plain, false},
		{"POST", "/", good + strings.Repeat(" ", limits.MaxBytes), "", 413, plain, false},
		{"GET", get, "", "", 200, plain, true},
		{"GET", "/", "", "", 400, plain, false},
		{"PUT", "/", good, "", 405, plain, false},
	} {
		got := send(handler, c.method, c.target, c.body, c.header)
		answer := decode[response](t, got.Body.Bytes())
		if got.Code != c.status || got.Header().Get("Content-Type") != c.mediaType+"; charset=utf-8" ||
			(answer.Data != nil) != c.hasData || (answer.Errors == nil) != c.hasData {
			t.Errorf("%s %.80s with %q: got %d, %s, %s", c.method, c.body, c.header, got.Code, got.Header(), got.Body)
		}
	}
}

func TestTheHandlerIsGuarded(t *testing.T) {
	got := send(graphql.Handler(openDB(t)), "POST", "/", `{"query": "{ __typename }"}`, "Origin: http://other.test")
	if got.Code != http.StatusForbidden {
		t.Errorf("got %d", got.Code)
	}
}
