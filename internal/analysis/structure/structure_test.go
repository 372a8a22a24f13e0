package structure

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

const origin = "http://shop.test"

// draft is a store with one made-up crawl. Its first page is the start; one with "dead" in its URL answers 404.
type draft struct {
	site.Store
	pages []site.Record
	links [][]site.Link
	ids   map[string]site.PageID
}

func (d *draft) page(url string) site.PageID {
	if strings.HasPrefix(url, "/") {
		url = origin + url
	}
	if d.ids == nil {
		d.ids = map[string]site.PageID{}
	}
	if _, known := d.ids[url]; !known {
		d.ids[url] = site.PageID(len(d.pages))
		page := site.Record{Entry: site.Entry{ID: d.ids[url], URL: url, Internal: true, State: site.Fetched}}
		if page.Status, page.HTML, page.CopyMarked = 200, true, true; strings.Contains(url, "dead") {
			page.Status = 404
		}
		d.pages, d.links = append(d.pages, page), append(d.links, nil)
	}
	return d.ids[url]
}

func (d *draft) link(from string, to ...string) {
	id := d.page(from)
	for _, url := range to {
		link := site.Link{To: d.page(url)}
		d.links[id] = append(d.links[id], link)
	}
}

func (d *draft) Scan(_ context.Context, _ site.CrawlID, visit func(site.Record, []site.Link) error) error {
	for id, page := range d.pages {
		if err := visit(page, d.links[id]); err != nil {
			return err
		}
	}
	return nil
}

func (d *draft) snap() *snapshot.Snapshot {
	d.pages[0].Sources = site.FromStart
	info := site.CrawlInfo{StartURL: d.pages[0].URL, HomeURL: d.pages[0].URL}
	return must(snapshot.Load(context.Background(), d, site.Crawl{CrawlInfo: info}))
}

// sketch reads lines of a page and the pages that it links to.
func sketch(lines ...string) *snapshot.Snapshot {
	var d draft
	for _, line := range lines {
		urls := strings.Fields(line)
		d.link(urls[0], urls[1:]...)
	}
	return d.snap()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func paths(pages []*site.Page) string {
	var all []string
	for _, page := range pages {
		all = append(all, strings.TrimPrefix(page.URL(), origin))
	}
	return strings.Join(slices.Sorted(slices.Values(all)), " ")
}

func wantSections(t *testing.T, g *Grouping, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for place, group := range g.Groups {
		got[group.Name] = paths(group.Pages)
		for _, page := range group.Pages {
			if g.Of[page.Node()] != place {
				t.Errorf("Of doesn't put %s in %s", page.URL(), group.Name)
			}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSectionsByFolder(t *testing.T) {
	for pages, want := range map[string]map[string]string{
		"/ /about /blog /blog/ /blog?p=2 /blog/a /blogger": {"/": "/ /about /blogger", "/blog/": "/blog /blog/ /blog/a /blog?p=2"},
		"/ /one/ /two/index.html /one/dead /old/dead":      {"/": "/ /one/ /one/dead /two/index.html", "/old/": "/old/dead"},
		"/docs /docs/a /docs/api/b /dead /x/dead": {
			"/docs/": "/docs /docs/a", "/docs/api/": "/docs/api/b", "/": "/dead", "/x/": "/x/dead",
		},
		"/ /th%C3%A9/a":                 {"/": "/", "/thé/": "/th%C3%A9/a"},
		"/only":                         {"/": "/only"},
		"/ http://www.shop.test/dead":   {"/": "/", "www.shop.test/": "http://www.shop.test/dead"},
		"/ /a/b http://de.shop.test/ab": {"shop.test/": "/", "shop.test/a/": "/a/b", "de.shop.test/": "http://de.shop.test/ab"},
	} {
		wantSections(t, must(Sections(sketch(pages), nil)), want)
	}
}

func TestTheSmallestOfManyFoldersAreOther(t *testing.T) {
	var d draft
	for i := range MaxSections + 9 {
		d.link("/", fmt.Sprintf("/%d/a", i), "/z/a", "/z/b")
	}
	g := must(Sections(d.snap(), nil))
	if len(g.Groups) != MaxSections || len(must(g.Find(Other)).Pages) != 12 || len(must(g.Find("Z")).Pages) != 2 {
		t.Errorf("%d sections, and other has %s", len(g.Groups), paths(must(g.Find(Other)).Pages))
	}
}

func TestSectionsByRule(t *testing.T) {
	s := sketch("/ /blog/a /blog/b?page=2 /news/a /shop")
	var rules []Rule
	for _, text := range []string{"/*?page=*", "Posts=/blog/*", "Late=/blog/a", "Posts=/news/*"} {
		rules = append(rules, ParseRule(text))
	}
	wantSections(t, must(Sections(s, rules)),
		map[string]string{"/*?page=*": "/blog/b?page=2", "Posts": "/blog/a /news/a", "Late": "", Other: "/ /shop"})
	for _, text := range []string{"=/a*", "Blog=", "Blog=/blog"} {
		if _, err := Sections(s, []Rule{ParseRule(text)}); site.CodeOf(err) == 0 {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestSectionFigures(t *testing.T) {
	s := sketch("/ /a/1 /a/1", "/a/1 /a/2 /", "/a/2 /a/3", "/a/3 /a/4 /a/dead", "/a/lost")
	got := must(must(Sections(s, nil)).Find("/a/"))
	want := &Group{
		Name: "/a/", Pages: got.Pages, LiveCount: 5, OrphanCount: 1, DeepCount: 1, PageRank: got.PageRank,
		MeanDepth: new(2.5), MaxDepth: new(4), LinksWithin: 4, LinksIn: 2, LinksOut: 1,
	}
	diff := cmp.Diff(want, got, cmp.Comparer(func(a, b *site.Page) bool { return a == b }))
	if diff != "" || math.Abs(got.PageRank+must(s.Page("/")).PageRank()-1) > 1e-9 {
		t.Error(diff, got.PageRank)
	}
}

func randomSite(seed uint64, pages, links int) *snapshot.Snapshot {
	var d draft
	random := rand.New(rand.NewPCG(seed, 0))
	url := func(i int) string { return fmt.Sprintf("/%d/%s%d", i%3, []string{"p", "p", "p", "dead"}[i%4], i) }
	d.link(url(0), url(1))
	for range links {
		if from := url(random.IntN(pages)); !strings.Contains(from, "dead") {
			d.link(from, url(random.IntN(pages)))
		}
	}
	return d.snap()
}

// With a section for each page, the matrix's powers are those of the link graph itself.
func TestMatrixPowersCountRoutes(t *testing.T) {
	s := randomSite(1, 12, 60)
	var rules []Rule
	for _, page := range s.Nodes() {
		rules = append(rules, Rule{page.URL(), page.URL()})
	}
	for _, cell := range must(must(Sections(s, rules)).Matrix(3)) {
		if want := must(query.Routes(s, s.Lookup(cell.From), s.Lookup(cell.To), 3)); cell.Links != want {
			t.Errorf("%+v: want %v links", cell, want)
		}
	}
}

func TestRankFlowAddsUpToEachSectionsRank(t *testing.T) {
	s := randomSite(2, 40, 150)
	g := must(Sections(s, nil))
	one, two, size := must(g.Matrix(1)), must(g.Matrix(2)), len(g.Groups)
	for j, group := range g.Groups {
		got, twoSteps := 0.0, 0.0
		for _, page := range group.Pages {
			got += s.Jumped(page.Node())
		}
		for i := range size {
			got += one[i*size+j].RankFlow
			twoSteps += one[i].RankFlow * one[i*size+j].Share
		}
		if math.Abs(got-group.PageRank) > 1e-9 || math.Abs(twoSteps-two[j].RankFlow) > 1e-12 {
			t.Errorf("%s gets %v of %v, and in two steps %v of %v", group.Name, got, group.PageRank, two[j].RankFlow, twoSteps)
		}
	}
}

// topicSite has topics that no URL gives away, and on every page a menu that outnumbers its other links.
func topicSite(topics, size int) *snapshot.Snapshot {
	var d draft
	random := rand.New(rand.NewPCG(3, 0))
	url := func(topic, i int) string { return fmt.Sprintf("/%d-%d", i, topic) }
	for topic := range topics {
		for i := range size {
			for entry := range 10 {
				d.link(url(topic, i), fmt.Sprint("/menu-", entry))
			}
			for range 6 {
				d.link(url(topic, i), url(topic, random.IntN(size)))
			}
			d.link(url(topic, i), url(topic, 0))
		}
	}
	d.page("/alone")
	return d.snap()
}

func TestClustersAreReadBack(t *testing.T) {
	s, file := topicSite(4, 20), new(bytes.Buffer)
	want := must(Clusters(t.Context(), s))
	if err := writeClustering(file, want); err != nil {
		t.Fatal(err)
	}
	if got := must(readClustering(io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len())), s)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestClustersFindTopicsThroughAMenu(t *testing.T) {
	for _, topics := range []int{4, 60} { // below and above gonumNodes
		s := topicSite(topics, 20)
		c := must(Clusters(t.Context(), s))
		if len(c.Clusters) != topics || c.Loose != 1 || !slices.Equal(c.Of, newClustering(s, weightedNetwork(s).communities()).Of) {
			t.Fatalf("%d topics gave %d clusters and %d loose pages, or another run differed", topics, len(c.Clusters), c.Loose)
		}
		for _, cluster := range c.Clusters {
			topic, isHub := strings.CutPrefix(cluster.Center.URL(), origin+"/0-")
			for _, page := range cluster.Pages {
				if !isHub || !strings.HasSuffix(page.URL(), "-"+topic) && !strings.Contains(page.URL(), "menu") {
					t.Fatalf("%s is in the cluster of %s", page.URL(), cluster.Center.URL())
				}
			}
		}
	}
}

func TestASiteWithoutLinksHasNoClustersOrGateways(t *testing.T) {
	s := sketch("/", "/a")
	if c := must(Clusters(t.Context(), s)); len(c.Clusters) != 0 || c.Loose != 2 || len(must(FindGateways(s)).List) != 0 {
		t.Errorf("%+v", c)
	}
}

// cutOff returns the live pages that lose their click path when one page is taken away.
func cutOff(s *snapshot.Snapshot, without *site.Page) (lost []*site.Page) {
	seen := map[int]bool{without.Node(): true}
	var visit func(node int)
	visit = func(node int) {
		if !seen[node] {
			seen[node] = true
			for edge := range s.Graph().Out(node) {
				visit(edge.To)
			}
		}
	}
	visit(s.At(0).Node())
	for node, page := range s.Nodes() {
		if _, reached := page.Depth(); reached && page.Live() && !seen[node] {
			lost = append(lost, page)
		}
	}
	return lost
}

func TestGatewaysMatchTakingEachPageAway(t *testing.T) {
	found := 0
	for seed := range uint64(100) {
		s := randomSite(seed, 30, 70)
		g := must(FindGateways(s))
		found += len(g.List)
		for _, page := range s.Nodes() {
			got, want, rank := g.Of(page), cutOff(s, page), 0.0
			for _, lost := range want {
				rank += lost.PageRank()
			}
			listed := len(want) > 0 && page.Distance() > 0
			if paths(got.Behind) != paths(want) || math.Abs(got.BehindRank-rank) > 1e-12 || slices.Contains(g.List, got) != listed {
				t.Fatalf("seed %d, %s: got %s, want %s", seed, page.URL(), paths(got.Behind), paths(want))
			}
		}
	}
	if found == 0 {
		t.Error("no site had a gateway")
	}
}

func chain(length int) *snapshot.Snapshot {
	var d draft
	for i := range length - 1 {
		d.link(fmt.Sprint("/", i), fmt.Sprint("/", i+1), "/0")
	}
	return d.snap()
}

func TestALongChain(t *testing.T) {
	const length = 20_000
	list := must(FindGateways(chain(length))).List
	if len(list) != length-2 || len(list[0].Behind) != length-2 || list[0].Outer != nil || list[1].Outer != list[0].Page {
		t.Errorf("%d gateways, the first with %d pages", len(list), len(list[0].Behind))
	}
}

func BenchmarkGatewaysOfAChain(b *testing.B) {
	s := chain(200_000)
	for b.Loop() {
		must(FindGateways(s))
	}
}

func BenchmarkClusters(b *testing.B) {
	s := topicSite(100, 1000)
	for b.Loop() {
		newClustering(s, weightedNetwork(s).communities())
	}
}
