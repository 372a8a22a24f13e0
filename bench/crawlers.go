package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// manual is a real site, from a Debian package.
type manual struct{ name, folder string }

var (
	jdkDocs      = manual{"JDK docs", "/usr/share/doc/openjdk-17-jre-headless/api"}
	pythonManual = manual{"Python manual", "/usr/share/doc/python3.11/html"}
)

func (b *bench) largeManual() manual {
	if b.scale < 1 {
		return pythonManual
	}
	return jdkDocs
}

const nginxConfig = `daemon off; master_process off; pid %s/pid; error_log stderr crit; events {}
http {
	include /etc/nginx/mime.types; access_log off; sendfile on; keepalive_requests 100000;
	server { listen %s; root %s; location = /.status { stub_status; } }
}`

// nginx serves a manual on loopback.
func (b *bench) nginx(m manual) (url string, stop func()) {
	folder, address := b.folder(), freeAddress()
	config := filepath.Join(folder, "nginx.conf")
	check(os.WriteFile(config, fmt.Appendf(nil, nginxConfig, folder, address, m.folder), 0o644))
	return "http://" + address + "/", b.serve(b.command("/usr/sbin/nginx", "-e", "stderr", "-c", config), address)
}

// crawled is the result of one crawler.
type crawled struct {
	cost
	pages int // of HTML
}

func (b *bench) ownCrawl(url string) crawled {
	s := storeIn(b.folder())
	return crawled{b.wholeJob(s, url, "--no-sitemaps", "--ignore-robots"), b.livePages(s)}
}

func (b *bench) compare(m manual, name string, ours, peer crawled, times float64) {
	work := fmt.Sprintf("whole job on the %s (%s pages), against %s", m.name, count(ours.pages), name)
	b.report.faster(work, ours.Seconds, peer.Seconds, times)
}

// againstSpider takes the pair of runs with the median ratio. The two take turns, so that both meet the same machine.
// It uses the JDK docs at any scale: spider keeps to a host but not to a port, and the other manuals link to other
// ports of this one.
func againstSpider(b *bench) {
	type pair struct{ ours, peer crawled }
	url, stop := b.nginx(jdkDocs)
	defer stop()
	pairs, peak := make([]pair, 5), 0
	for i := range pairs {
		ours := b.ownCrawl(url)
		pairs[i] = pair{ours, b.wholeSpider(url, ours.pages)}
		peak = max(peak, pairs[i].ours.MiB)
	}
	p := median(pairs, func(p pair) float64 { return p.peer.Seconds / p.ours.Seconds })
	b.compare(jdkDocs, fmt.Sprintf("spider (%s MiB)", count(p.peer.MiB)), p.ours, p.peer, 1.3)
	b.report.peak("whole job on the "+jdkDocs.name, peak, 150)
}

func againstWget(b *bench) {
	m := b.largeManual()
	url, stop := b.nginx(m)
	defer stop()
	runs := []crawled{b.ownCrawl(url), b.ownCrawl(url), b.ownCrawl(url)}
	ours, peer := median(runs, func(run crawled) float64 { return run.Seconds }), b.wget(url)
	// Crawlers differ on a few pages, such as whether / and /index.html are one.
	require(math.Abs(float64(ours.pages-peer.pages)) <= 0.01*float64(ours.pages),
		"sitegraph read %d pages, and wget %d", ours.pages, peer.pages)
	b.compare(m, "`wget -r`", ours, peer, 9)
}

func median[T any](runs []T, by func(T) float64) T {
	slices.SortFunc(runs, func(a, b T) int { return cmp.Compare(by(a), by(b)) })
	return runs[len(runs)/2]
}

// wget requests only URLs that start with the server's, follows no redirect and uses no proxy, since the manuals link
// to real hosts and to other ports of this one.
func (b *bench) wget(url string) (result crawled) {
	const someNotFound = 8
	folder := b.folder()
	result.cost = b.measure(b.command("wget", "--no-config", "-qr", "-l", "inf", "-e", "robots=off", "--follow-tags=a",
		"--accept-regex", "^"+regexp.QuoteMeta(url), "--max-redirect=0", "--no-proxy", "-P", folder, url), someNotFound)
	check(filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".html" {
			result.pages++
		}
		return err
	}))
	return result
}

// wholeSpider returns the first run that requests about that many pages. On a busy machine spider may stop halfway,
// with an exit status of 0.
func (b *bench) wholeSpider(url string, pages int) (run crawled) {
	const tries = 5
	for range tries {
		if run = b.spider(url); math.Abs(float64(run.pages-pages)) <= 0.05*float64(pages) {
			return run
		}
	}
	panic(fmt.Errorf("sitegraph read %d pages, and spider made %d requests in the last of %d tries", pages, run.pages, tries))
}

// spider gets an empty environment and home, so that it finds neither a proxy nor a key for its makers' service.
// Without --output-links it would not wait for its crawl.
func (b *bench) spider(url string) crawled {
	cmd := b.command(must(exec.LookPath("spider")), "--url", url, "--http", "crawl", "--output-links")
	cmd.Env = []string{"HOME=" + b.folder()}
	before := requestsServed(url)
	took := b.measure(cmd)
	return crawled{took, requestsServed(url) - before - 1}
}

// requestsServed asks nginx how many requests it has had, this one included.
func requestsServed(url string) int {
	response, err := http.Get(url + ".status")
	check(err)
	defer response.Body.Close()
	counters := strings.Split(string(must(io.ReadAll(response.Body))), "\n")[2] // accepts, handled, requests
	return must(strconv.Atoi(strings.Fields(counters)[2]))
}

func slowServer(b *bench) {
	const delay = 100 * time.Millisecond
	site := shop{max(b.pages(5000), 600)}
	server := site.serve(delay)
	defer server.Close()
	for _, target := range []struct{ concurrency, percent int }{{30, 90}, {100, 92}} {
		s := storeIn(b.folder())
		took := b.measure(b.sitegraph(s, "crawl", server.URL, "--concurrency", strconv.Itoa(target.concurrency)))
		live := b.livePages(s)
		require(live == site.pages, "the crawl has %d pages of %d", live, site.pages)
		rate, most := float64(live)/took.Seconds, float64(target.concurrency)/delay.Seconds()
		b.report.judge(
			fmt.Sprintf("%s pages from a server that answers in 100 ms, at `--concurrency %d`", count(live), target.concurrency),
			fmt.Sprintf("%.1f%% of the limit (%.0f of %.0f a second)", 100*rate/most, rate, most),
			fmt.Sprintf("at least %d%%", target.percent), 100*rate/most >= float64(target.percent))
	}
}
