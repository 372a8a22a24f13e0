package graphql_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"

	"sitegraph/graphdb"
	"sitegraph/graphql"
)

func ExampleHandler() {
	db, err := graphdb.Open(context.Background(), filepath.Join(os.TempDir(), "no-crawls-yet.db"))
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()
	server := httptest.NewServer(graphql.Handler(db))
	defer server.Close()

	answer, err := http.Post(server.URL, "application/json", strings.NewReader(`{"query": "{ crawls { id } }"}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	defer answer.Body.Close()
	_, _ = io.Copy(os.Stdout, answer.Body)
	// Output: {"data":{"crawls":[]}}
}
