package extract

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A sectionKind is what a heading says about the section below it.
type sectionKind uint8

const (
	ownSection    sectionKind = iota
	maybeComments             // "Comments", which an author may write too
	comments                  // "3 comments" or "Customer reviews"
	teasers                   // "Related posts"
)

const (
	commentsWords = `comments|reviews|kommentare|bewertungen|commentaires|avis|comentarios|opiniones|reseñas|commenti|recensioni|` +
		`reacties|beoordelingen|komentarze|opinie|комментарии|отзывы`
	visitorWords = `customer|customers|reader|readers|user|visitor`
	teaserWords  = `related|recent|latest|popular|similar|more|other|featured|ähnliche`
)

var (
	commentsHeading = regexp.MustCompile(`(?i)^(` + commentsWords + `):?$`)
	countedHeading  = regexp.MustCompile(`(?i)^((\d+|one|no) (` + commentsWords + `|comment|review|responses?|repl(y|ies)|thoughts?|kommentar|` +
		`commentaire|comentario)( (on|to|for|zu|sur|en) .*)?|(` + visitorWords + `)\W* (` + commentsWords + `).{0,8}|(` + commentsWords + `) ?\(\d+\)|` +
		`kundenbewertungen|avis clients?):?$`)
	teaserHeading = regexp.MustCompile(`(?i)^((` + teaserWords + `) (posts|articles|products|recipes|stories|items|news|beiträge|artikel|produkte)|` +
		`you (may|might) (also )?(like|enjoy)|customers (also|who)|(articles|produits) similaires)`)

	// firstWords are those that the patterns can start with. Looking one up spares nearly all headings the patterns.
	firstWords = func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.SplitSeq(commentsWords+"|"+visitorWords+"|"+teaserWords+"|one|no|you|articles|produits|kundenbewertungen", "|") {
			set[word] = true
		}
		return set
	}()
)

func kindOfSection(heading string) sectionKind {
	const longest = 200 // bytes
	switch {
	case len(heading) > longest || !opensLikeSection(heading):
	case commentsHeading.MatchString(heading):
		return maybeComments
	case countedHeading.MatchString(heading):
		return comments
	case teaserHeading.MatchString(heading):
		return teasers
	}
	return ownSection
}

var endsFirstWord = byteSet(" :('")

// opensLikeSection reports whether a heading's first word is a number or one of firstWords.
func opensLikeSection(heading string) bool {
	first, _, _ := strings.Cut(heading[:skipUntil(&endsFirstWord, []byte(heading), 0)], "’")
	if first == "" || strings.TrimLeft(first, "0123456789") == "" {
		return first != ""
	}
	var buffer [32]byte
	lower := buffer[:0]
	for _, r := range first {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	return firstWords[string(lower)]
}
