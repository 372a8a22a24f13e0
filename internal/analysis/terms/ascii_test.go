package terms

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The mask is read eight bytes at a time, so words are tried at every offset, and beside every ASCII byte.
func TestWordsMatchAPlainPattern(t *testing.T) {
	word, random := regexp.MustCompile(`[\pL\p{Nd}_]+`), rand.New(rand.NewPCG(1, 2))
	pieces := []string{" ", " ", "dough", "K2", "é", "Жук", "—", "\u00a0", strings.Repeat(" ", 70), strings.Repeat("x", 70)}
	for range 3000 {
		var text strings.Builder
		for kinds, left := 3+random.IntN(len(pieces)-2), random.IntN(80); left > 0; left-- {
			text.WriteString(pieces[random.IntN(kinds)])
			text.WriteByte(byte(random.IntN(128)))
		}
		most := 1 + random.IntN(100)
		var got [][]int
		for start, end := range Words(text.String()) {
			if got = append(got, []int{start, end}); len(got) == most {
				break
			}
		}
		if want := word.FindAllStringIndex(text.String(), most); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q has the words %v, not %v", text.String(), want, got)
		}
	}
}
