package mention

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sitegraph/internal/analysis/copytext"
	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/site"
	"sitegraph/internal/testkit/testcrawl"
	"sitegraph/internal/testkit/testsite"
)

func randomText(random *rand.Rand, pieces []string, most int) (text string) {
	for range 1 + random.IntN(most) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func TestTitlesAreCutAsTheirExpressionsAloneWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("How to make ,bread, ,guide, Recipe, for, in, at home, beginners, 2024,?, - ,: ,|,｜, » , ~ ,(,),【,】,-", ",")
	for range 5000 {
		title := randomText(random, pieces, 6)
		parts := slices.DeleteFunc(titleSeparator.Split(relevance.BareHeading(title), -1), func(part string) bool { return part == "" })
		if !slices.Equal(titleParts(&title), parts) || withoutBrackets(title) != bracketed.ReplaceAllString(title, "") ||
			subjectOf(title) != closer.ReplaceAllString(opener.ReplaceAllString(title, ""), "") {
			t.Fatalf("%q gives %q, %q and %q", title, titleParts(&title), withoutBrackets(title), subjectOf(title))
		}
	}
}

func TestMergingInStepsJoinsWhatOneMergeDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var list senseList
	var all []sense
	for range 300 {
		s := sense{name: random.Uint64N(30), node: random.Int32N(4), links: 1, origins: 1 << random.IntN(9)}
		list.add([]sense{s})
		all = append(all, s)
	}
	if got, want := merge(list.senses, list.merged, nil), merge(all, 0, nil); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoMatchIsSparedATrialThatItWouldPass(t *testing.T) {
	random, routes := rand.New(rand.NewPCG(5, 6)), testsite.Routes{"/": pageWith("en", "Start", "")}
	names := []string{"Bread", "Pan pizza", "Potato soup", "Olive oil", "Kettle"}
	words := strings.Split("bread ,pan pizza ,potato soup ,olive oil ,kettle ,Kettle ,the ,see ,with ,fresh ,crumbs ,is ,. ,recipe ", ",")
	for i := range 30 {
		title := fmt.Sprint(names[i%len(names)], []string{"", " guide", fmt.Sprint(" ", i)}[i%3])
		routes[fmt.Sprint("/", i)] = pageWith("en", title, "<p>"+randomText(random, words, 80))
	}
	s, ctx := testcrawl.Site(t, "/", routes), t.Context()
	b := &builder{snap: s, languages: must(relevance.OpenLanguages(ctx, s)), copy: must(copytext.Open(ctx, s)), related: must(relevance.Open(ctx, s))}
	if err := b.gatherNames(ctx); err != nil {
		t.Fatal(err)
	}
	must(b.findMentions(ctx))
	r, spared := b.newReader(), 0
	for i, document := range must(s.Documents(ctx, s.Nodes())) {
		r.turnTo(s.Nodes()[i], document)
		spared += countSpared(t, r, document)
	}
	if spared < 50 {
		t.Errorf("only %d matches were spared", spared)
	}
}

// countSpared judges in full each match of a page's last block that prepare turns down.
func countSpared(t *testing.T, r *reader, document *site.Document) (spared int) {
	block := len(document.Blocks) - 1
	tokens := r.split(r.grammar, document.BlockText(block))
	for _, e := range r.names.find(nil, tokens) {
		m := &match{r.grammar, document.BlockText(block), document.Blocks[block].Start, tokens, phrase(tokens).words(), e.first, e.last}
		meant := r.choose(e.name)
		if r.prepare(&trial{match: m}, e, block) || meant.sense == nil {
			continue
		}
		full := &trial{match: m}
		full.ends, full.setting = full.edges(&r.titles), full.settingOdds(document, block)
		r.aim(full, meant)
		if spared++; full.wordOdds() >= hopeless {
			t.Errorf("%q was spared, and has the odds %v", m.anchor(), full.wordOdds())
		}
	}
	return spared
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
