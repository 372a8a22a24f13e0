package graphdb_test

import (
	"context"
	"fmt"
	"log"

	"sitegraph/graphdb"
)

func ExampleOpen() {
	ctx := context.Background()

	// A URL such as bolt://localhost:7687 would open a Neo4j server instead.
	db, err := graphdb.Open(ctx, "crawls.db")
	if err != nil {
		log.Fatal(err)
	}
	defer db.Close()

	// A file that holds anything else is refused, and left as it is.
	_, err = graphdb.Open(ctx, "example_test.go")
	fmt.Println(err)
	// Output: database example_test.go: it is not a sitegraph database; choose another file
}
