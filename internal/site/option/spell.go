package option

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ForGraphQL respells the options and commands in a message as GraphQL's fields and arguments, in backticks. The app
// turns those into its labels.
func ForGraphQL(message string) string {
	return respell(withoutLackingChoice(message), func(o Option) string { return wrap("`", o.Input, "`") })
}

// lastChoice matches the end of a choice of options, as in "A, B or C" and "A or C".
var lastChoice = regexp.MustCompile(`(, )?(--[a-z-]+) or (--[a-z-]+)`)

// withoutLackingChoice drops the last of several options to choose from if GraphQL lacks it, but has the one before.
func withoutLackingChoice(message string) string {
	if !strings.Contains(message, " or --") {
		return message
	}
	return lastChoice.ReplaceAllStringFunc(message, func(text string) string {
		match := lastChoice.FindStringSubmatch(text)
		comma, before, last := match[1], byFlag()[match[2]], byFlag()[match[3]]
		if before.Input == "" || last.Flag == "" || last.Input != "" {
			return text
		}
		return strings.Replace(comma, ",", " or", 1) + before.Flag
	})
}

// ForApp respells the options and commands in a message as the app labels them, for the files that it saves.
func ForApp(message string) string {
	return respell(message, func(o Option) string { return wrap("“", cmp.Or(o.Label, o.Input), "”") })
}

// ForGo respells the options and commands in a message as the fields and functions of package crawler.
func ForGo(message string) string {
	return respell(message, func(o Option) string {
		if o.isCommand() {
			return wrap("crawler.", o.Field, "")
		}
		return wrap("Options.", o.Field, "")
	})
}

func (o Option) isCommand() bool { return !strings.HasPrefix(o.Flag, "--") }

func wrap(before, name, after string) string {
	if name == "" {
		return ""
	}
	return before + name + after
}

// All lists everything that a message can name.
func All() []Option { return slices.Concat(Crawl, others) }

// mention matches a declared name that stands as a word of its own, so never a part of a URL. A command may stand in
// backticks, and be followed by an argument that only the command line takes.
var mention = sync.OnceValue(func() *regexp.Regexp {
	var names []string
	for _, o := range All() {
		names = append(names, regexp.QuoteMeta(o.Flag))
	}
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) }) // so that the longest name wins
	return regexp.MustCompile("(^|[ (])`?(" + strings.Join(names, "|") + ")( URL| FILE| [0-9]+)?(`|-?\\w*)")
})

// respell replaces each name in a message by its spelling, which is "" where a surface has none.
func respell(message string, spelling func(Option) string) string {
	if !strings.Contains(message, "--") && !strings.Contains(message, "sitegraph ") {
		return message
	}
	return mention().ReplaceAllStringFunc(message, func(text string) string {
		match := mention().FindStringSubmatch(text)
		before, o, argument, rest := match[1], byFlag()[match[2]], match[3], match[4]
		switch {
		case rest != "" && rest != "`" && argument == "": // a longer word
			return text
		case !o.isCommand():
			return before + cmp.Or(spelling(o), "the command line's "+o.Name()+" option") + argument + rest
		}
		return cmp.Or(wrap(before, spelling(o), ""), text)
	})
}

var byFlag = sync.OnceValue(func() map[string]Option {
	all := map[string]Option{}
	for _, o := range All() {
		all[o.Flag] = o
	}
	return all
})
