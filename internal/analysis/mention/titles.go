package mention

import (
	"regexp"
	"slices"
	"strings"

	"sitegraph/internal/analysis/relevance"
	"sitegraph/internal/analysis/terms"
	"sitegraph/internal/site"
)

// This file takes a page's names from its title and heading.

// A regular expression is slow, so those for separators and brackets are tried only on a text with one of their signs.
const (
	separatorSigns  = "-|–—·•»«/~:｜："
	openingBrackets = "([（【"
)

const closingWords = `recipe|guide|review|tutorial|explained|howto|reference|for beginners|from scratch|at home|in 20\d\d|for 20\d\d|20\d\d`

var (
	// titleSeparator parts a title from the site's name or a subtitle.
	titleSeparator = regexp.MustCompile(`\s+(?:[-|–—·•»«/~]|--+|::)\s+|\s*[｜|：]\s*|:\s+`)
	bracketed      = regexp.MustCompile(`\s*[(\[（【]([^)\]）】]*)[)\]）】]`)
	// opener matches how a title may lead up to its subject.
	opener = regexp.MustCompile(`(?i)^(how to (make|cook|bake|use|choose)|what (is|are)|(an? )?introduction to|` +
		`(an? |the )?((ultimate|complete|definitive|beginner['’]?s) )?guide to|all about|working with|(top )?\d+ best|top \d+) `)
	// closer matches how a title may go on after its subject.
	closer = regexp.MustCompile(`(?i)( (` + closingWords + `))+\??$`)
	// lastOfCloser matches the last word of any closer, and is far quicker to try.
	lastOfCloser = regexp.MustCompile(`(?i)^(` + leadingWords.ReplaceAllString(closingWords, "") + `)\??$`)
	leadingWords = regexp.MustCompile(`\w+ `)
	howTo        = regexp.MustCompile(`(?i)^how to `)
)

func titleParts(text *string) []string {
	if text == nil {
		return nil
	}
	parts := []string{relevance.BareHeading(*text)}
	if strings.ContainsAny(parts[0], separatorSigns) {
		parts = titleSeparator.Split(parts[0], -1)
	}
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

func withoutBrackets(text string) string {
	if !strings.ContainsAny(text, openingBrackets) {
		return text
	}
	return bracketed.ReplaceAllString(text, "")
}

// subjectOf returns a title without the words that lead up to its subject, or go on after it.
func subjectOf(title string) string {
	if !strings.Contains(title, " ") {
		return title
	}
	title = title[len(opener.FindString(title)):]
	if !lastOfCloser.MatchString(title[strings.LastIndexByte(title, ' ')+1:]) {
		return title
	}
	return closer.ReplaceAllString(title, "")
}

// headingFacts is a set of what a page's heading and title show.
type headingFacts = uint32

const (
	factsKnown  headingFacts = 1 << iota
	hasSubtitle              // its heading has several parts of its own
	callsItselfIndex
)

// headingsOf works a page's facts out once, since a page may be the target of thousands of matches.
func (b *builder) headingsOf(page *site.Page) headingFacts {
	facts := b.headingFacts[page.Node()].Load()
	if facts == 0 {
		if facts = factsKnown; len(ownParts(page.H1(), b.sharedParts)) > 1 {
			facts |= hasSubtitle
		}
		if isIndex(page, b.sharedParts) {
			facts |= callsItselfIndex
		}
		b.headingFacts[page.Node()].Store(facts)
	}
	return facts
}

// sharedTitleParts returns the keys of the parts that many pages' titles or headings have, such as the site's name.
func sharedTitleParts(pages []*site.Page, times int) []key {
	var keys []key
	for _, page := range pages {
		parts := slices.Concat(titleParts(page.H1()), titleParts(page.Title()))
		slices.Sort(parts)
		for _, part := range slices.Compact(parts) {
			keys = append(keys, terms.KeyOf(part))
		}
	}
	return terms.Repeated(keys, times)
}

// A namer gathers the names that one page gives, to itself and to others.
type namer struct {
	*tokenizer
	grammar   *grammar
	page      *site.Page
	node      int32 // of the page
	senses    []sense
	siteWords map[key]bool
	fragments *fragmentTable
}

// add records a name of the page itself, and returns it for more to be noted, or nil if it can't be one.
func (n *namer) add(name phrase, origin origin) *sense {
	return n.addFor(n.node, name, origin)
}

func (n *namer) addFor(target int32, name phrase, origin origin) *sense {
	name = name.withoutArticle()
	if len(name) == 0 || name.words() > longestName || len(name) > longestTokens || len(name) == 1 && len(name[0].folded) < 2 ||
		!name[1:].every(func(t *token) bool { return t.joint >= comma }) || name.every(func(t *token) bool { return !t.isContent() }) {
		return nil
	}
	n.senses = append(n.senses, sense{
		name: name.key(), first: name[0].stem, length: uint8(len(name)), spelling: name.spelling(),
		node: target, origins: origin, shape: name[0].shape,
	})
	return &n.senses[len(n.senses)-1]
}

// addTitle records the names in a title or heading. Its first part of its own is the page's name, and the others are
// subtitles.
func (n *namer) addTitle(text *string, shared []key) {
	origin, parts := byTitle, ownParts(text, shared)
	for _, part := range parts {
		n.addTitlePart(withoutBrackets(part), origin)
		if strings.ContainsAny(part, openingBrackets) {
			n.addBracketed(part)
		}
		origin = bySubtitle
	}
}

// addBracketed records the name in the brackets that a part of a title ends with.
func (n *namer) addBracketed(part string) {
	if inner := bracketed.FindStringSubmatch(part); inner != nil && strings.HasSuffix(part, inner[0]) {
		if name := n.split(n.grammar, inner[1]); len(name) > 0 && (name[0].shape != lower || name[0].script != spacedScript) {
			n.add(name, bySubtitle)
		}
	}
}

func (n *namer) addTitlePart(text string, origin origin) {
	whole := n.split(n.grammar, text)
	if n.add(whole, origin); origin == byTitle {
		origin = byShortTitle
	}
	if howTo.MatchString(text) {
		n.add(whole[2:], origin|asVerb)
	}
	short := n.split(n.grammar, subjectOf(text))
	for n.add(short, origin); len(short) > 1 && short[0].is(filler) && short[1].joint == spaced; n.add(short, origin) {
		short = short[1:]
	}
	if bare := n.withoutSiteName(short); len(bare) < len(short) && !bare.isSingle() {
		n.add(bare, origin)
	}
	// "Chicken stock or bone broth" gives two names, but "beef or lamb stew" doesn't.
	if middle := len(whole) / 2; len(whole)%2 == 1 && whole[middle].folded == "or" {
		n.add(whole[:middle], origin)
		n.add(whole[middle+1:], origin)
	}
}

// withoutSiteName takes the site's name off a title such as "Acme's cache framework" or "Sending email with Acme".
func (n *namer) withoutSiteName(title phrase) phrase {
	switch last := len(title) - 1; {
	case last < 2:
		return title
	case n.siteWords[title[0].stem] && title[0].possessive:
		return title[1:]
	case n.siteWords[title[last].stem] && title[last-1].is(function):
		return title[:last-1]
	}
	return title
}

// titleWords counts the pages whose title has a word, or a pair of neighbouring words.
type titleWords struct {
	counts terms.Table[int32]
	filter terms.Filter // Most pairs in the copy are in no title.
}

// newTitleWords takes the keys of each title.
func newTitleWords(keys []key) titleWords {
	w := titleWords{filter: terms.NewFilter(len(keys))}
	for _, k := range keys {
		count, _ := w.counts.Entry(k)
		*count++
		w.filter.Add(k)
	}
	return w
}

func (w *titleWords) count(k key) int {
	if !w.filter.MayHave(k) {
		return 0
	}
	count, _ := w.counts.Get(k)
	return int(count)
}

func titleKeys(title phrase) (keys []key) {
	for i, t := range title {
		if t.script != spacedScript || !t.isContent() {
			continue
		}
		if keys = append(keys, t.stem); i > 0 && title[i-1].isContent() && t.joint >= spaced {
			keys = append(keys, terms.Join(title[i-1].stem, t.stem))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// ownTitle returns the first part of a page's heading or title that is its own.
func ownTitle(page *site.Page, shared []key) string {
	if parts := slices.Concat(ownParts(page.H1(), shared), ownParts(page.Title(), shared)); len(parts) > 0 {
		return withoutBrackets(parts[0])
	}
	return ""
}

func ownParts(text *string, shared []key) []string {
	return slices.DeleteFunc(titleParts(text), func(part string) bool { return isShared(part, shared) })
}

func isShared(part string, shared []key) bool {
	_, found := slices.BinarySearch(shared, terms.KeyOf(part))
	return found
}
