package linkdata_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"sitegraph/graphdb"
	"sitegraph/internal/files/tableread"
	"sitegraph/internal/ingest/linkdata"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// read takes a file in which @ stands for the site's origin.
func read(t testing.TB, text string, options linkdata.Options) (*linkdata.Import, error) {
	text = strings.ReplaceAll(text, "@", "https://shop.test")
	im, err := linkdata.Read(t.Context(), tableread.Bytes("links.csv", []byte(text)), options)
	if err == nil {
		t.Cleanup(im.Close)
	}
	return im, err
}

func store(t *testing.T, text string, options linkdata.Options) (*snapshot.Snapshot, linkdata.Report) {
	t.Helper()
	im, err := read(t, text, options)
	if err != nil {
		t.Fatal(err)
	}
	db, err := graphdb.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	s, err := im.Store(t.Context(), db.Library())
	if err != nil {
		t.Fatal(err)
	}
	return s, im.Report
}

func show[T any](rows []T, fields site.Fields[T]) string {
	var lines []string
	for _, row := range rows {
		var cells []any
		for _, field := range fields {
			cells = append(cells, field.Get(row))
		}
		lines = append(lines, strings.TrimSpace(fmt.Sprintln(cells...)))
	}
	return strings.NewReplacer("https://shop.test", "", "<nil>", "-").Replace(strings.Join(lines, "; "))
}

func links(t *testing.T, s *snapshot.Snapshot, fields ...string) string {
	t.Helper()
	refs, err := query.Links(t.Context(), s, query.LinkFilter{Kinds: query.AllKinds}, query.Order{})
	if err != nil {
		t.Fatal(err)
	}
	rows, err := query.Rows(t.Context(), s, refs)
	if err != nil {
		t.Fatal(err)
	}
	return show(rows, site.LinkFields.Pick(fields...))
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEveryFormOfAnEdgeList(t *testing.T) {
	for name, text := range map[string]string{
		"plain":      "from,to\n@/,@/a\n@/a,@/b\n",
		"reversed":   "Target;Source\r\n@/a;@/\r\n@/b;@/a\r\n",
		"headerless": "@/\t@/a\n@/a\t@/b\n",
		"spaces":     "# edges\n@/ @/a\n@/a @/b\n",
		"paths":      "/,/a\n/a,/b\n",
		"relative":   "from,to\n@/,a\n@/a,./b#top\n",
		"no scheme":  "from,to\nshop.test,shop.test/a\nshop.test/a,shop.test/b\n",
		"numbered":   ",source,target\n0,@/,@/a\n1,@/a,@/b\n",
		"framed":     "Report of 1/2/2024\n\nfrom,to\n@/,@/a\nfrom,to\n@/a,@/b\n@/a,mailto:x\nTotal,2\n",
		"older frog": "All Inlinks\nType,Source,Destination,Alt Text,Anchor,Status Code\nHREF,@/,@/a,,,200\nAHREF,@/a,@/b,,,200\n",
		"newer frog": "Type,From,To,Target\nHyperlink,@/,@/a,_blank\nHyperlink,@/a,@/b,\n",
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := store(t, text, linkdata.Options{Starts: []string{"https://shop.test"}})
			equal(t, links(t, s, "from", "to"), "/ /a; /a /b")
			equal(t, show(s.Nodes(), site.PageFields.Pick("live", "depth")), "true 0; true 1; true 2")
		})
	}
}

func TestFurtherColumns(t *testing.T) {
	for text, want := range map[string]string{
		"@/,@/a,2\n@/,@/b,0\n":                    "/a  200; /a  200",
		"source,target,weight\n@/,@/a,0.5\n":      "/a  200",
		"@/,@/a,404\n":                            "/a  404",
		"@/,@/a,Green  tea\n":                     "/a Green tea 200",
		"Source,Target,Type\n@/,@/a,Undirected\n": "/a  200; /  200",
	} {
		s, _ := store(t, text, linkdata.Options{})
		equal(t, links(t, s, "to", "anchor", "toStatus"), want)
	}
}

const screamingFrog = `Type,Source,Destination,Alt Text,Anchor,Status Code,Status,Follow,Target,Rel,Link Position
Hyperlink,@/,@/old,,Old,301,Moved,true,_blank,,Navigation
HTTP Redirect,@/old,@/new,,,200,OK,true,,,
HTML Canonical,@/new,@/,,,200,OK,true,,,Head
Hyperlink,@/,@/gone,A cup,,404,Not Found,false,,,Footer
Hyperlink,@/,@/private,,P,0,Blocked by robots.txt,true,,sponsored,Sidebar
Hyperlink,@/,@/slow,,S,0,Connection Timeout,true,,,Content
Hyperlink,@/,@/list.pdf,,L,200,OK,true,,,Content
HTML Hreflang,@/,@/de/,,,200,OK,true,,,Head
Image,@/,@/cup,Cup,,200,OK,true,,,Content
HTML Rel Next,@/,@/2,,,200,OK,true,,,Head
XML Sitemap,@/sitemap.xml,@/lonely,,,200,OK,true,,,
Hyperlink,https://blog.shop.test/,@/new,,N,200,OK,true,,,Content
`

func TestScreamingFrog(t *testing.T) {
	s, report := store(t, screamingFrog, linkdata.Options{})
	equal(t, links(t, s, "to", "kind", "anchor", "nofollow", "region"),
		"/old ANCHOR Old false NAV; /gone ANCHOR A cup true FOOTER; /private ANCHOR P true ASIDE; "+
			"/slow ANCHOR S false CONTENT; /list.pdf ANCHOR L false CONTENT; /de/ ALTERNATE  false CONTENT; "+
			"/cup IMAGE Cup false CONTENT; / CANONICAL  false CONTENT; /new REDIRECT  false CONTENT")
	equal(t, show(s.Nodes(), site.PageFields.Pick("url", "state", "status", "indexable", "orphan")),
		"/ FETCHED 200 true -; /de/ FETCHED 200 true HREFLANG_ONLY; /gone FETCHED 404 false -; "+
			"/list.pdf CHECKED 200 false -; /lonely FETCHED 200 true NO_LINKS; /new FETCHED 200 false -; "+
			"/old FETCHED 301 false -; /private BLOCKED - false -; /slow FAILED - false -")
	equal(t, fmt.Sprint(report.Used, report.Rows, report.LeftOut), "10 12 [1 row of the type HTML Rel Next "+
		"(first on line 11) 1 row from pages on other hosts (first on line 13)]")

	_, report = store(t, screamingFrog, linkdata.Options{Hosts: []string{"blog.shop.test"}})
	equal(t, fmt.Sprint(report.Used), "11")
}

func TestTheStart(t *testing.T) {
	for text, want := range map[string]string{
		"@/a,@/b\n@/b,@/\n":   "https://shop.test/ https://shop.test/",
		"@/a,@/b\n":           "https://shop.test/a https://shop.test/a",
		"from,to\nA,B\nB,C\n": "http://localhost/A http://localhost/A",
		"from,to,kind\nhttp://old.test/,@/,REDIRECT\n@/,@/a,ANCHOR\n": "http://old.test/ https://shop.test/",
	} {
		s, report := store(t, text, linkdata.Options{})
		equal(t, s.Crawl.StartURL+" "+s.Home(), want)
		equal(t, fmt.Sprint(report.LeftOut), "[]")
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "links.csv",
		"name,price\ntea,3\n":            "found no links",
		"from,to\n":                      "only a header",
		"from,to\n@/,tel:1\n":            "no web address",
		"from,to\n@/,@/a,b\n":            "more cells than the header",
		"from,to,status code\n@/,@/a,OK": "no HTTP status",
		"from,to\n@/a,@/b\n":             "the file has no page https://shop.test/",
	} {
		if _, err := read(t, text, linkdata.Options{Starts: []string{"/"}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestShuffledRowsOutlastTheirBatches(t *testing.T) {
	const pages = 4500
	var text strings.Builder
	for step := 1; step <= 2; step++ {
		for i := range pages {
			fmt.Fprintf(&text, "@/%d,@/%d\n", i, (i+step)%pages)
		}
	}
	s, _ := store(t, text.String(), linkdata.Options{})
	equal(t, fmt.Sprint(*s.Crawl.Totals), "{4500 9000 true}")
}

func FuzzRead(f *testing.F) {
	f.Add(screamingFrog)
	f.Add("/,a#b,3\n/a,#c,1\n")
	f.Fuzz(func(t *testing.T, text string) {
		im, err := read(t, text, linkdata.Options{})
		if err != nil {
			return
		}
		counted := im.Report.Used
		for _, omission := range im.Report.LeftOut {
			counted += omission.Count
		}
		if counted != im.Report.Rows {
			t.Errorf("%d of %d rows are accounted for", counted, im.Report.Rows)
		}
	})
}

func TestAFrenchExportGivesTheSameCrawl(t *testing.T) {
	french := strings.NewReplacer(
		"Alt Text,Anchor,Status Code,Status,Follow,Target,Rel,Link Position",
		"Texte Alt,Ancrage,Code de statut,Statut,Suivre,Cible,Rel,Position du lien",
		"Hyperlink", "Hyperlien", "HTTP Redirect", "Redirection HTTP", "HTML Canonical", "Canonique HTML",
		"HTML Hreflang", "Hreflang HTML", "HTML Rel Next", "Rel Next HTML", "XML Sitemap", "Sitemap XML",
		"Blocked by", "Bloqué par", "Footer", "Pied de page", "Sidebar", "Barre latérale", "Head", "Tête", "Content", "Contenu",
	).Replace(screamingFrog)
	want, _ := store(t, screamingFrog, linkdata.Options{})
	got, _ := store(t, french, linkdata.Options{})
	fields := []string{"from", "to", "kind", "anchor", "nofollow", "region", "toStatus"}
	equal(t, links(t, got, fields...), links(t, want, fields...))
	pages := site.PageFields.Pick("url", "state", "depth", "orphan")
	equal(t, show(got.Nodes(), pages), show(want.Nodes(), pages))
}

func TestAnUnknownTypeIsNotGuessed(t *testing.T) {
	for _, text := range []string{"Type,Source,Destination\nOmleiding,@/,@/a\n", screamingFrog + "Omleiding,@/,@/a\n", "Hyperlink,@/,@/a\nOmleiding,@/,@/b\n"} {
		if _, err := read(t, text, linkdata.Options{}); err == nil || !strings.Contains(err.Error(), `"Omleiding" is unknown`) {
			t.Errorf("%.40q gave %v", text, err)
		}
	}
}
