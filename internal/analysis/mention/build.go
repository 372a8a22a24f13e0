package mention

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/samber/lo"

	"sitegraph/internal/analysis/copytext"
	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
	"sitegraph/internal/snapshot"
	"sitegraph/internal/snapshot/query"
)

// A builder makes an index in two passes over the documents, so that no text stays in memory. The first gathers the
// names. The second finds them in the copy, and counts how many pages have each.
type builder struct {
	snap      *snapshot.Snapshot
	copy      *copytext.Reader
	languages *relevance.Languages
	related   *relevance.Index

	sharedParts []key        // of titles
	siteWords   map[key]bool // those of the site's name
	titles      titleWords
	ownTitles   []string // by node
	names       *dictionary
	fragments   fragmentTable
	scopes      *scopes
	types       []site.PageType // by node
	selling     []bool          // by node

	destinations []int32         // by page ID: the node where its redirects and canonicals end, or NoNode
	headingFacts []atomic.Uint32 // by node

	mentioning []int32 // by name: the pages that have it, and no link to the page that it means
	ownUses    []int32 // by sense: how often the page uses that name in its own copy
	hasProse   atomic.Bool
}

// These bound what is kept of all pages together, and so the memory that a large site takes.
const (
	allSections = 2_000_000
	allMentions = 4_000_000
)

// perPage shares out one of those bounds.
func (b *builder) perPage(all int) int { return max(2, all/max(1, len(b.snap.Nodes()))) }

// build takes its share of the memory budget for each pass, since the artifacts that it needs take theirs in between.
func build(ctx context.Context, s *snapshot.Snapshot) (_ *Index, err error) {
	b := &builder{snap: s}
	if b.languages, err = relevance.OpenLanguages(ctx, s); err != nil {
		return nil, err
	}
	if err := b.gatherNames(ctx); err != nil {
		return nil, err
	}
	if b.copy, err = copytext.Open(ctx, s); err != nil {
		return nil, err
	}
	if b.related, err = relevance.Open(ctx, s); err != nil {
		return nil, err
	}
	return b.findMentions(ctx)
}

// bytesPerPage is about what each pass holds.
const bytesPerPage = 600

func (b *builder) findMentions(ctx context.Context) (*Index, error) {
	release, err := b.snap.Artifacts().Admit(ctx, b.snap.Bytes(bytesPerPage))
	if err != nil {
		return nil, err
	}
	defer release()
	nodes := b.snap.Nodes()
	b.types = lo.Map(nodes, func(page *site.Page, _ int) site.PageType { return page.Type() })
	b.headingFacts = make([]atomic.Uint32, len(nodes))
	b.scopes, b.selling = findScopes(b.snap), findSelling(b.snap)
	b.mentioning, b.ownUses = make([]int32, len(b.names.senses)), make([]int32, len(b.names.senses))
	found := make([][]sighting, len(nodes))
	sources := slices.DeleteFunc(slices.Clone(nodes), func(page *site.Page) bool { return !IsEditable(page) })
	var mu sync.Mutex
	err = b.snap.EachShare(ctx, sources, func(share snapshot.Run) {
		r := b.newReader()
		for page, document := range share {
			found[page.Node()] = r.read(page, document)
		}
		mu.Lock()
		defer mu.Unlock()
		for name, pages := range r.mentioning {
			b.mentioning[name] += pages
		}
	})
	return &Index{Mentions: b.conclude(found), HasProse: b.hasProse.Load()}, err
}

func findDestinations(s *snapshot.Snapshot) []int32 {
	destinations := make([]int32, s.Len())
	for page := range s.All() {
		destinations[page.ID] = int32(relevance.Destination(s, page).Node())
	}
	return destinations
}

// IsEditable reports whether a page is one that an editor would add a link to: indexable, and with copy of its own.
func IsEditable(page *site.Page) bool {
	return page.Indexable() && (page.Type().Promotable() || page.Type() == site.Archive)
}

// findSelling marks the products, and the categories that list some.
func findSelling(s *snapshot.Snapshot) []bool {
	selling := make([]bool, len(s.Nodes()))
	for node, page := range s.Nodes() {
		selling[node] = page.Type() == site.Product || page.Type() == site.Category && slices.ContainsFunc(page.LinkList(),
			func(link site.Link) bool { return link.Region == site.Content && s.At(link.To).Type() == site.Product })
	}
	return selling
}

func (b *builder) grammarOf(page *site.Page) *grammar { return grammarOf(b.languages.LanguageOf(page)) }

// gatherNames also counts the text that pages repeat, which needs a pass over the same documents.
func (b *builder) gatherNames(ctx context.Context) error {
	keywords, err := b.snap.Keywords(ctx)
	if err != nil {
		return err
	}
	release, err := b.snap.Artifacts().Admit(ctx, b.snap.Bytes(bytesPerPage))
	if err != nil {
		return err
	}
	defer release()
	repeats := copytext.NewCounter(b.snap)
	b.learnTitles(query.Pattern((*site.Page).InGraph).Keep(repeats.Pages))
	b.destinations = findDestinations(b.snap)
	senses := senseList{fragments: &b.fragments}
	var titleKeys []key
	// The order in which senses are merged decides between spellings of equal weight, so it must not depend on timing.
	gather := snapshot.InOrder(func(run []pageNames) {
		for _, names := range run {
			senses.add(names.senses)
			titleKeys = append(titleKeys, names.titleKeys...)
		}
	})
	err = b.snap.EachRun(ctx, repeats.Pages, snapshot.RunSize(len(repeats.Pages)), func(number int, run snapshot.Run) {
		n := &namer{tokenizer: tokenizers.Get().(*tokenizer), siteWords: b.siteWords, fragments: &b.fragments}
		defer tokenizers.Put(n.tokenizer)
		var names []pageNames
		for page, document := range run {
			if repeats.Add(page, document); page.InGraph() {
				names = append(names, b.namesFrom(n, page, document, keywords.Of(page.ID)))
			}
		}
		gather(number, names)
	})
	if err != nil {
		return err
	}
	repeats.Keep(ctx)
	b.titles, b.names = newTitleWords(titleKeys), newDictionary(senses)
	return nil
}

func (b *builder) learnTitles(pages []*site.Page) {
	b.sharedParts = sharedTitleParts(pages, b.snap.TemplatePages())
	b.siteWords = b.findSiteWords(pages)
	b.ownTitles = make([]string, len(b.snap.Nodes()))
}

// findSiteWords returns the stems of the parts that titles share, going by the page in the middle.
func (b *builder) findSiteWords(pages []*site.Page) map[key]bool {
	words := map[key]bool{}
	if len(pages) == 0 {
		return words
	}
	t, page := tokenizers.Get().(*tokenizer), pages[len(pages)/2]
	defer tokenizers.Put(t)
	for _, part := range titleParts(page.Title()) {
		for _, w := range t.split(b.grammarOf(page), part) {
			if w.isContent() && isShared(part, b.sharedParts) {
				words[w.stem] = true
			}
		}
	}
	return words
}

// pageNames holds the names that a page gives to itself and to others, and the keys of its title's words.
type pageNames struct {
	senses    []sense
	titleKeys []key
}

func (b *builder) namesFrom(n *namer, page *site.Page, document *site.Document, keywords []snapshot.Keyword) pageNames {
	n.grammar, n.page, n.node, n.senses = b.grammarOf(page), page, int32(page.Node()), n.senses[:0]
	title := ownTitle(page, b.sharedParts)
	b.ownTitles[page.Node()] = title
	if page.Type() != site.Home { // its title is the site's name, and every page links to it
		n.addTitle(page.H1(), b.sharedParts)
		n.addTitle(page.Title(), b.sharedParts)
		n.add(n.split(n.grammar, relevance.Slug(page)), bySlug)
		n.noteUsage(document, title)
	}
	for _, keyword := range keywords {
		n.addKeyword(&keyword.Keyword)
	}
	if !IsEditable(page) {
		return pageNames{senses: slices.Clone(n.senses)}
	}
	n.addSections(document, b.perPage(allSections))
	n.addLinks(b.destinations, document)
	senses := merge(n.senses, 0, n.fragments)
	for i := range senses {
		senses[i].links, senses[i].partLinks = min(senses[i].links, 1), min(senses[i].partLinks, 1)
	}
	return pageNames{slices.Clone(senses), titleKeys(n.split(n.grammar, title))}
}

// conclude adds what only the whole site shows to each sighting's odds, and keeps those that reach the floor.
func (b *builder) conclude(found [][]sighting) (mentions []Mention) {
	var wordings []key
	for _, sightings := range found {
		for _, s := range sightings {
			wordings = append(wordings, s.wording)
		}
	}
	repeated := terms.Repeated(wordings, b.snap.TemplatePages())
	for _, sightings := range found {
		for _, s := range sightings {
			_, isTemplate := slices.BinarySearch(repeated, s.wording)
			s.Confidence = float32(s.confidence(b.mentioning[s.name], b.ownUses[s.sense]))
			if s.Confidence >= Floor && (!isTemplate || s.wording == 0) {
				mentions = append(mentions, s.Mention)
			}
		}
	}
	slices.SortFunc(mentions, func(a, b Mention) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Start, b.Start)) })
	return mentions
}
