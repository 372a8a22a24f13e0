package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gocolly/colly/v2"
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
	server { listen %s; root %s; }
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

// ownCrawl returns the median of three runs, with the greatest peak.
func (b *bench) ownCrawl(url string) crawled {
	var runs []crawled
	for range 3 {
		s := storeIn(b.folder())
		runs = append(runs, crawled{b.wholeJob(s, url, "--no-sitemaps", "--ignore-robots"), b.livePages(s)})
	}
	slices.SortFunc(runs, func(a, b crawled) int { return cmp.Compare(a.Seconds, b.Seconds) })
	runs[1].MiB = max(runs[0].MiB, runs[1].MiB, runs[2].MiB)
	return runs[1]
}

// compare allows for a few pages, since crawlers differ on whether / and /index.html are one.
func (b *bench) compare(m manual, name string, ours, peer crawled, times float64) {
	require(math.Abs(float64(ours.pages-peer.pages)) <= 0.01*float64(ours.pages),
		"sitegraph read %d pages, and %s %d", ours.pages, name, peer.pages)
	work := fmt.Sprintf("whole job on the %s (%s pages), against %s", m.name, count(ours.pages), name)
	b.report.faster(work, ours.Seconds, peer.Seconds, times)
}

func realSite(b *bench) {
	m := b.largeManual()
	url, stop := b.nginx(m)
	defer stop()
	ours := b.ownCrawl(url)
	b.compare(m, "`wget -r`", ours, b.wget(url), 5)
	b.compare(m, "Colly", ours, b.colly(url), 8)
	b.report.peak("whole job on the "+m.name, ours.MiB, 400)
}

func againstScrapy(b *bench) {
	url, stop := b.nginx(pythonManual)
	defer stop()
	ours := b.ownCrawl(url)
	out, took := b.output(b.command(python, filepath.Join(b.source, "spider.py"), url))
	b.compare(pythonManual, "Scrapy", ours, crawled{took, must(strconv.Atoi(strings.TrimSpace(string(out))))}, 25)
}

// The manuals link to real hosts and to other ports of this one. So every peer requests only URLs that start with the
// server's, follows no redirect, and uses no proxy.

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

func (b *bench) colly(url string) crawled {
	const parallelism = 8
	c := colly.NewCollector(colly.Async(), colly.MaxBodySize(0), colly.StdlibContext(b.ctx))
	c.WithTransport(&http.Transport{MaxIdleConnsPerHost: parallelism})
	c.SetRedirectHandler(func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse })
	c.DisableCookies()
	check(c.Limit(&colly.LimitRule{DomainGlob: "*", Parallelism: parallelism}))
	var pages atomic.Int64
	c.OnHTML("html", func(page *colly.HTMLElement) {
		pages.Add(1)
		seen := map[string]bool{"": true} // spares Colly the repeats within a page
		for _, href := range page.ChildAttrs("a[href]", "href") {
			if href, _, _ = strings.Cut(href, "#"); !seen[href] {
				seen[href] = true
				if target := page.Request.AbsoluteURL(href); strings.HasPrefix(target, url) {
					_ = c.Visit(target) // It refuses those that it has seen.
				}
			}
		}
	})
	took := seconds(func() {
		check(c.Visit(url))
		c.Wait()
	})
	return crawled{cost{Seconds: took}, int(pages.Load())}
}

func slowServer(b *bench) {
	const delay, concurrency = 100 * time.Millisecond, 30
	site, s := shop{max(b.pages(6000), 600)}, storeIn(b.folder())
	server := site.serve(delay)
	defer server.Close()
	took := b.measure(b.sitegraph(s, "crawl", server.URL, "--concurrency", strconv.Itoa(concurrency)))
	live := b.livePages(s)
	require(live == site.pages, "the crawl has %d pages of %d", live, site.pages)
	rate, most := float64(live)/took.Seconds, concurrency/delay.Seconds()
	b.report.judge(fmt.Sprintf("%s pages from a server that answers in 100 ms", count(live)),
		fmt.Sprintf("%.0f%% of what `--concurrency` allows (%.0f of %.0f a second)", 100*rate/most, rate, most),
		"at least 90%", rate >= 0.9*most)
}
