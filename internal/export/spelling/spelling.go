// Package spelling rewrites the messages in a file's rows, for readers who know options by other names than flags.
package spelling

import (
	"slices"
	"strings"

	"sitegraph/internal/analysis/audit"
	"sitegraph/internal/site"
)

// A Speller rewrites the options that a message names. A nil Speller leaves them as flags.
type Speller func(message string) string

// Message rewrites one message.
func (spell Speller) Message(message string) string {
	if spell == nil {
		return message
	}
	return spell(message)
}

// messagePrefixes names the fields that may hold a message, with the text that a message starts with there. All other
// text may be a site's own, and must stay as it is.
var messagePrefixes = map[string]string{"reason": "", "advice": "", "hindrance": "", "detail": audit.FailedPrefix}

// Fields returns fields whose messages are rewritten.
func Fields[T any](fields site.Fields[T], spell Speller) site.Fields[T] {
	fields = slices.Clone(fields)
	for i, field := range fields {
		prefix, holdsMessages := messagePrefixes[field.Name]
		if !holdsMessages {
			continue
		}
		fields[i].Get = func(row T) any {
			value := field.Get(row)
			if text, isText := value.(string); isText && strings.HasPrefix(text, prefix) {
				return spell.Message(text)
			}
			return value
		}
	}
	return fields
}
