package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// neoServer is a new, empty Neo4j with a heap of 2 GiB.
type neoServer struct {
	*bench
	store
	driver neo4j.DriverWithContext
}

func (b *bench) withNeo4j(work func(neoServer)) {
	home, address := b.folder(), freeAddress()
	script := func(verb string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(b.source, "../scripts/neo4j"), verb) // It must stop after Ctrl-C too.
		cmd.Env = append(os.Environ(), "SITEGRAPH_NEO4J_HOME="+home, "SITEGRAPH_NEO4J_HEAP=2g",
			"SITEGRAPH_NEO4J_PORT="+strings.TrimPrefix(address, "127.0.0.1:"))
		cmd.Stderr = os.Stderr
		return cmd
	}
	defer func() { check(script("stop").Run()) }()
	check(script("start").Run())
	password := strings.TrimSpace(string(must(os.ReadFile(filepath.Join(home, "password")))))
	for name, value := range map[string]string{"USERNAME": "neo4j", "PASSWORD": password, "DATABASE": "neo4j"} {
		check(os.Setenv("NEO4J_"+name, value))
	}
	url := "bolt://" + address
	driver := must(neo4j.NewDriverWithContext(url, neo4j.BasicAuth("neo4j", password, "")))
	defer driver.Close(b.ctx)
	server := neoServer{b, store{url, b.folder()}, driver}
	// A new server's first query loads the planner, which on a busy machine takes longer than sitegraph waits.
	require(server.links() == 0, "the new server is not empty")
	work(server)
}

type object = map[string]any

func (n neoServer) cypher(text string, with object) *neo4j.EagerResult {
	return must(neo4j.ExecuteQuery(n.ctx, n.driver, text, with, neo4j.EagerResultTransformer,
		neo4j.ExecuteQueryWithDatabase("neo4j")))
}

// column returns the first value of each row.
func (n neoServer) column(text string, with object) (values []any) {
	for _, record := range n.cypher(text, with).Records {
		values = append(values, record.Values[0])
	}
	return values
}

func (n neoServer) links() int {
	return int(n.column(`MATCH ()-[l:LINKS_TO]->() RETURN count(l)`, nil)[0].(int64))
}

func (n neoServer) load(s store) float64 {
	return n.measure(n.sitegraph(n.asCrawled(s), "copy", "--to", n.db)).Seconds
}

func neo4jLoad(b *bench) {
	crawl := func(m manual) store {
		url, stop := b.nginx(m)
		defer stop()
		s := storeIn(b.folder())
		check(os.Mkdir(s.cache, 0o755))
		b.wholeJob(s, url)
		return s
	}
	m := b.largeManual()
	first, small, second := crawl(m), crawl(pythonManual), crawl(m)
	b.withNeo4j(func(n neoServer) {
		cold, links := n.load(first), n.links()
		n.load(small)
		n.loadBare(2) // Java compiles what runs often, so the bare batches are warmed up too.
		before := n.links()
		warm := n.load(second)
		bare := n.loadBare(3)
		require(links > 0 && n.links() == before+2*links, "the loads did not each create %d links", links)
		work := fmt.Sprintf("loading the %s (%s links) into a new Neo4j", m.name, count(links))
		b.report.within(work+", against a warm one", cold, warm, 2)
		b.report.within("the warm load, against bare batches", warm, bare, 1.5)
	})
}

// bareSteps read back what sitegraph stored of a crawl, and create it again under the negative of its ID.
var bareSteps = []struct{ read, write string }{
	{
		`MATCH (p:Sitegraph:Page {crawl: $crawl}) RETURN p {.*, crawl: -$crawl}`,
		`UNWIND $rows AS row CREATE (p:Sitegraph:Page) SET p = row`,
	},
	{
		`MATCH (r:Sitegraph:Record {inCrawl: $crawl}) RETURN r {.*, inCrawl: -$crawl}`,
		`UNWIND $rows AS row CREATE (r:Sitegraph:Record) SET r = row`,
	},
	{
		`MATCH (from:Sitegraph:Page {crawl: $crawl})-[l:LINKS_TO]->(to)
		RETURN [from.number, to.number, properties(l)] ORDER BY from.number, l.order`,
		`UNWIND $rows AS row
		MATCH (from:Sitegraph {crawl: -$crawl, number: row[0]}), (to:Sitegraph {crawl: -$crawl, number: row[1]})
		CREATE (from)-[l:LINKS_TO]->(to) SET l = row[2]`,
	},
}

// loadBare returns the seconds that plain batches take to write the rows of a crawl, from memory.
func (n neoServer) loadBare(crawl int) (total float64) {
	for _, step := range bareSteps {
		rows := n.column(step.read, object{"crawl": crawl})
		require(len(rows) > 0, "no rows for %s", step.read)
		for batch := range slices.Chunk(rows, 10_000) {
			total += seconds(func() { n.cypher(step.write, object{"crawl": crawl, "rows": batch}) })
		}
	}
	return total
}

func neo4jHeap(b *bench) {
	s := b.storedShop(b.pages(100_000))
	b.withNeo4j(func(n neoServer) {
		loading, links := n.load(s.store), n.links()
		pages := func() int64 { return n.column(`MATCH (p:Page) RETURN count(p)`, nil)[0].(int64) }
		require(pages() == int64(s.pages) && links > 0, "Neo4j has %d pages of %d", pages(), s.pages)
		deleting := b.measure(b.sitegraph(n.store, "delete", "1")).Seconds
		b.report.judge(fmt.Sprintf("%s pages and %s links in Neo4j, with a 2 GiB heap", count(s.pages), count(links)),
			fmt.Sprintf("loaded in %s, deleted in %s", duration(loading), duration(deleting)),
			"both finish", pages() == 0 && n.links() == 0)
	})
}
