package extract

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each shortcut here is held to the plain way of getting its result, on texts that are joined from pieces at random.

func eachText(pieces string, check func(text string)) {
	random, list := rand.New(rand.NewPCG(1, 2)), strings.Split(pieces, "|")
	for range 10_000 {
		var text strings.Builder
		for range random.IntN(7) {
			text.WriteString(list[random.IntN(len(list))])
		}
		check(text.String())
	}
}

func TestTextIsCollapsedAsByFields(t *testing.T) {
	eachText("a|word| |  |\n|\t|\v|\x00|\x01|\x7f|é|\u00a0|\u0085|\u3000|茶|,|,", func(text string) {
		var buffer textBuffer
		for part := range strings.SplitSeq(text, ",") {
			buffer.write([]byte(part))
		}
		want := strings.Join(strings.Fields(strings.NewReplacer(",", "", "\x00", "").Replace(text)), " ")
		if string(buffer.bytes) != want || buffer.unspaced != strings.Contains(text, "茶") {
			t.Fatalf("%q: got %q, unspaced %v", text, buffer.bytes, buffer.unspaced)
		}
	})
}

func TestNamesAreSplitAsByPatterns(t *testing.T) {
	word := regexp.MustCompile(`[A-Z]?[a-z]+`)
	describing := regexp.MustCompile(`^(` + strings.Join(describingWords, "|") + `)[-_]`)
	eachText("main|Menu|A|z|-|_|1|é|no|t|has|product|cat", func(name string) {
		if got, want := slices.Collect(wordsOfName(name)), word.FindAllString(name, -1); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", name, got, want)
		}
		if got := isDescribing(name); got != describing.MatchString(name) {
			t.Fatalf("%q: describing is %v", name, got)
		}
	})
}

func TestNoTemplateLabelIsPassedOver(t *testing.T) {
	eachText("Tags|next| post|:|posted |FILED |in|ON|under|By|with|←|«|‹| |x", func(text string) {
		if got := isTemplateLabel(text); got != templateLabel.MatchString(text) {
			t.Fatalf("%q: got %v", text, got)
		}
	})
}
