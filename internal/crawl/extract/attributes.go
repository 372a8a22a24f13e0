package extract

import (
	"bytes"
	"slices"
)

// attributes are those of one tag. Their names and values last as long as the page.
//
// Each element is asked for a dozen attributes and has one or two, so a bit for each key says which are there.
type attributes struct {
	list    []attribute
	present uint64
	first   [64]int32 // for each key that is present, its first place in the list
	keys    nameCache[attributeKey]
}

type attribute struct {
	name, value []byte // the name is as written
	key         attributeKey
}

func (attrs *attributes) reset() { attrs.list, attrs.present = attrs.list[:0], 0 }

func (attrs *attributes) has(key attributeKey) bool { return attrs.present&(1<<key) != 0 }

// hasAny takes a set of keys as bits.
func (attrs *attributes) hasAny(keys uint64) bool { return attrs.present&keys != 0 }

// lookup returns the first value with that key.
func (attrs *attributes) lookup(key attributeKey) ([]byte, bool) {
	return attrs.get(key), attrs.has(key)
}

func (attrs *attributes) get(key attributeKey) []byte {
	if !attrs.has(key) {
		return nil
	}
	return attrs.list[attrs.first[key]].value
}

// text returns a value with its white space collapsed.
func (attrs *attributes) text(key attributeKey) string {
	if !attrs.has(key) {
		return ""
	}
	return collapse(attrs.get(key))
}

// is reports whether a value is that lower-case keyword.
func (attrs *attributes) is(key attributeKey, keyword string) bool {
	return attrs.has(key) && equalFold(bytes.TrimSpace(attrs.get(key)), keyword)
}

// split adds the attributes that follow a tag's name at that place, as written. It returns the place of the tag's >,
// or the length of s.
func (attrs *attributes) split(s []byte, at int) int {
	for {
		if at = skipWhile(&partsAttributes, s, at); at == len(s) || s[at] == '>' {
			return at
		}
		end := skipUntil(&endsAttributeName, s, at+1) // an = can start a name
		name, value := s[at:end], []byte(nil)
		if at = skipWhile(&spaceBytes, s, end); at < len(s) && s[at] == '=' {
			value, at = cutValue(s, skipWhile(&spaceBytes, s, at+1))
		}
		attrs.add(name, value)
	}
}

// cutValue returns the value that starts at that place, and the place after it.
func cutValue(s []byte, at int) (value []byte, next int) {
	if at < len(s) && (s[at] == '"' || s[at] == '\'') {
		end := indexFrom(s, at+1, s[at])
		return s[at+1 : end], min(end+1, len(s))
	}
	end := skipUntil(&endsBareValue, s, at)
	return s[at:end], end
}

func (attrs *attributes) add(name, value []byte) {
	word := nameWord(name)
	key, known := attrs.keys.get(word)
	if !known {
		key = keyOfAttribute(name)
		attrs.keys.put(word, key)
	}
	if !attrs.has(key) {
		attrs.present |= 1 << key
		attrs.first[key] = int32(len(attrs.list))
	}
	attrs.list = append(attrs.list, attribute{name, value, key})
}

// endWith reports whether that byte of the page is the end of the last attribute that counts, as the slash is in
// <a href=/docs/>.
func (attrs *attributes) endWith(c *byte) bool {
	if len(attrs.list) == 0 {
		return false
	}
	last := len(attrs.list) - 1
	value := attrs.list[last].value
	return len(value) > 0 && &value[len(value)-1] == c && !attrs.repeats(last)
}

// repeats reports whether the attribute at that place has the name of an earlier one.
func (attrs *attributes) repeats(place int) bool {
	name := attrs.list[place].name
	return slices.ContainsFunc(attrs.list[:place], func(earlier attribute) bool {
		return slices.EqualFunc(earlier.name, name, func(a, b byte) bool { return toLower(a) == toLower(b) })
	})
}

// decode replaces the references in the values, and drops the attributes that repeat a name.
func (attrs *attributes) decode(d *decoder) {
	written, seen := attrs.list, map[string]bool{}
	attrs.reset()
	for _, attr := range written {
		repeated := attrs.has(attr.key)
		if attr.key == otherAttribute {
			name := string(appendLower(nil, attr.name))
			repeated, seen[name] = seen[name], true
		}
		if !repeated {
			attrs.add(attr.name, d.value(attr.value))
		}
	}
}
