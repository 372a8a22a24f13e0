package relevance

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sitegraph/internal/analysis/copytext"
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testsite"
)

func asMap(v vector) map[key]float32 {
	weights := map[key]float32{}
	for i, k := range v.Keys {
		weights[k] = v.Weights[i]
	}
	return weights
}

// randomCounts returns the same counts as a vector and as a plain map.
func randomCounts(random *rand.Rand) (vector, map[key]float32) {
	keys, plain := make([]key, random.IntN(30)), map[key]float32{}
	for i := range keys {
		keys[i] = random.Uint64N(20)
		plain[keys[i]]++
	}
	var counts vector
	counts.setCounts(keys)
	return counts, plain
}

func TestVectorsAgreeWithPlainMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		a, want := randomCounts(random)
		b, more := randomCounts(random)
		for k, weight := range more {
			want[k] += weight
		}
		n := 1 + random.IntN(20)
		byWeight := slices.SortedFunc(maps.Keys(want), func(a, b key) int { return cmp.Or(cmp.Compare(want[b], want[a]), cmp.Compare(a, b)) })
		for _, k := range byWeight[min(n, len(byWeight)):] {
			delete(want, k)
		}
		var got vector
		got.setSum(a, b)
		if got.keepHeaviest(n); !maps.Equal(asMap(got), want) || !slices.IsSorted(got.Keys) {
			t.Fatalf("the %d heaviest of %v plus %v are %v, not %v", n, a, b, want, got)
		}
	}
}

func TestAProbeGivesTheProductOfAMerge(t *testing.T) {
	random, p := rand.New(rand.NewPCG(5, 6)), new(probe)
	for range 500 {
		a, _ := randomCounts(random)
		b, _ := randomCounts(random)
		b.append(probeBits+random.Uint64N(20), 1) // It shares its bit with a small key.
		if p.set(a); p.dot(b) != a.dot(b) {
			t.Fatalf("%v times %v is %v, not %v", a, b, p.dot(b), a.dot(b))
		}
	}
}

func indexOf(vectors []vector) *Index {
	x := new(Index)
	x.topics.reserve(len(vectors), 30*len(vectors))
	for node, v := range slices.Backward(vectors) {
		x.topics.set(node, v)
	}
	x.topics.finish()
	return x
}

func TestPostingsHoldTheVectorsOfEverySegment(t *testing.T) {
	random, vectors := rand.New(rand.NewPCG(3, 4)), make([]vector, segmentPages+50)
	for node := range vectors {
		vectors[node], _ = randomCounts(random)
	}
	index := invertAll(&indexOf(vectors).topics)
	again := make([]vector, len(vectors))
	for k := range key(21) {
		for node, weight := range index.of(k) {
			again[node].append(k, weight)
		}
	}
	for node := range vectors {
		if !maps.Equal(asMap(again[node]), asMap(vectors[node])) {
			t.Fatalf("node %d has %v, not %v", node, again[node], vectors[node])
		}
	}
}

// orchard is a site in which each page names the next, among names that many pages have.
func orchard(t *testing.T) *snapshot.Snapshot {
	const pages = 120
	routes := testsite.Routes{"/": testsite.Page("/0")}
	for i := range pages {
		text := fmt.Sprintf("<p>Row %d ripens with pear%d.", i, (i+1)%pages)
		for common := range 12 {
			text += fmt.Sprintf(" It is not pear%d.", common)
		}
		routes[fmt.Sprint("/", i)] = fmt.Sprintf("<html lang=en><title>pear%d</title>%s", i, text)
	}
	return testcrawl.Site(t, "/", routes)
}

func TestACutDownIndexKeepsTheTellingTerms(t *testing.T) {
	s := orchard(t)
	index, err := build(t.Context(), s, new(copytext.Reader), newLanguages(make([]terms.Language, len(s.Nodes()))), limits{sample: 25, terms: 4})
	if err != nil {
		t.Fatal(err)
	}
	for i := 20; i < 119; i++ {
		target, source := s.Lookup(fmt.Sprint(s.Home(), i)), s.Lookup(fmt.Sprint(s.Home(), i-1))
		scores := index.Scores(target)
		if score := float64(scores[source.Node()]); score < 0.2 || math.Abs(score-index.Between(source, target)) > 1e-6 {
			t.Errorf("the page that names %s scores %v among all, and %v alone", target.URL(), score, index.Between(source, target))
		}
		if few := index.ScoresOf(target, []int32{int32(source.Node()), int32(target.Node())}); few[0] != scores[source.Node()] || few[1] != 0 {
			t.Errorf("the page that names %s scores %v among all, and %v among a few", target.URL(), scores[source.Node()], few)
		}
		if kept := index.topics.sizes[target.Node()]; kept > 4 {
			t.Errorf("%s keeps %d terms", target.URL(), kept)
		}
	}
}

func TestAnIndexIsReadBack(t *testing.T) {
	want, file := indexOf([]vector{{[]key{1, 7}, []float32{0.6, 0.8}}, {}, {[]key{7}, []float32{1}}}), new(bytes.Buffer)
	want.languages, want.languageOf, want.fallback, want.usualTerms = []terms.Language{"", "fr"}, []int32{0, 0, 1}, "de", 2
	want.topics.used.Store(0) // It serves only the build.
	if err := writeIndex(file, want); err != nil {
		t.Fatal(err)
	}
	got, err := readIndex(io.NewSectionReader(bytes.NewReader(file.Bytes()), 0, int64(file.Len())))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the index that was read differs (%v)", err)
	}
}

func TestBareHeadingsAgreeWithTheirExpressions(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	pieces := []string{"Chapter", "A", "2", ".", ".", " ", " ", "\u00a0", "¶", "#", "\uf0c1", "Setup"}
	for range 20_000 {
		heading := ""
		for range random.IntN(7) {
			heading += pieces[random.IntN(len(pieces))]
		}
		want := headingLink.ReplaceAllString(headingNumber.ReplaceAllString(strings.TrimSpace(heading), ""), "$1")
		if got := BareHeading(heading); got != want {
			t.Fatalf("%q gives %q, want %q", heading, got, want)
		}
	}
}
