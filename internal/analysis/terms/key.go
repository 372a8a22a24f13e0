package terms

import (
	"unicode/utf8"
)

// Key stands for a word, a phrase or any other text. Hashes spare the workers that index a site a shared vocabulary.
type Key = uint64

// The constants of FNV-1a, which gives the same keys in every process.
const (
	EmptyKey Key = 14695981039346656037
	keyPrime Key = 1099511628211
)

// KeyOf returns the key of a text as it is written.
func KeyOf(text string) Key {
	k := EmptyKey
	for i := range len(text) {
		k = (k ^ Key(text[i])) * keyPrime
	}
	return k
}

// Join returns the key of a phrase with one more word. A phrase starts as EmptyKey.
func Join(phrase, word Key) Key { return (phrase ^ phrase>>29 ^ word) * keyPrime }

// LowerKey returns the key of a word with its ASCII letters in lower case, and whether it has no other characters.
func LowerKey(word string) (k Key, ascii bool) {
	k = EmptyKey
	var bits byte
	for i := range len(word) {
		c := word[i]
		if c-'A' <= 'Z'-'A' {
			c += 'a' - 'A'
		}
		k, bits = (k^Key(c))*keyPrime, bits|c
	}
	return k, bits < utf8.RuneSelf
}

// Repeated returns, in order, the keys that occur at least so many times. It sorts its argument.
func Repeated(keys []Key, times int) []Key {
	Sort(keys)
	var repeated []Key
	for i := times - 1; i < len(keys); i++ {
		if first := i - times + 1; keys[i] == keys[first] && (first == 0 || keys[first-1] != keys[i]) {
			repeated = append(repeated, keys[i])
		}
	}
	return repeated
}
