package site

import (
	"strings"
	"unicode/utf8"
)

// Document is the bulky part of a page: its text, and what its links say. It is stored packed, and read only
// for the pages that a question is about.
//
// An empty span in Barred is a seam: the edge of an inline element such as em. A link may end there, but not cross it.
type Document struct {
	Text     string       // what a reader sees, white space collapsed
	Blocks   []Block      // in order; each runs to the start of the next
	Links    []LinkDetail // one for each of the page's links, in their order
	IDs      []string     // what a fragment can name: each id, and each name of an a element, once
	Headings []Heading    // in order, empty ones too
	Barred   []Span       // in order: text that can't take a link though its block can, such as inline code or a mailto: link
	Markup   Markup
}

// Span is a stretch of a Document's text, as byte offsets.
type Span struct{ Start, End int }

// Block is a stretch of a Document's text, such as a paragraph or a cell.
type Block struct {
	Start   int // a byte offset into the text
	Region  Region
	Heading uint8 // 1 to 6 in a heading, else 0
	Main    bool  // inside main or article, by element or ARIA role
	Code    bool  // inside pre or the like; a code element in running text makes no block
	Control bool  // inside a button or a select, where no link can be put
	Kind    BlockKind
	Part    Part
}

// IsCopy reports whether the page's author wrote the block, as far as this one page shows.
func (b *Block) IsCopy() bool { return b.Region == Content && b.Part == Copy && !b.Control }

// BlockKind says which element holds a block.
type BlockKind uint8

// The kinds of block.
const (
	UnknownKind BlockKind = iota // an earlier release read the page
	Paragraph
	ListItem
	Cell
	Division // a div, a heading or any other element
)

// Part says what a block is to its page.
type Part uint8

// The parts.
const (
	Copy     Part = iota // what the author wrote for the page
	Template             // what the theme puts around it
	Teaser               // it presents another page
	Hidden
)

// Heading is an h1 to h6 element.
type Heading struct {
	Level      uint8
	Start, End int    // its text, as byte offsets into the Document's; equal where it has none
	Label      string // stands in where it has no text: the first alt or accessible name in it
}

// LinkDetail is what a link says.
type LinkDetail struct {
	Start, End    int    // its text, as byte offsets into the Document's; equal where it has none
	Label         string // stands in where it has no text: its image's alt, else its accessible name; an Image's alt
	Fragment      string // without the #
	Rel, Hreflang string
	Flags         LinkFlags
}

// LinkFlags is a set of small facts about a link's markup.
type LinkFlags uint16

// The flags.
const (
	InHeader     LinkFlags = 1 << iota // it came from an HTTP header
	OutsideHead                        // a link element in the body, where search engines ignore it
	ByRefresh                          // a Redirect by a Refresh header or meta refresh
	ImgElement                         // the one link that stands for an img element: the first of those that it makes
	InSrcset                           // a candidate of a srcset
	HasAlt                             // its element has an alt attribute, which Label holds and which may be empty
	HasSize                            // its element has a width and a height
	Lazy                               // loading=lazy on an image or frame; async, defer or a module on a script
	NewWindow                          // target=_blank
	HasImage                           // an Anchor around an image or an svg element
	HasName                            // a Frame that is named for screen readers
	InSitemap                          // an Alternate that a sitemap declares for the page
	UnsafeMethod                       // a script sends it as a POST or DELETE, or asks first, as with data-method
	Decorative                         // an Image that its role or aria-hidden keeps from screen readers
)

// Has reports whether f holds any of those flags.
func (f LinkFlags) Has(flags LinkFlags) bool { return f&flags != 0 }

// Markup holds what the audit needs to know about a page, beyond its text and links. Its lists and strings are
// truncated if they are very long, but its counts are exact.
type Markup struct {
	Doctype      string `cbor:"1,keyasint,omitempty"` // what follows <!DOCTYPE, such as "html"
	Titles       int    `cbor:"2,keyasint,omitempty"` // how many title elements it has
	Descriptions int    `cbor:"3,keyasint,omitempty"` // how many meta descriptions
	Keywords     string `cbor:"4,keyasint,omitempty"`
	Viewport     string `cbor:"5,keyasint,omitempty"`
	// MetaRobots and HeaderRobots hold the directives for all robots, Googlebot and the crawl's name, as written.
	MetaRobots   []string `cbor:"6,keyasint,omitempty"`
	HeaderRobots []string `cbor:"7,keyasint,omitempty"`
	Social       []string `cbor:"8,keyasint,omitempty"` // the og: and twitter: properties that have content
	Next         string   `cbor:"9,keyasint,omitempty"` // the URL of the first rel=next, on any element or header
	Prev         string   `cbor:"10,keyasint,omitempty"`
	JSONLD       []JSONLD `cbor:"11,keyasint,omitempty"`
	Obsolete     []string `cbor:"12,keyasint,omitempty"` // the names of its obsolete elements, each once
	Flash        bool     `cbor:"13,keyasint,omitempty"`
	Forms        []Form   `cbor:"14,keyasint,omitempty"`
	Refresh      bool     `cbor:"15,keyasint,omitempty"` // it has a refresh, which need not be a redirect
	RefreshDelay int      `cbor:"16,keyasint,omitempty"` // in seconds
	DuplicateIDs []string `cbor:"17,keyasint,omitempty"`

	InlineScripts     int `cbor:"18,keyasint,omitempty"` // those that a browser would run
	InlineScriptBytes int `cbor:"19,keyasint,omitempty"`

	InvalidHrefs []string `cbor:"20,keyasint,omitempty"` // URLs that can't be parsed, as written
	ScriptHrefs  int      `cbor:"21,keyasint,omitempty"` // anchors that lead to javascript:

	// These count every img element, also one that makes no link since it has a data: URL or none.
	Images           int `cbor:"22,keyasint,omitempty"`
	ImagesWithoutAlt int `cbor:"23,keyasint,omitempty"` // and not Decorative

	Elements        int      `cbor:"24,keyasint,omitempty"` // start tags
	HeadEndedBy     string   `cbor:"25,keyasint,omitempty"` // the element, or "#text", that cut a head element short
	OutsideHead     []string `cbor:"26,keyasint,omitempty"` // which of title, description, robots and canonical are in the body
	CharsetDeclared bool     `cbor:"27,keyasint,omitempty"` // else the encoding was guessed
	Icon            bool     `cbor:"28,keyasint,omitempty"` // it names a favicon
	Generator       string   `cbor:"29,keyasint,omitempty"`
	// Headers holds the response's headers on security and caching, by their names in lower case.
	Headers map[string]string `cbor:"30,keyasint,omitempty"`
	// ConflictingCanonicals holds the canonicals of a page that names several, none of which is then a link.
	ConflictingCanonicals []string `cbor:"31,keyasint,omitempty"`

	// These tell a page's type.
	BodyClass     string   `cbor:"32,keyasint,omitempty"` // the classes of its html and body elements
	OpenGraphType string   `cbor:"33,keyasint,omitempty"`
	Microdata     []string `cbor:"34,keyasint,omitempty"` // the name of each itemtype
	Published     bool     `cbor:"35,keyasint,omitempty"` // it gives a time of publication
	Tagged        bool     `cbor:"36,keyasint,omitempty"` // its content links to its tags or categories

	// These tell where a page of WordPress is edited. Each is the URL of a link element.
	RESTItem  string `cbor:"50,keyasint,omitempty"` // the page as JSON
	Shortlink string `cbor:"51,keyasint,omitempty"`
	EditURI   string `cbor:"52,keyasint,omitempty"` // the RSD file, which is in the folder that WordPress is installed in
}

// JSONLD describes one block of structured data.
type JSONLD struct {
	Error   string   `cbor:"1,keyasint,omitempty"` // why it is no JSON
	Types   []string `cbor:"2,keyasint,omitempty"` // the @type of its top-level items and of those in its @graph
	Context bool     `cbor:"3,keyasint,omitempty"` // it has a @context

	Products int `cbor:"4,keyasint,omitempty"` // how many of those items are products
}

// Form is a form element.
type Form struct {
	Action   string `cbor:"1,keyasint,omitempty"` // resolved; empty if it is no web address
	Password bool   `cbor:"2,keyasint,omitempty"` // it has a password field
}

// contextLength is how many characters of text are given on each side of a link.
const contextLength = 100

// Anchor returns the text of link i.
func (d *Document) Anchor(i int) string {
	link := &d.Links[i]
	if text := strings.TrimSpace(d.Text[link.Start:link.End]); text != "" {
		return text
	}
	return link.Label
}

// Context returns the text on each side of link i.
func (d *Document) Context(i int) (before, after string) {
	link := &d.Links[i]
	from, to := link.Start, link.End
	for range contextLength {
		_, back := utf8.DecodeLastRuneInString(d.Text[:from])
		_, forth := utf8.DecodeRuneInString(d.Text[to:])
		from, to = from-back, to+forth
	}
	return d.Text[from:link.Start], d.Text[link.End:to]
}
