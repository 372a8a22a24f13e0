// Bench measures sitegraph beside its peers, and prints each figure with its target. Start it with bench/run.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
)

type row struct {
	name, about string
	run         func(*bench)
}

var rows = []row{
	{"spider", "the whole job on the JDK docs, against spider", againstSpider},
	{"real", "the same, against wget", againstWget},
	{"slow", "a server that answers in 100 ms", slowServer},
	{"kernels", "PageRank and sums, against SciPy and gonum", kernels},
	{"scale", "the whole job on 100,000 and a million pages", scale},
	{"questions", "deep, page, path and links --to on a million pages", questions},
	{"answers", "six slow questions on a million pages, the first time and again", answers},
	{"graphql", "the p99 of 16 clients on 10,000 and a million pages", graphQL},
	{"heavy", "suggest, plan, exports and the like on 100,000 and a million pages", heavy},
	{"links", "how many of authors' hidden links suggest finds again, on five manuals", hiddenLinks},
	{"neo4j", "loading the JDK docs into a new server and a warm one, and against bare batches", neo4jLoad},
	{"neo4j-heap", "loading and deleting 100,000 pages in a 2 GiB heap", neo4jHeap},
}

// bench is one run of the benchmarks.
type bench struct {
	ctx    context.Context // its end stops the processes that a row started
	binary string          // sitegraph
	source string          // the folder of this file
	temp   string          // removed after each row
	keep   string          // holds the stored crawls that rows share
	only   string          // how the heavy commands that are to run begin
	scale  float64
	report report
}

func main() {
	log.SetFlags(log.Ltime)
	b := &bench{binary: os.Getenv("SITEGRAPH"), source: os.Getenv("BENCH_SOURCE")}
	flag.Float64Var(&b.scale, "scale", 1,
		"multiply the made-up sites' sizes by this `factor`; below 1, the Python manual stands in for the JDK docs, except against spider")
	flag.StringVar(&b.keep, "keep", "", "keep the made-up sites' crawls in this `folder`, and use those that are there")
	flag.StringVar(&b.only, "only", "", "of the heavy commands and the manuals, run those that begin with this `text`")
	flag.Usage = usage
	flag.Parse()
	if b.binary == "" || b.source == "" || b.scale < 0.01 {
		log.Fatal("start this with bench/run, and with a -scale of at least 0.01")
	}
	b.binary = must(filepath.Abs(must(exec.LookPath(b.binary))))
	if !b.runAll(chosenRows(flag.Args())) {
		os.Exit(1)
	}
}

func usage() {
	fmt.Fprint(os.Stderr, "usage: bench/run [-scale FACTOR] [-keep FOLDER] [-only TEXT] [ROW...]\n\n")
	for _, r := range rows {
		fmt.Fprintf(os.Stderr, "  %-11s %s\n", r.name, r.about)
	}
	fmt.Fprintln(os.Stderr)
	flag.PrintDefaults()
}

func chosenRows(names []string) (chosen []row) {
	if len(names) == 0 {
		return rows
	}
	for _, name := range names {
		i := slices.IndexFunc(rows, func(r row) bool { return r.name == name })
		if i < 0 {
			log.Printf("there is no row %q; flags go before the rows", name)
			usage()
			os.Exit(2)
		}
		chosen = append(chosen, rows[i])
	}
	return chosen
}

// runAll reports whether every row could be measured. A missed target is a result, not a failure.
func (b *bench) runAll(chosen []row) bool {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if b.keep == "" {
		b.keep = must(os.MkdirTemp("", "sitegraph-bench"))
		defer os.RemoveAll(b.keep)
	}
	b.keep = must(filepath.Abs(b.keep))
	check(os.MkdirAll(b.keep, 0o755))
	for _, r := range chosen {
		if ctx.Err() == nil {
			b.runRow(ctx, r)
		}
	}
	b.report.print(b.scale)
	return !b.report.failed
}

func (b *bench) runRow(ctx context.Context, r row) {
	log.Printf("%s: %s", r.name, r.about)
	b.temp = must(os.MkdirTemp(b.keep, "temp"))
	defer os.RemoveAll(b.temp)
	var cancel func()
	b.ctx, cancel = context.WithCancel(ctx)
	defer cancel()
	b.try(r.name, func() { r.run(b) })
}

// try reports a failure of work in the table, so that a long run goes on.
func (b *bench) try(name string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			b.report.fail(name, cause)
		}
	}()
	work()
}

// pages scales the size of a made-up site.
func (b *bench) pages(full int) int { return int(float64(full) * b.scale) }

// folder returns a new, empty folder that lasts until the row ends.
func (b *bench) folder() string { return must(os.MkdirTemp(b.temp, "")) }

// check ends the row if err is set.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// require ends the row unless both sides did the work that is being timed.
func require(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Errorf(format, args...))
	}
}
