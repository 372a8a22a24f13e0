package extract

import (
	"maps"
	"strings"

	"golang.org/x/net/html/atom"
)

// class is a set of the categories that HTML sorts elements into.
type class uint32

const (
	special    class = 1 << iota // an end tag of an inline element doesn't reach past it
	scoping                      // no end tag reaches past it, other than a table's
	marker                       // an unclosed link is not reopened in it
	formatting                   // its end tag leaves the blocks in it open
	void                         // it has no content
	block                        // its edges are white space
	closesP                      // it ends an open paragraph
	keepsLink                    // it does not reopen an unclosed link
	impliedEnd                   // its end tag may be left out
	tablePart                    // it is ignored outside a table
	heading
	metadata  // it may stand in the head
	rawText   // its content is text, whatever it looks like
	leavesSVG // it ends any SVG or MathML around it
	obsolete
	grouping // it holds blocks, and so may be a teaser or a list of comments
)

const (
	headingNames = " h1 h2 h3 h4 h5 h6 "
	tableNames   = " caption col colgroup tbody td tfoot th thead tr "
	groupNames   = headingNames + `address article aside blockquote center dd details dialog dir div dl dt fieldset
		figcaption figure footer form header hgroup hr li listing main menu nav ol p plaintext pre search section
		summary table ul `
	metadataNames = " base basefont bgsound link meta noframes script style template title "
)

var classNames = map[class]string{
	special: groupNames + tableNames + metadataNames + `applet area br button embed frame frameset iframe img input
		keygen marquee noembed noscript object param select source textarea track wbr xmp`,
	scoping:    "applet caption marquee object select table td template th",
	marker:     "applet caption marquee object td template th",
	formatting: "a b big code em font i nobr s small strike strong tt u",
	void: "area base basefont bgsound br col embed frame hr image img input keygen link meta param " +
		"source track wbr",
	block:   groupNames + tableNames + "button legend marquee optgroup option select textarea xmp",
	closesP: groupNames + "xmp",
	keepsLink: groupNames + tableNames + metadataNames + `frame frameset iframe noembed param rb rp rt rtc source
		textarea track`,
	impliedEnd: "dd dt li optgroup option p rb rp rt rtc",
	tablePart:  tableNames,
	grouping:   "article div li ol section ul",
	heading:    headingNames,
	metadata:   metadataNames + "head html noscript",
	rawText:    "iframe noembed noframes plaintext script style textarea title xmp",
	leavesSVG: headingNames + `b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu
		meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`,
	obsolete: `acronym applet basefont bgsound big blink center dir font frame frameset isindex keygen listing marquee
		menuitem multicol nextid nobr noembed noframes plaintext spacer strike tt xmp`,
}

var classes = func() map[string]class {
	byName := map[string]class{}
	for c, names := range classNames {
		for name := range strings.FieldsSeq(names) {
			byName[name] |= c
		}
	}
	return byName
}()

// tag is an element name that occurs in a page, with its categories and its place on the stack.
type tag struct {
	name  string
	atom  atom.Atom
	class class
	top   int32 // where its innermost open element is on the stack; 0 if none is open
}

func (t *tag) is(c class) bool { return t.class&c != 0 }

// tagSet holds one tag for each name, so that finding the open element of a name needs no search.
type tagSet struct {
	byName  map[string]*tag
	classes map[string]class
	madeUp  int // how many of the names HTML doesn't know
	lower   []byte
	recent  nameCache[*tag]
}

func newTagSet(classes map[string]class) tagSet {
	return tagSet{byName: map[string]*tag{}, classes: classes}
}

// maxTags bounds the made-up names in a tagSet. Any further ones all stand for the same element.
const maxTags = 4096

// get returns the tag for a name in any case.
func (s *tagSet) get(name []byte) *tag {
	word := nameWord(name)
	t, known := s.recent.get(word)
	if !known {
		t = s.find(name)
		s.recent.put(word, t)
	}
	return t
}

func (s *tagSet) find(name []byte) *tag {
	if t := s.byName[string(name)]; t != nil {
		return t
	}
	s.lower = appendLower(s.lower[:0], name)
	if s.madeUp >= maxTags && atom.Lookup(s.lower) == 0 && s.byName[string(s.lower)] == nil {
		s.lower = s.lower[:0]
	}
	t := s.byName[string(s.lower)]
	if t == nil {
		t = &tag{name: string(s.lower), atom: atom.Lookup(s.lower), class: s.classes[string(s.lower)]}
		s.byName[t.name] = t
		if t.atom == 0 {
			s.madeUp++
		}
	}
	return t
}

// forgetMadeUp drops the last page's unknown names, so that what a page gives never depends on those before it.
func (s *tagSet) forgetMadeUp() {
	if s.madeUp > 0 {
		maps.DeleteFunc(s.byName, func(_ string, t *tag) bool { return t.atom == 0 })
		s.madeUp, s.recent = 0, nameCache[*tag]{}
	}
}
