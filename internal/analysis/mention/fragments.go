package mention

import (
	"cmp"
	"strings"
	"sync"
)

// fragment is the number of a URL's fragment in a fragmentTable. It is 0 for none.
type fragment int32

// A fragmentTable numbers the fragments that names lead to. A large site has millions of senses, and with numbers in
// place of strings the garbage collector need not scan them. The zero table is empty, and safe for concurrent use.
type fragmentTable struct {
	mu      sync.RWMutex
	numbers map[string]fragment
	texts   []string
}

// number returns the number of a text, of which it keeps a copy.
func (t *fragmentTable) number(text string) fragment {
	if text == "" {
		return 0
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.numbers[text] == 0 {
		if t.numbers == nil {
			t.numbers = map[string]fragment{}
		}
		text = strings.Clone(text)
		t.texts = append(t.texts, text)
		t.numbers[text] = fragment(len(t.texts))
	}
	return t.numbers[text]
}

func (t *fragmentTable) text(f fragment) string {
	if f == 0 {
		return ""
	}
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.texts[f-1]
}

// compare goes by the texts, since the numbers depend on which core came first.
func (t *fragmentTable) compare(a, b fragment) int {
	if a == b {
		return 0
	}
	return cmp.Compare(t.text(a), t.text(b))
}
