package extract

import (
	"bytes"
	"regexp"
)

var (
	asksFirst = regexp.MustCompile(`(^|[^\w$])confirm\s*\(`)
	// A data-post holds the request, as in Magento, or only switches it on. Themes also keep a post's ID there.
	describesPost = regexp.MustCompile(`(?i)^($|true$|[{/]|https?:)`)
)

// unsafeMethod reports whether a link's attributes have a script send it as a write, or ask the user first.
// They are those of Rails, Turbo, Phoenix, Yii, htmx and Magento, and an inline call of confirm.
func (attrs *attributes) unsafeMethod() bool {
	for _, attr := range attrs.list {
		if len(attr.name) < len("hx-put") {
			continue
		}
		name, value := attr.name, bytes.TrimSpace(attr.value)
		switch toLower(name[0]) {
		case 'd', 'h':
			if unsafeAttribute(string(bytes.ToLower(name)), value) {
				return true
			}
		case 'o':
			if equalFold(name, "onclick") && asksFirst.Match(value) {
				return true
			}
		}
	}
	return false
}

func unsafeAttribute(name string, value []byte) bool {
	switch name {
	case "data-method", "data-turbo-method":
		return len(value) > 0 && !equalFold(value, "get")
	case "data-confirm", "data-turbo-confirm", "hx-confirm", "data-hx-confirm":
		return !equalFold(value, "false")
	case "hx-post", "hx-put", "hx-patch", "hx-delete", "data-hx-post", "data-hx-put", "data-hx-patch", "data-hx-delete":
		return true
	case "data-post":
		return describesPost.Match(value)
	}
	return false
}
