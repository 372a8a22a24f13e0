package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const clients = 16

// query is a question about a crawl, in which PAGE and DEPTH are drawn anew each time.
type query struct{ name, text string }

var queries = []query{
	{"a page", `page(url: "PAGE") { url title status depth pageRank inDegree }`},
	{"its inlinks", `page(url: "PAGE") { inlinks(first: 20) { totalCount nodes { anchor from { url pageRank } } } }`},
	{"a filtered list", `pages(filter: {indexable: true, minDepth: DEPTH}) { totalCount nodes { url title depth } }`},
	{"orphans", `orphans(first: 20) { totalCount nodes { url title orphan } }`},
}

func graphQL(b *bench) {
	small, large := b.storedShop(b.pages(10_000)), b.storedShop(b.pages(1_000_000))
	base, took := b.latencies(small), b.latencies(large)
	for i, q := range queries {
		work := fmt.Sprintf("GraphQL p99 for %s on %s pages, against %s", q.name, count(large.pages), count(small.pages))
		b.report.within(work, took[i], base[i], 3)
	}
}

// latencies returns the p99 of each query, on a server that has answered it before.
func (b *bench) latencies(s storedShop) (p99s []float64) {
	address := freeAddress()
	defer b.serve(b.sitegraph(b.asCrawled(s.store), "serve", "--addr", address), address)()
	c := client{&http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}, "http://" + address + "/graphql"}
	defer c.CloseIdleConnections()
	for _, q := range queries {
		c.load(s.shop, q, time.Second)
		times := c.load(s.shop, q, max(time.Duration(b.scale*float64(4*time.Second)), time.Second))
		slices.Sort(times)
		p99s = append(p99s, times[len(times)*99/100])
	}
	return p99s
}

type client struct {
	*http.Client
	url string
}

// load has each client ask again and again for that long, and returns the seconds of every answer.
func (c client) load(s shop, q query, length time.Duration) []float64 {
	var group errgroup.Group
	times, end := make([][]float64, clients), time.Now().Add(length)
	for i := range times {
		group.Go(func() (err error) {
			for err == nil && time.Now().Before(end) {
				text := strings.ReplaceAll(q.text, "PAGE", s.path(s.linkedPage()))
				text = strings.ReplaceAll(text, "DEPTH", fmt.Sprint(rand.IntN(3)))
				times[i] = append(times[i], seconds(func() { err = c.ask("{ crawl { " + text + " } }") }))
			}
			return err
		})
	}
	check(group.Wait())
	return slices.Concat(times...)
}

func (c client) ask(text string) error {
	request := must(json.Marshal(map[string]string{"query": text}))
	response, err := c.Post(c.url, "application/json", bytes.NewReader(request))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && (bytes.Contains(body, []byte(`"errors"`)) || !bytes.Contains(body, []byte(`"url"`))) {
		return fmt.Errorf("%s gave %.200s", text, body)
	}
	return err
}

// linkedPage draws a page that has inlinks.
func (s shop) linkedPage() int {
	page := rand.IntN(s.pages)
	if s.lost(page) {
		return page - 1
	}
	return page
}
