package record

import (
	"errors"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sitegraph/internal/site"
)

func sampleDocument() *site.Document {
	return &site.Document{
		Text: "Shop Boots für alle go run",
		Blocks: []site.Block{
			{Region: site.Aside, Control: true}, {Start: 5, Heading: 6, Main: true}, {Start: 21, Code: true},
		},
		Links: []site.LinkDetail{
			{Start: 5, End: 10, Fragment: "top", Rel: "ugc", Flags: site.HasName},
			{Start: 7, End: 7, Label: "A boot", Flags: site.ImgElement | site.HasAlt},
			{Hreflang: "de", Flags: site.InHeader},
		},
		IDs:      []string{"top", "größe"},
		Headings: []site.Heading{{Level: 6, Start: 5, End: 20}, {Level: 1, Start: 27, End: 27, Label: "Logo"}},
		Markup:   site.Markup{Titles: 2, JSONLD: []site.JSONLD{{Types: []string{"Product"}}}},
	}
}

func TestDocumentsSurvivePackingSideBySide(t *testing.T) {
	var group sync.WaitGroup
	for _, want := range []*site.Document{sampleDocument(), {}, {Text: "only text"}} {
		group.Go(func() {
			for range 100 {
				got, err := UnpackDocument(PackDocument(want))
				if diff := cmp.Diff(want, got); err != nil || diff != "" {
					t.Errorf("error %v, difference %s", err, diff)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestNoBytesAreAnEmptyDocument(t *testing.T) {
	if got, err := UnpackDocument(nil); err != nil || !cmp.Equal(got, &site.Document{}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestDamagedDocumentIsRefused(t *testing.T) {
	packed := PackDocument(sampleDocument())
	cases := [][]byte{
		[]byte("no zstd"),
		PackDocument(&site.Document{Text: "ab", Links: []site.LinkDetail{{Start: 1, End: 3}}}),
		PackDocument(&site.Document{Text: "ab", Links: []site.LinkDetail{{Start: 2, End: 1}}}),
		PackDocument(&site.Document{Text: "ab", Headings: []site.Heading{{Start: -1}}}),
		PackDocument(&site.Document{Text: "ab", Blocks: []site.Block{{Start: 1}, {Start: 0}}}),
	}
	for n := 1; n < len(packed); n++ {
		cases = append(cases, packed[:n])
	}
	for _, data := range cases {
		if _, err := UnpackDocument(data); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q: got error %v", data, err)
		}
	}
}

func TestDocumentMayGainKeys(t *testing.T) {
	doc := new(site.Document)
	err := decodeDocument(must(encoder.Marshal(map[int]any{1: "text", 99: []int{1, 2}})), doc)
	if err != nil || doc.Text != "text" {
		t.Errorf("got %v, %v", doc, err)
	}
}

// FuzzDocument starts below the zstd frame, whose checksum would stop nearly every mutation.
func FuzzDocument(f *testing.F) {
	f.Add(must(decompressor.DecodeAll(PackDocument(sampleDocument()), nil)))
	f.Fuzz(func(t *testing.T, plain []byte) {
		doc := new(site.Document)
		err := decodeDocument(plain, doc)
		if err != nil {
			return
		}
		for i := range doc.Links {
			doc.Anchor(i)
			doc.Context(i)
		}
		again, err := UnpackDocument(PackDocument(doc))
		if err != nil || again.Text != doc.Text || len(again.Links) != len(doc.Links) {
			t.Errorf("packed again: %v, %v", again, err)
		}
	})
}
