package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"time"
)

const (
	menuPages  = 8
	branching  = 12   // pages form a tree
	aislePages = 2000 // in one folder
	lostEvery  = 500  // one page in so many is an orphan
	vocabulary = 20_000
)

// shop is a made-up site of any size. A page has 200 words and about 29 links, the same on every run.
type shop struct{ pages int }

func (shop) path(page int) string {
	if page == 0 {
		return "/"
	}
	return "/aisle-" + strconv.Itoa(page/aislePages) + "/product-" + strconv.Itoa(page)
}

// lost pages are only in the sitemap.
func (shop) lost(page int) bool { return page%lostEvery == lostEvery/10 }

// lastPath is that of a page far from the start.
func (s shop) lastPath() string { return s.path(s.pages - 1) }

// links returns where a page's menu, text and sidebar lead.
func (s shop) links(page int) (menu, text, sidebar []int) {
	random := rand.New(rand.NewPCG(uint64(page), 0))
	add := func(list *[]int, targets ...int) {
		for _, to := range targets {
			if to >= 0 && to < s.pages && !s.lost(to) {
				*list = append(*list, to)
			}
		}
	}
	for to := range menuPages {
		add(&menu, to)
	}
	aisle := page - page%aislePages
	for range 10 {
		add(&text, aisle+random.IntN(min(aislePages, s.pages-aisle)))
	}
	for child := range branching {
		add(&text, page*branching+child+1)
	}
	add(&sidebar, (page-1)/branching, page-2, page-1, page+1, page+2)
	for range 5 {
		add(&sidebar, favourite(random, s.pages))
	}
	return menu, text, sidebar
}

// favourite draws a number below n. Half of the draws fall in the lowest eighth.
func favourite(random *rand.Rand, n int) int { return int(float64(n) * math.Pow(random.Float64(), 3)) }

// words spell their own numbers, with a syllable for a digit.
var words = func() (all [vocabulary]string) {
	const consonants, vowels = "cfghjlmnrstw", "aeiou"
	for i := range all {
		for n := i + 60; n > 0; n /= 60 {
			all[i] += string([]byte{consonants[n%12], vowels[n%60/12]})
		}
	}
	return all
}()

func (s shop) html(page int) []byte {
	random := rand.New(rand.NewPCG(uint64(page), 1))
	out := make([]byte, 0, 4096)
	write := func(parts ...string) {
		for _, part := range parts {
			out = append(out, part...)
		}
	}
	link := func(targets []int) {
		for _, to := range targets {
			write(`<a href="`, s.path(to), `">`, words[to%vocabulary], "</a>\n")
		}
	}
	menu, text, sidebar := s.links(page)
	name := words[page%vocabulary] + " " + strconv.Itoa(page)
	write(`<!doctype html><html lang="en"><title>`, name, "</title><nav>")
	link(menu)
	write("</nav><main><h1>", name, "</h1>")
	for paragraph := range 10 {
		write("<p>")
		for range 20 {
			write(words[favourite(random, vocabulary)], " ")
		}
		link(text[len(text)*paragraph/10 : len(text)*(paragraph+1)/10])
	}
	write("</main><aside>")
	link(sidebar)
	write("</aside></html>")
	return out
}

// serve serves the shop on loopback, and waits that long before each answer.
func (s shop) serve(delay time.Duration) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(delay)
		page, _ := strconv.Atoi(r.URL.Path[strings.LastIndexByte(r.URL.Path, '-')+1:])
		switch {
		case r.URL.Path == "/sitemap.xml":
			s.writeSitemap(w, r.Host)
		case page < s.pages && r.URL.Path == s.path(page):
			body := s.html(page)
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.Header().Set("Content-Length", strconv.Itoa(len(body)))
			_, _ = w.Write(body)
		default:
			http.NotFound(w, r)
		}
	}))
}

func (s shop) writeSitemap(w http.ResponseWriter, host string) {
	fmt.Fprintln(w, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`)
	for page := range s.pages {
		if s.lost(page) {
			fmt.Fprintf(w, "<url><loc>http://%s%s</loc></url>\n", host, s.path(page))
		}
	}
	fmt.Fprintln(w, "</urlset>")
}
