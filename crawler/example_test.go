package crawler_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"sitegraph/crawler"
	"sitegraph/graphdb"
	"sitegraph/graphql"
)

func ExampleCrawl() {
	ctx := context.Background()
	dir, _ := os.MkdirTemp("", "sitegraph")
	defer os.RemoveAll(dir)
	db, err := graphdb.Open(ctx, filepath.Join(dir, "crawls.db"))
	if err != nil {
		log.Panic(err)
	}
	defer db.Close()

	// A URL would do as well as a folder.
	result, err := crawler.Crawl(ctx, db, "../examples/shop", crawler.Options{Base: "https://shop.example/"})
	if err != nil {
		log.Panic(err)
	}
	query := `query($id: ID) { crawl(id: $id) { orphans { totalCount } } }`
	response, err := graphql.Execute(ctx, db, query, map[string]any{"id": result.ID})
	fmt.Println(string(response), err)
	// Output: {"data":{"crawl":{"orphans":{"totalCount":4}}}} <nil>
}
