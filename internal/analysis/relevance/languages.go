package relevance

import (
	"context"
	"maps"
	"slices"

	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/artifact"
	"sitegraph/internal/snapshot/query"
)

// sampledPages is the size of the sample that decides whether a site that declares no language has only one. Detection
// takes a millisecond per page, which is more than all the rest of indexing.
const sampledPages = 200

// Languages holds the language of each node.
type Languages struct {
	languages  []terms.Language // each once; the first is ""
	languageOf []int32          // by node, a place in languages
	fallback   terms.Language   // for the pages whose language is not known
}

// OpenLanguages returns those of a snapshot, for work that comes before its Index.
func OpenLanguages(ctx context.Context, s *snapshot.Snapshot) (*Languages, error) {
	return artifact.Get(ctx, s.Artifacts(), artifact.Spec[*Languages]{
		Name: "languages", Size: func(*Languages) int64 { return s.Bytes(4) },
		Build: func(ctx context.Context) (*Languages, error) {
			byNode, err := findLanguages(ctx, s, liveNodes(s))
			return newLanguages(byNode), err
		},
	})
}

func newLanguages(byNode []terms.Language) *Languages {
	x := &Languages{[]terms.Language{""}, make([]int32, len(byNode)), commonest(byNode)}
	places := map[terms.Language]int32{"": 0}
	for node, language := range byNode {
		if _, known := places[language]; !known {
			places[language], x.languages = int32(len(x.languages)), append(x.languages, language)
		}
		x.languageOf[node] = places[language]
	}
	return x
}

// LanguageOf returns the language that a node's words are read in.
func (x *Languages) LanguageOf(page *site.Page) terms.Language {
	if language := x.languages[x.languageOf[page.Node()]]; language != "" {
		return language
	}
	return x.fallback
}

// SameLanguage reports whether two pages are in one language, or the language of either is not known.
func (x *Languages) SameLanguage(a, b *site.Page) bool {
	if !a.InGraph() || !b.InGraph() {
		return true
	}
	return x.sameLanguage(a.Node(), b.Node())
}

func (x *Languages) sameLanguage(a, b int) bool {
	first, second := x.languageOf[a], x.languageOf[b]
	return first == second || first == 0 || second == 0
}

// findLanguages returns each node's language: as declared, else as detected, else "".
func findLanguages(ctx context.Context, s *snapshot.Snapshot, pages []*site.Page) ([]terms.Language, error) {
	languages := make([]terms.Language, len(s.Nodes()))
	var unknown []*site.Page
	for _, page := range pages {
		if page.Lang() != nil {
			languages[page.Node()] = terms.LanguageOf(*page.Lang())
		}
		if languages[page.Node()] == "" {
			unknown = append(unknown, page)
		}
	}
	sample, rest := spread(unknown, sampledPages)
	detect := func(pages []*site.Page) error {
		return s.EachDocument(ctx, pages, func(page *site.Page, document *site.Document) {
			languages[page.Node()] = terms.LanguageOf(query.DetectLang(document))
		})
	}
	if err := detect(sample); err != nil || !mixed(languages) {
		return languages, err
	}
	return languages, detect(rest)
}

// spread takes about n pages at even steps.
func spread(pages []*site.Page, n int) (taken, rest []*site.Page) {
	step := len(pages)/n + 1
	for i, page := range pages {
		if i%step == 0 {
			taken = append(taken, page)
		} else {
			rest = append(rest, page)
		}
	}
	return taken, rest
}

func mixed(languages []terms.Language) bool {
	main := commonest(languages)
	return slices.ContainsFunc(languages, func(l terms.Language) bool { return l != "" && l != main })
}

// commonest returns the language of most pages, or English if none is known.
func commonest(languages []terms.Language) terms.Language {
	counts := map[terms.Language]int{}
	for _, language := range languages {
		counts[language]++
	}
	best := terms.Language("en")
	for _, language := range slices.Sorted(maps.Keys(counts)) {
		if language != "" && counts[language] > counts[best] {
			best = language
		}
	}
	return best
}
