package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// scale always crawls afresh, and leaves its crawls to the rows after it.
func scale(b *bench) {
	fresh := func(pages int) storedShop {
		check(os.RemoveAll(b.shopFolder(pages)))
		return b.storedShop(pages)
	}
	medium, large := fresh(b.pages(100_000)), fresh(b.pages(1_000_000))
	work := fmt.Sprintf("whole job on %s pages", count(large.pages))
	b.report.within(work+", against "+count(medium.pages), large.job.Seconds, medium.job.Seconds, 12)
	b.report.peak(work, large.job.MiB, 800)
}

func questions(b *bench) {
	large := b.storedShop(b.pages(1_000_000))
	for _, question := range []string{"deep --min-depth 3", "page PAGE", "path PAGE", "links --to PAGE"} {
		out, took := b.output(b.sitegraph(b.asCrawled(large.store), large.arguments(question)...))
		require(bytes.Contains(out, []byte("/product-")), "%s names no page", question)
		b.report.share(fmt.Sprintf("`%s` on %s pages", question, count(large.pages)), took, large.job, 0.2)
	}
}

// slowQuestions returns the questions that need an index. Each round asks about another page and another word.
func (s shop) slowQuestions(round int) []string {
	return []string{
		"suggest " + s.path(s.pages-1-round), "plan --max-depth 4", "issues", "duplicates", "clusters",
		"search " + words[1] + " " + words[500+round],
	}
}

func answers(b *bench) {
	large := b.storedShop(b.pages(1_000_000))
	own := b.asCrawled(large.store)
	var first cost
	for _, question := range large.slowQuestions(0) {
		args := strings.Fields(question)
		took := b.measure(b.sitegraph(own, args...))
		b.report.add("`"+args[0]+"` the first time", fmt.Sprintf("%s, %s MiB", duration(took.Seconds), count(took.MiB)), "", "")
		first.Seconds, first.MiB = first.Seconds+took.Seconds, max(first.MiB, took.MiB)
	}
	work := fmt.Sprintf("the first run of six slow questions on %s pages", count(large.pages))
	b.report.within(work+", against the crawl", first.Seconds, large.job.Seconds, 1)
	b.report.peak(work, first.MiB, 1536)
	for _, question := range large.slowQuestions(1) {
		args := strings.Fields(question)
		b.report.share("`"+args[0]+"` again", b.measure(b.sitegraph(own, args...)), large.job, 3)
	}
}

// arguments splits a command line, and puts in a page of the shop.
func (s shop) arguments(line string) []string {
	return strings.Fields(strings.ReplaceAll(line, "PAGE", s.lastPath()))
}

// heavyCommands run in a folder with heavyFiles.
var heavyCommands = []string{
	"suggest PAGE", "plan --max-depth 4", "whatif changes.csv", "issues", "search " + words[1] + " " + words[500],
	"diff 1 2", "export site.gexf", "export site.graphml", "export site.dot", "query @map.graphql",
}

var heavyFiles = map[string]string{
	"changes.csv": "action,from,to\nremove,*,/aisle-0/product-1\nadd,/,/aisle-0/product-99\n",
	"map.graphql": "{ crawl { map { nodes { url label pageCount x y radius color } edges } } }",
}

// heavy wants a word on the terminal every so often, as the sign of progress.
func heavy(b *bench) {
	const mostTimes, mostMiB, mostSilence = 15, 3072, 5
	medium, large := b.storedShop(b.pages(100_000)), b.storedShop(b.pages(1_000_000))
	for _, line := range heavyCommands {
		if !strings.HasPrefix(line, b.only) {
			continue
		}
		work := fmt.Sprintf("`%s` on %s pages, against %s", line, count(large.pages), count(medium.pages))
		b.try(work, func() {
			base, took := b.heavyCommand(medium, line), b.heavyCommand(large, line)
			times := took.Seconds / base.Seconds
			b.report.judge(work,
				fmt.Sprintf("%.1f times as long (%s against %s), %s MiB, silent for %.0f s",
					times, duration(took.Seconds), duration(base.Seconds), count(took.MiB), took.Silence),
				fmt.Sprintf("at most %d times, %s MiB, %d s", mostTimes, count(mostMiB), mostSilence),
				times <= mostTimes && took.MiB <= mostMiB && took.Silence <= mostSilence)
		})
	}
}

func (b *bench) heavyCommand(s storedShop, line string) cost {
	if strings.HasPrefix(line, "diff") {
		s.store = b.twice(s)
	}
	folder, own := b.folder(), b.asCrawled(s.store)
	defer os.RemoveAll(folder) // Exports and indexes take gigabytes.
	defer os.RemoveAll(own.cache)
	for name, text := range heavyFiles {
		check(os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	cmd := b.sitegraph(own, s.arguments(line)...)
	cmd.Dir = folder
	return b.measure(cmd)
}

// twice returns a store with the shop's crawl and a copy of it, which takes less time than a second crawl.
func (b *bench) twice(s storedShop) store {
	both := store{s.db + "-twice", s.cache + "-twice"}
	if _, err := os.Stat(both.db); err != nil {
		draft := b.asCrawled(store{filepath.Join(b.folder(), "draft.db"), s.cache})
		check(b.command("cp", s.db, draft.db).Run())
		b.measure(b.sitegraph(store{s.db, draft.cache}, "copy", "--to", draft.db))
		check(os.Rename(draft.cache, both.cache))
		check(os.Rename(draft.db, both.db))
	}
	return both
}
